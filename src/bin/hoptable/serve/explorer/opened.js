// The position that a map file opens in: its piece and its ends.
import { squareAt } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Ground} Ground */

/** The pieces that walk a map as people expect. The first is the default. */
const WALKERS = ["wazir", "king", "king-no-corners", "king-no-squeeze"];

/** Ends that the file does not mark go to the extremes of its largest open region. @param {Ground & {from?: Square, to?: Square}} read @param {State} before @returns {State} */
export function openedState({ from, to, ...ground }, before) {
  const region = largestRegion(ground);
  if (!region) throw new Error("the map has no open square");
  const keepsPiece = WALKERS.includes(before.piece.toLowerCase());
  return {
    ...ground,
    piece: keepsPiece ? before.piece : WALKERS[0],
    diagonal: keepsPiece ? before.diagonal : "",
    from: from ?? squareAt(ground, region.first),
    to: to ?? squareAt(ground, region.last),
    map: null,
  };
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
