// The position that the page shows. A state and its arrays never change: an edit makes a new one.
import { indexOf, same, sameSize } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */
/**
 * @typedef {object} Ground A board's squares, row by row.
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} walls 1 for a wall.
 * @property {Uint32Array | null} costs Of entering, in thousandths; null if every square costs 1.
 */
/**
 * @typedef {object} Baked
 * @property {string} name
 * @property {string} piece
 * @property {string | null} version Changes when the service loads another file under this name.
 * @property {{terrain: string, diagonal: string} | null} bakedCosts
 */
/** @typedef {Ground & Baked} BakedMap */
/**
 * @typedef {object} Query
 * @property {string} piece
 * @property {string} diagonal A diagonal step's factor as the service reads it, or "" for none.
 * @property {Square} from
 * @property {Square} to
 * @property {BakedMap | null} map Its walls and costs are apart from the state's own, which are painted.
 * @property {import("./opened.js").Source} [source] The file that the board was opened from.
 */
/** @typedef {Ground & Query} State */

/** The longest side for which the service gives a heat map. */
export const MAX_SIDE = 1024;
/** A cost of 1, in thousandths. */
export const PLAIN = 1000;
export const MAX_COST = 1_000_000 * PLAIN;

/** @param {State} state @param {number} index */
export const isWallAt = ({ walls, map }, index) => walls[index] === 1 || map?.walls[index] === 1;
/** @param {State} state @param {Square} square */
export const isWall = (state, square) => isWallAt(state, indexOf(state, square));
/** The painted costs, or else the baked ones. @param {State} state */
export const terrainOf = ({ costs, map }) => costs ?? map?.costs ?? null;
/** Whether answers are costs, not numbers of moves. @param {State} state */
export const hasCosts = ({ costs, diagonal, map }) => Boolean(costs || diagonal || map?.bakedCosts);
/** @param {Uint32Array} costs */
export const unlessPlain = (costs) => (costs.some((cost) => cost !== PLAIN) ? costs : null);

/** @param {number} rows @param {number} cols */
export function checkSize(rows, cols) {
  if (![rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new Error(`the explorer shows boards of 1 to ${MAX_SIDE} squares a side, not ${rows}x${cols}`);
  }
}

/** @param {string} piece @param {number} rows @param {number} cols @returns {State} */
export function emptyBoard(piece, rows, cols) {
  checkSize(rows, cols);
  const walls = new Uint8Array(rows * cols);
  return { piece, diagonal: "", rows, cols, from: [0, 0], to: [rows - 1, cols - 1], walls, costs: null, map: null };
}

/** The rows that the service reads: 0 is a wall. @param {State} state @param {Uint32Array} costs */
export function costRows(state, costs) {
  /** @param {number} index */
  const costAt = (index) => (isWallAt(state, index) ? 0 : costs[index] / PLAIN);
  return Array.from({ length: state.rows }, (_, row) => Array.from({ length: state.cols }, (_, col) => costAt(row * state.cols + col)));
}

/** @param {Uint8Array | Uint32Array | null} a @param {Uint8Array | Uint32Array | null} b */
const sameValues = (a, b) => a === b || (a !== null && b !== null && a.every((value, index) => value === b[index]));

/** @param {State} a @param {State} b */
export function sameState(a, b) {
  const sameRules = a.piece === b.piece && a.diagonal === b.diagonal;
  const sameBoard = sameSize(a, b) && a.source === b.source && a.map?.name === b.map?.name && a.map?.version === b.map?.version;
  return sameRules && sameBoard && same(a.from, b.from) && same(a.to, b.to) && sameValues(a.walls, b.walls) && sameValues(a.costs, b.costs);
}
