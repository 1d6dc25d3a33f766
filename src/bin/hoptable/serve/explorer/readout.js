// The answer in words: above the board, under it, and for a screen reader.
import { outcome } from "./answers.js";
import { element, say } from "./dom.js";
import { current } from "./editor.js";
import { hasChessNames, indexOf, squareName } from "./squares.js";
import { PLAIN, hasCosts, isWall, terrainOf } from "./state.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./state.js").State} State */

const LISTED_SQUARES = 60;
/** @type {Record<string, string | undefined>} */
const METHODS = { table: "Looked up in a table", formula: "Computed by a formula", search: "Found by a live search" };
/** @type {Record<string, string>} */
const ENDS = { from: "the start", to: "the target" };

/** @param {State} state @param {number} length */
const inWords = (state, length) => (hasCosts(state) ? `cost ${length}` : `${length} ${length === 1 ? "move" : "moves"}`);

export function showAnswer() {
  const { asked, answer: last, isCurrent, isWaiting } = outcome();
  const [state, answer] = isWaiting ? [current(), null] : [asked, last];
  const length = answer && (answer.distance === null ? "unreachable" : inWords(state, answer.distance));
  const headline = isWaiting ? "Waiting…" : (length ?? "no answer").replace(/^./, (first) => first.toUpperCase());
  const onWalls = (answer?.on_wall ?? []).map((end) => `; ${ENDS[end]} is on a wall`).join("");
  const route = `${state.piece} from ${squareName(state, state.from)} to ${squareName(state, state.to)}${onWalls}`;
  const path = answer?.path ?? [];
  const listed = path.slice(0, LISTED_SQUARES).map((square) => squareName(state, square));
  const rest = path.length > LISTED_SQUARES ? ` and ${path.length - LISTED_SQUARES} more` : "";
  const how = METHODS[answer?.method ?? ""] ?? "";

  say("distance", headline);
  element("distance").classList.toggle("waiting", isWaiting);
  say("route", route);
  say("path", isWaiting ? "…" : listed.join(" → ") + rest || "None");
  say("farthest", answer ? inWords(state, +answer.farthest.toFixed(2)) : "");
  say("method", answer?.method ?? "");
  Object.assign(element("method"), { hidden: !answer, title: how });
  element("method").dataset.method = answer?.method;
  document.title = `${headline}: ${route} · hoptable`;
  if (isCurrent) say("live", `${headline}: ${route}. ${how}`);
}

/** A distance is given only if it is that of the present state. @param {Square} square */
export function describe(square) {
  const [state, { answer, isCurrent }, [row, col]] = [current(), outcome(), square];
  const place = hasChessNames(state) ? `${squareName(state, square)} (row ${row}, column ${col})` : `Row ${row}, column ${col}`;
  if (isWall(state, square)) return `${place}: wall`;
  const length = isCurrent ? answer?.field[row][col] : undefined;
  const reach = length === undefined ? "open" : length === null ? "unreachable" : inWords(state, length);
  const cost = terrainOf(state)?.[indexOf(state, square)] ?? PLAIN;
  return `${place}: ${reach}${cost === PLAIN ? "" : `; entering it costs ${cost / PLAIN}`}`;
}

/** @param {Square | null} square */
export const showSquare = (square) => say("square", square ? describe(square) : "Pick a square, drag S or T, or paint.");
