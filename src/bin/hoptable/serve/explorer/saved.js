// A position as text: a grid that `--map` or `--costs` reads, under a title that they skip and the page reads.
import { indexOf, parseSquare } from "./squares.js";
import { costRows, isWallAt, terrainOf } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{isCosts: boolean, piece: string, diagonal: string, from: string, to: string}} Title */

/** It has no commas, since the reader takes a line with a number between commas for a row. */
const TITLE = /^Saved by the hoptable explorer: (map|costs) piece=(\S+) from=(\d+:\d+) to=(\d+:\d+)(?: diagonal=(\S+))?\s*$/;
const LONGEST_TITLE = 1 << 16;
/** A cost of 0 could also mean a free square. */
const WALL_COST = -1;

/** `S` and `E` are open squares to `--map`, and mark the ends. @param {State} state */
function characterRows(state) {
  const [from, to] = [indexOf(state, state.from), indexOf(state, state.to)];
  /** @param {number} index */
  const sign = (index) => (isWallAt(state, index) ? "#" : index === from ? "S" : index === to ? "E" : ".");
  /** @param {number} row */
  const rowText = (row) => Array.from({ length: state.cols }, (_, col) => sign(row * state.cols + col)).join("");
  return Array.from({ length: state.rows }, (_, row) => rowText(row));
}

/** @param {State} state @param {Uint32Array} costs */
function numberRows(state, costs) {
  // With no sign, a number alone on its line would be a row of characters.
  const plus = state.cols === 1 ? "+" : "";
  return costRows(state, costs).map((row) => row.map((cost) => (cost ? `${plus}${cost}` : WALL_COST)).join(","));
}

/** @param {State} state */
export function savedText(state) {
  const costs = terrainOf(state);
  const diagonal = state.map?.bakedCosts?.diagonal ?? state.diagonal;
  const rules = [`piece=${encodeURIComponent(state.piece)}`, `from=${state.from.join(":")}`, `to=${state.to.join(":")}`];
  if (diagonal) rules.push(`diagonal=${encodeURIComponent(diagonal)}`);
  const title = `Saved by the hoptable explorer: ${costs ? "costs" : "map"} ${rules.join(" ")}`;
  const rows = costs ? numberRows(state, costs) : characterRows(state);
  return [title, `height ${state.rows}`, `width ${state.cols}`, "map", ...rows, ""].join("\n");
}

/** Null unless the page saved the file. @param {Blob} file @returns {Promise<Title | null>} */
export async function readTitle(file) {
  // Sending a folder, or a file that has changed, would fail as if the service were down.
  const head = await file.slice(0, LONGEST_TITLE).text().catch(() => Promise.reject(new Error("the file cannot be read: choose it again")));
  const [, kind, piece, from, to, diagonal = ""] = TITLE.exec(head.split(/[\r\n]/, 1)[0]) ?? [];
  if (!kind) return null;
  return { isCosts: kind === "costs", piece: decodeURIComponent(piece), diagonal: decodeURIComponent(diagonal), from, to };
}

/** The grid's own marks come first, since it may have been edited by hand. @param {import("./opened.js").Reading} read @param {Title} title */
export function withTitle(read, { piece, diagonal, from, to }) {
  /** @param {string} text */
  const square = (text) => parseSquare(read, text.replace(":", ","));
  return { ...read, piece, diagonal, from: read.from ?? square(from), to: read.to ?? square(to) };
}
