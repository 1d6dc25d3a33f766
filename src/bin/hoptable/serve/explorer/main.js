// Joins the controls, the board, the link and the service.
import * as api from "./api.js";
import { Board, drawLegend, watchPointers } from "./board.js";
import { MAX_SIDE, decode, edit, emptyBoard, encode, fill, isWall, maze, nearest, onMap, resized } from "./state.js";

/** @typedef {import("./state.js").Square} Square */
/** @typedef {import("./state.js").State} State */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (element(id));
/** @param {string} id */
const canvas = (id) => /** @type {HTMLCanvasElement} */ (element(id));
/** All text reaches the page here or in `Option`, never as markup. @param {string} id @param {string} text */
const say = (id, text) => void (element(id).textContent = text);
/** @param {number} count */
const moves = (count) => `${count} ${count === 1 ? "move" : "moves"}`;
/** @param {unknown} error */
const report = (error) => say("error", error instanceof Error ? error.message : String(error));
/** @param {State} state */
const scatter = (state) => fill(state, () => Math.random() < 0.28);

/** @param {string} piece @param {number} rows @param {number} cols @returns {State} */
const centred = (piece, rows, cols) => ({ ...emptyBoard(piece, rows, cols), from: [rows >> 1, cols >> 1], to: [1, cols - 2] });
const welcome = () => (innerWidth > 820 ? centred("knight", 19, 29) : centred("knight", 15, 15));
/** @type {Record<string, () => State>} */
const EXAMPLES = {
  "Knight's ripples": welcome,
  "Chessboard": () => emptyBoard("knight", 8, 8),
  "Zebra weave": () => centred("zebra", 61, 61),
  "Rook in a maze": () => maze(emptyBoard("rook", 41, 41)),
  "Gold general": () => centred("gold", 17, 17),
  "500×500 thicket": () => scatter(centred("king", 500, 500)),
};
const LISTED_SQUARES = 60;
/** @type {Record<string, string>} */
const METHODS = { table: "Looked up in a table", formula: "Computed by a formula", search: "Found by a live search" };

const board = new Board(canvas("board"), welcome());
/** @type {Map<string, string>} */
const descriptions = new Map();
let edits = 0;
let solving = false;
let linkTimer = 0;

function showControls() {
  const { piece, rows, cols, map } = board.state;
  const name = piece.toLowerCase();
  input("piece").value = descriptions.has(name) ? "" : piece;
  input("pieces").value = descriptions.has(name) ? name : "";
  say("description", descriptions.get(name) ?? "Betza notation, or a leaper such as 2,5.");
  input("maps").value = map?.name ?? "";
  Object.assign(input("rows"), { value: rows, max: MAX_SIDE, disabled: Boolean(map) });
  Object.assign(input("cols"), { value: cols, max: MAX_SIDE, disabled: Boolean(map) });
}

/** @param {State} asked @param {api.Answer | null} answer */
function showAnswer({ piece, from, to }, answer) {
  board.show(answer);
  const headline = !answer ? "No answer" : answer.distance === null ? "Unreachable" : moves(answer.distance);
  const route = `${piece} from ${from} to ${to}`;
  const path = answer?.path ?? [];
  const rest = path.length > LISTED_SQUARES ? ` and ${path.length - LISTED_SQUARES} more` : "";
  say("distance", headline);
  say("route", route);
  say("path", path.slice(0, LISTED_SQUARES).join(" → ") + rest || "None");
  say("farthest", moves(board.farthest));
  say("method", answer?.method ?? "");
  Object.assign(element("method"), { hidden: !answer, title: METHODS[answer?.method ?? ""] ?? "" });
  element("method").dataset.method = answer?.method;
  say("live", `${headline}: ${route}. ${element("method").title}`);
  document.title = `${headline}: ${route} · hoptable`;
}

/** Keeps one question in flight. Edits made meanwhile are asked together afterwards. */
async function solve() {
  if (solving) return;
  solving = true;
  element("board").ariaBusy = "true";
  for (let seen = -1; seen !== edits; ) {
    seen = edits;
    const state = board.state;
    const asked = { ...state };
    try {
      const answer = await api.solve(asked);
      // An answer for a board that has since been replaced would not fit it.
      if (state === board.state) showAnswer(asked, answer);
    } catch (error) {
      if (seen !== edits) continue;
      showAnswer(asked, null);
      report(error);
    }
  }
  solving = false;
  element("board").ariaBusy = "false";
}

async function saveLink() {
  const seen = edits;
  const hash = await encode(board.state);
  if (seen === edits) history.replaceState(null, "", hash);
}

