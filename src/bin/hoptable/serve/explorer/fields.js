// The fields and lists of the panel. They show the state, so a refused value does not stay in them.
import * as api from "./api.js";
import { dismiss, report } from "./banner.js";
import { redraw, view } from "./board.js";
import { element, hasTyping, input, say, select } from "./dom.js";
import { current, edit, onEdit, open } from "./editor.js";
import { onMap, parseCost, resized, withEnd } from "./edits.js";
import { welcome } from "./examples.js";
import { parseSquare, squareName } from "./squares.js";
import { MAX_SIDE, PLAIN } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** Of each named piece. @type {Map<string, string>} */
const descriptions = new Map();

/** @param {string} text */
function parseSide(text) {
  if (/^\d+$/.test(text)) return +text;
  throw new Error(`"${text}" is not a size: write a whole number from 1 to ${MAX_SIDE}`);
}

/** Moves an end to a typed square, and brings that into view. @param {State} state @param {"from" | "to"} end @param {string} text */
function withTypedEnd(state, end, text) {
  const moved = withEnd(state, end, parseSquare(state, text));
  view.reveal(moved[end]);
  redraw();
  return moved;
}

/** What each text field shows, and the edit that typing in it makes. @type {Record<string, {show(state: State): string, edit(state: State, text: string): State}>} */
const FIELDS = {
  piece: {
    show: ({ piece }) => (descriptions.has(piece.toLowerCase()) ? "" : piece),
    edit: (state, text) => ({ ...state, piece: text || state.piece }),
  },
  from: { show: (state) => squareName(state, state.from), edit: (state, text) => withTypedEnd(state, "from", text) },
  to: { show: (state) => squareName(state, state.to), edit: (state, text) => withTypedEnd(state, "to", text) },
  rows: { show: ({ rows }) => String(rows), edit: (state, text) => resized(state, parseSide(text), state.cols) },
  cols: { show: ({ cols }) => String(cols), edit: (state, text) => resized(state, state.rows, parseSide(text)) },
  diagonal: {
    show: ({ diagonal, map }) => map?.bakedCosts?.diagonal ?? diagonal,
    edit: (state, text) => ({ ...state, diagonal: text.replace("√", "sqrt") }),
  },
};

/** Typing that is under way is left alone. @param {string} id @param {string} text */
function fill(id, text) {
  const field = input(id);
  const isTyping = hasTyping(field) && field === document.activeElement;
  const value = isTyping ? field.value : text;
  Object.assign(field, { defaultValue: text, value });
}

export function showFields() {
  const state = current();
  const name = state.piece.toLowerCase();
  for (const [id, { show }] of Object.entries(FIELDS)) fill(id, show(state));
  select("pieces").value = descriptions.has(name) ? name : "";
  say("description", descriptions.get(name) ?? "Betza notation, or a leaper such as 2,5.");
  const { map } = state;
  select("maps").value = map?.name ?? "";
  if (map && select("maps").value) select("maps").selectedOptions[0].text = mapLabel(map);
  input("rows").disabled = input("cols").disabled = Boolean(map);
  input("diagonal").disabled = input("brush").disabled = Boolean(map?.bakedCosts);
}

/** @param {{name: string, rows: number, cols: number}} map */
const mapLabel = ({ name, rows, cols }) => `${name} (${rows}×${cols})`;

export async function loadLists() {
  const [pieces, maps] = await Promise.all([api.pieces(), api.maps()]);
  for (const { name, description } of pieces) {
    descriptions.set(name, description);
    select("pieces").append(new Option(name, name));
  }
  for (const map of maps) select("maps").append(new Option(mapLabel(map), map.name));
  element("baked").hidden = !maps.length;
}

/** The field goes back to its committed value, until `commit` gives it another. @param {string} id @param {(text: string) => void} commit */
function onCommit(id, commit) {
  const field = input(id);
  field.addEventListener("change", () => {
    const text = field.value.trim();
    field.value = field.defaultValue;
    commit(text);
  });
  // Enter on the value that is already there is no change, but asks for it all the same.
  field.addEventListener("keydown", ({ key }) => key === "Enter" && !hasTyping(field) && commit(field.value));
}

/** @param {string} text */
function chooseBrush(text) {
  try {
    fill("brush", String(parseCost(text) / PLAIN));
  } catch (error) {
    return report(error);
  }
  dismiss();
  input("cost-tool").checked = true;
}

export function watchFields() {
  onEdit(showFields);
  for (const [id, field] of Object.entries(FIELDS)) onCommit(id, (text) => edit((state) => field.edit(state, text)));
  onCommit("brush", chooseBrush);
  select("pieces").addEventListener("change", () => {
    const piece = select("pieces").value;
    if (piece) return edit((state) => ({ ...state, piece }));
    showFields();
    input("piece").focus();
  });
  select("maps").addEventListener("change", async () => {
    const name = select("maps").value;
    await open(async () => (name ? onMap(await api.map(name)) : welcome()));
    if (element("opening").hidden) showFields();
  });
}
