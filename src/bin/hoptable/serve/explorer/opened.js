// The position that a map file opens in: its piece and its ends, and the edits that outlive a change of legend.
import { withWalls } from "./edits.js";
import { same, sameSize, squareAt } from "./squares.js";
import { PLAIN, unlessPlain } from "./state.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Ground} Ground */
/** @typedef {Ground & {from?: Square, to?: Square, piece?: string, diagonal?: string}} Reading What a file says. */
/**
 * @typedef {object} Source
 * @property {File} file
 * @property {string[]} legend The dialog's fields, as typed.
 * @property {State} opened The position before any edit.
 */

const ENDS = /** @type {const} */ (["from", "to"]);

/** The pieces that walk a map as people expect. The first is the default. */
const WALKERS = ["wazir", "king", "king-no-corners", "king-no-squeeze"];

/** Ends that the file does not mark go to the extremes of its largest open region. @param {Reading} read @param {State} before @returns {State} */
export function openedState({ from, to, piece, diagonal, ...ground }, before) {
  const region = largestRegion(ground);
  if (!region) throw new Error("the map has no open square");
  const keepsPiece = WALKERS.includes(before.piece.toLowerCase());
  return {
    ...ground,
    piece: piece ?? (keepsPiece ? before.piece : WALKERS[0]),
    diagonal: diagonal ?? (keepsPiece ? before.diagonal : ""),
    from: from ?? squareAt(ground, region.first),
    to: to ?? squareAt(ground, region.last),
    map: null,
  };
}

/** Makes on `fresh` the edits that led from `opened` to `edited`. @param {State} fresh @param {State} opened @param {State} edited @returns {State} */
export function withEdits(fresh, opened, edited) {
  if (!sameSize(fresh, edited)) throw new Error("this reading gives the map another size, so edits would be lost: open the file afresh");
  /** @param {State} state @param {number} index */
  const costAt = ({ costs }, index) => costs?.[index] ?? PLAIN;
  /** @param {number} index */
  const holder = (index) => (edited.walls[index] === opened.walls[index] && costAt(edited, index) === costAt(opened, index) ? fresh : edited);
  const costs = unlessPlain(Uint32Array.from(fresh.walls, (_, index) => costAt(holder(index), index)));
  const [from, to] = ENDS.map((end) => (same(edited[end], opened[end]) ? fresh[end] : edited[end]));
  return withWalls({ ...edited, from, to, costs }, (index) => holder(index).walls[index] === 1);
}

/** Says which ends the page chose, if any. @param {Reading} read @param {State} opened @param {State} shown */
export function madeUpEnds(read, opened, shown) {
  const names = ENDS.filter((end) => !read[end] && same(shown[end], opened[end])).map((end) => (end === "from" ? "start" : "target"));
  if (!names.length) return "";
  return `The file marks no single ${names.join(" or ")}, so the page chose ${names.length > 1 ? "them" : "one"}.`;
}

/** By flood fills along rows and columns. @param {Ground} ground */
function largestRegion({ cols, walls }) {
  const seen = walls.slice();
  let largest = null;
  for (let first = seen.indexOf(0); first >= 0; first = seen.indexOf(0, first)) {
    const region = { first, last: first, area: 0 };
    const stack = [first];
    for (let index = stack.pop(); index !== undefined; index = stack.pop()) {
      if (seen[index] !== 0) continue;
      seen[index] = 1;
      region.area++;
      region.last = Math.max(region.last, index);
      if (index % cols > 0) stack.push(index - 1);
      if (index % cols < cols - 1) stack.push(index + 1);
      if (index >= cols) stack.push(index - cols);
      stack.push(index + cols);
    }
    if (region.area > (largest?.area ?? 0)) largest = region;
  }
  return largest;
}
