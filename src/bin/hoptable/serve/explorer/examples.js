// Generated walls, and the positions under "Try".
import { withWalls } from "./edits.js";
import { indexOf, onBoard } from "./squares.js";
import { PLAIN, emptyBoard } from "./state.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./state.js").State} State */

const RANDOM_WALL_SHARE = 0.28;

/** @param {State} state */
export const scatter = (state) => withWalls(state, () => Math.random() < RANDOM_WALL_SHARE);

/** Carves a maze depth first from the start, and joins the target to it. @param {State} state */
export function maze(state) {
  const open = new Uint8Array(state.walls.length);
  const stack = [state.from];
  open[indexOf(state, state.from)] = 1;
  while (stack.length) {
    const [row, col] = stack[stack.length - 1];
    /** @type {Square[]} */
    const around = [[row - 2, col], [row + 2, col], [row, col - 2], [row, col + 2]];
    const fresh = around.filter((square) => onBoard(state, square) && !open[indexOf(state, square)]);
    if (!fresh.length) {
      stack.pop();
      continue;
    }
    const next = fresh[Math.floor(Math.random() * fresh.length)];
    open[indexOf(state, next)] = open[indexOf(state, [(row + next[0]) / 2, (col + next[1]) / 2])] = 1;
    stack.push(next);
  }
  // Rooms lie an even number of rows from the start, so this square is a room or beside one.
  const gap = state.from[0] - state.to[0];
  open[indexOf(state, [state.to[0] + (gap % 2), state.to[1]])] = 1;
  return withWalls(state, (index) => !open[index]);
}

/** A round swamp between the ends, dearest in its middle. @returns {State} */
function swamp() {
  const [rows, cols, radius] = [13, 19, 5];
  const costs = Uint32Array.from({ length: rows * cols }, (_, index) => {
    const depth = radius - Math.hypot(Math.floor(index / cols) - (rows >> 1), (index % cols) - (cols >> 1));
    return PLAIN * (1 + Math.max(0, Math.ceil(depth)));
  });
  return { ...emptyBoard("king", rows, cols), from: [7, 1], to: [5, cols - 2], costs, diagonal: "sqrt2" };
}

/** @param {string} piece @param {number} rows @param {number} cols @returns {State} */
const centred = (piece, rows, cols) => ({ ...emptyBoard(piece, rows, cols), from: [rows >> 1, cols >> 1], to: [1, cols - 2] });

export const welcome = () => (innerWidth > 1000 ? centred("knight", 19, 29) : centred("knight", 15, 15));

/** @type {Record<string, () => State>} */
export const EXAMPLES = {
  "Knight's ripples": welcome,
  "Chessboard": () => ({ ...emptyBoard("knight", 8, 8), from: [7, 0], to: [0, 7] }),
  "Zebra weave": () => centred("zebra", 61, 61),
  "Rook in a maze": () => maze(emptyBoard("rook", 41, 41)),
  "Gold general": () => centred("gold", 17, 17),
  "Round a swamp": swamp,
  "500×500 thicket": () => scatter(centred("king", 500, 500)),
};
