// Saves the map as text, and the whole picture as PNG.
import { outcome } from "./answers.js";
import { note, report } from "./banner.js";
import { scene } from "./board.js";
import { newCanvas, onClick, penOf } from "./dom.js";
import { current } from "./editor.js";
import { drawPicture } from "./picture.js";
import { clamp, indexOf, same } from "./squares.js";
import { costRows, isWallAt, terrainOf } from "./state.js";
import { MARGIN, View } from "./view.js";

/** @typedef {import("./state.js").State} State */

/** The pixels along a saved board, and the least and the most along one of its squares. */
const [PICTURE_SIDE, SMALLEST_SQUARE, LARGEST_SQUARE] = [3000, 3, 64];
/** The browser may still be reading a download's bytes well after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

/** @param {string} name @param {Blob} blob */
function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** `S` and `E` are open squares to `--map`, and mark the ends. @param {State} state */
function characterGrid(state) {
  const [from, to] = [indexOf(state, state.from), indexOf(state, state.to)];
  /** @param {number} index */
  const sign = (index) => (isWallAt(state, index) ? "#" : index === from ? "S" : index === to ? "E" : ".");
  /** @param {number} row */
  const rowText = (row) => Array.from({ length: state.cols }, (_, col) => sign(row * state.cols + col)).join("");
  return Array.from({ length: state.rows }, (_, row) => `${rowText(row)}\n`).join("");
}

/** JSON, since a first row of CSV can look like a header. @param {State} state @param {Uint32Array} costs */
const costGrid = (state, costs) => `[${costRows(state, costs).map((row) => JSON.stringify(row)).join(",\n ")}]\n`;

function saveText() {
  const state = current();
  const costs = terrainOf(state);
  const notes = [];
  if (costs) {
    download("costs.json", new Blob([costGrid(state, costs)], { type: "application/json" }));
    notes.push("costs.json holds each square's cost, with 0 for a wall. Reopen it with “Open as costs”, or with --costs.");
  } else {
    download("map.txt", new Blob([characterGrid(state)], { type: "text/plain" }));
    if (same(state.from, state.to)) notes.push("Both ends are on one square, which the file marks only as the start.");
  }
  const diagonal = state.map?.bakedCosts?.diagonal ?? state.diagonal;
  if (diagonal && diagonal !== "1") notes.push(`The file does not hold the diagonal's cost, ${diagonal}.`);
  if (state.map?.bakedCosts?.terrain === "leaving") notes.push("The file holds the walls, but not the baked cost of each step.");
  note(notes.join(" "));
}

function savePicture() {
  const { rows, cols } = current();
  if (!outcome().isCurrent) return report("the picture is not ready: save it when the answer has come");
  const side = clamp(Math.floor(PICTURE_SIDE / Math.max(rows, cols)), SMALLEST_SQUARE, LARGEST_SQUARE);
  const image = newCanvas(MARGIN.left + cols * side + MARGIN.right, MARGIN.top + rows * side + MARGIN.bottom);
  const whole = new View();
  whole.place({ rows, cols }, image.width, image.height);
  drawPicture(penOf(image), { ...scene(), cursor: null }, whole);
  image.toBlob((blob) => (blob ? download("map.png", blob) : report("the browser could not make the picture")));
}

export function watchSaves() {
  onClick("save-text", saveText);
  onClick("save-picture", savePicture);
}