function changed() {
  edits++;
  say("error", "");
  board.repaint();
  // Browsers limit how often a page may rewrite its URL.
  clearTimeout(linkTimer);
  linkTimer = setTimeout(saveLink, 250);
  solve();
}

/** Replaces the board, or reports why not. @param {() => State | Promise<State>} make */
async function open(make) {
  try {
    board.state = await make();
  } catch (error) {
    return report(error);
  }
  board.cursor = null;
  board.show(null);
  board.fit();
  showControls();
  changed();
}

/** @param {string} tool @param {Square[]} squares */
function use(tool, squares) {
  for (const square of squares) edit(board.state, tool, square);
  changed();
}

/** @param {Square} square */
function describe(square) {
  const count = board.answer?.field[square[0]][square[1]];
  const what = isWall(board.state, square) ? "wall" : count === null ? "unreachable" : count === undefined ? "free" : moves(count);
  return `Row ${square[0]}, column ${square[1]}: ${what}`;
}

/** @param {Square | null} square */
function hover(square) {
  board.cursor = square;
  say("square", square ? describe(square) : "Pick a square, drag S or T, or paint walls.");
  board.redraw();
}

const tool = () => /** @type {HTMLInputElement} */ (element("tools").querySelector(":checked")).value;

/** @type {Record<string, Square | undefined>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, string | undefined>} */
const TOOL_KEYS = { s: "start", t: "target", w: "wall", e: "erase" };
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

element("board").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const [arrow, zoom] = [ARROWS[key], ZOOM_KEYS[key]];
  const chosen = key === "enter" || key === " " ? tool() : TOOL_KEYS[key];
  const stride = event.shiftKey ? 10 : 1;
  let square = board.cursor ?? board.state.from;
  if (arrow) square = nearest(board.state, [square[0] + arrow[0] * stride, square[1] + arrow[1] * stride]);
  else if (chosen) use(chosen, [square]);
  else if (zoom !== undefined) board.zoom(zoom);
  else return;
  event.preventDefault();
  board.reveal(square);
  hover(square);
  if (arrow) say("live", describe(square));
});
element("board").addEventListener("focus", () => hover(board.cursor ?? board.state.from));
watchPointers(board, { tool, use, hover });

for (const id of ["piece", "pieces"]) {
  element(id).addEventListener("change", () => {
    const piece = input(id).value.trim();
    if (!piece) return input("piece").focus();
    board.state.piece = piece;
    showControls();
    changed();
  });
}
for (const id of ["rows", "cols"]) {
  element(id).addEventListener("change", () => open(() => resized(board.state, +input("rows").value, +input("cols").value)));
}
element("maps").addEventListener("change", () => {
  const name = input("maps").value;
  open(async () => (name ? onMap(await api.map(name)) : welcome()));
});

async function share() {
  await saveLink();
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    // Pages served over plain HTTP have no clipboard, except on loopback.
    return void prompt("Copy this link", location.href);
  }
  say("share", "Copied");
  say("live", "Link copied");
  setTimeout(() => say("share", "Copy link"), 1500);
}

const BUTTONS = {
  share,
  scatter: () => open(() => scatter(board.state)),
  maze: () => open(() => maze(board.state)),
  clear: () => open(() => fill(board.state, () => false)),
  fit: () => board.fit(),
  "zoom-in": () => board.zoom(1.5),
  "zoom-out": () => board.zoom(1 / 1.5),
};
for (const [id, action] of Object.entries(BUTTONS)) element(id).addEventListener("click", action);
for (const [textContent, make] of Object.entries(EXAMPLES)) {
  const onclick = () => {
    open(make);
    element("board").scrollIntoView({ block: "nearest" });
  };
  element("examples").append(Object.assign(document.createElement("button"), { textContent, onclick }));
}

async function loadLists() {
  const [pieces, maps] = await Promise.all([api.pieces(), api.maps()]);
  for (const { name, description } of pieces) {
    descriptions.set(name, description);
    element("pieces").append(new Option(name, name));
  }
  for (const { name, rows, cols } of maps) element("maps").append(new Option(`${name} (${rows}×${cols})`, name));
  element("baked").hidden = !maps.length;
}

async function openLink() {
  clearTimeout(linkTimer);
  await open(() => (location.hash ? decode(location.hash, api.map) : welcome()));
  // A bad link stays in the address bar, above a board that works.
  if (!edits) {
    showControls();
    solve();
  }
}

drawLegend(canvas("ramp"));
hover(null);
addEventListener("hashchange", openLink);
await loadLists().catch(report);
await openLink();
