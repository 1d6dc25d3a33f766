// Edits: each takes a state and gives another, or throws the reason why not.
import { hasChessNames, indexOf, nearest, onBoard, squareAt, squareName } from "./squares.js";
import { MAX_COST, PLAIN, emptyBoard, unlessPlain } from "./state.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").BakedMap} BakedMap */

/** Takes the array over. No wall stays on an end, and no cost under a wall. @param {State} state @param {Uint8Array} walls @returns {State} */
function walled(state, walls) {
  walls[indexOf(state, state.from)] = walls[indexOf(state, state.to)] = 0;
  const hidesCost = state.costs?.some((cost, index) => walls[index] && cost !== PLAIN);
  const costs = state.costs && hidesCost ? unlessPlain(state.costs.map((cost, index) => (walls[index] ? PLAIN : cost))) : state.costs;
  return { ...state, walls, costs };
}

/** Replaces the painted walls, but puts none on an end or on a baked wall. @param {State} state @param {(index: number) => boolean} wanted @returns {State} */
export function withWalls(state, wanted) {
  return walled(state, state.walls.map((_, index) => Number(wanted(index) && !state.map?.walls[index])));
}

/** Moves an end, which clears a painted wall from its square. @param {State} state @param {"from" | "to"} end @param {Square} square @returns {State} */
export function withEnd(state, end, square) {
  const index = indexOf(state, square);
  if (state.map?.walls[index]) throw new Error(`${squareName(state, square)} is a wall of the baked map`);
  const moved = { ...state, [end]: square };
  return state.walls[index] ? withWalls(moved, (other) => state.walls[other] === 1) : moved;
}

/** The places of those squares that are on the board and not baked walls. @param {State} state @param {Square[]} squares */
function paintable(state, squares) {
  const places = squares.filter((square) => onBoard(state, square)).map((square) => indexOf(state, square));
  return places.filter((index) => !state.map?.walls[index]);
}

/** @param {State} state @param {Square[]} squares @returns {State} */
export function paintWalls(state, squares) {
  const walls = state.walls.slice();
  for (const index of paintable(state, squares)) walls[index] = 1;
  return walled(state, walls);
}

/** Opens the squares and gives them a cost; `PLAIN` erases. @param {State} state @param {Square[]} squares @param {number} cost @returns {State} */
export function paintCost(state, squares, cost) {
  if (cost !== PLAIN && state.map?.bakedCosts) throw new Error("this map was baked with its costs, so no others can be painted on it");
  const places = paintable(state, squares);
  const walls = state.walls.slice();
  for (const index of places) walls[index] = 0;
  if (cost === PLAIN && !state.costs) return { ...state, walls };
  const costs = state.costs?.slice() ?? new Uint32Array(walls.length).fill(PLAIN);
  for (const index of places) costs[index] = cost;
  return { ...state, walls, costs: unlessPlain(costs) };
}

/** A cost as typed, in thousandths. @param {string} text */
export function parseCost(text) {
  const cost = /^(\d+\.?\d{0,3}|\.\d{1,3})$/.test(text) ? Math.round(+text * PLAIN) : 0;
  if (cost >= 1 && cost <= MAX_COST) return cost;
  throw new Error(`"${text}" is not a cost: write a number from 0.001 to ${MAX_COST / PLAIN}, with up to three decimals after a point`);
}

/** Keeps what still fits, each square under its name: a chessboard grows and shrinks at the top. @param {State} old @param {number} rows @param {number} cols */
export function resized(old, rows, cols) {
  const keepsChessNames = hasChessNames(old) && hasChessNames({ rows, cols });
  return carriedOver(old, rows, cols, keepsChessNames ? rows - old.rows : 0);
}

/** @param {State} old @param {number} rows @param {number} cols @param {number} drop How many rows down each square goes. @returns {State} */
function carriedOver(old, rows, cols, drop) {
  const state = emptyBoard(old.piece, rows, cols);
  const costs = old.costs && new Uint32Array(rows * cols).fill(PLAIN);
  const width = Math.min(cols, old.cols);
  for (let row = Math.max(0, drop); row < Math.min(rows, old.rows + drop); row++) {
    const start = (row - drop) * old.cols;
    state.walls.set(old.walls.subarray(start, start + width), row * cols);
    if (old.costs) costs?.set(old.costs.subarray(start, start + width), row * cols);
  }
  const [from, to] = [old.from, old.to].map(([row, col]) => nearest(state, [row + drop, col]));
  return withWalls({ ...state, from, to, diagonal: old.diagonal, costs: costs && unlessPlain(costs) }, (index) => state.walls[index] === 1);
}

/** Starts and ends on the map's first and last open squares. @param {BakedMap} map @returns {State} */
export function onMap(map) {
  const [from, to] = [map.walls.indexOf(0), map.walls.lastIndexOf(0)].map((index) => squareAt(map, Math.max(index, 0)));
  return { ...emptyBoard(map.piece, map.rows, map.cols), map, from, to };
}

/** Carries the ends and what was painted over to a new version of the baked map. @param {State} old @param {BakedMap} map @returns {State} */
export function onReloadedMap(old, map) {
  const state = { ...carriedOver(old, map.rows, map.cols, 0), map };
  return map.bakedCosts ? { ...state, costs: null, diagonal: "" } : state;
}
