// What the page shows, the edits to it, and its form in a link.

/** @typedef {[number, number]} Square Row and column. */
/** @typedef {{name: string, piece: string, rows: number, cols: number, grid: string[]}} BakedMap */
/**
 * @typedef {object} State
 * @property {string} piece
 * @property {number} rows
 * @property {number} cols
 * @property {Square} from
 * @property {Square} to
 * @property {Uint8Array} walls Painted walls, row by row. A baked map's own are not among them.
 * @property {BakedMap | null} map
 */

/** The longest side for which the service gives a heat map. */
export const MAX_SIDE = 1024;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
/** @param {Square} a @param {Square} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @param {State} state @param {number} index @returns {Square} */
export const squareAt = ({ cols }, index) => [Math.floor(index / cols), index % cols];
/** @param {State} state @param {Square} square */
const indexOf = ({ cols }, [row, col]) => row * cols + col;
/** @param {State} state @param {Square} square @returns {Square} */
export const nearest = ({ rows, cols }, [row, col]) => [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
/** @param {State} state @param {Square} square */
export const onBoard = (state, square) => same(square, nearest(state, square));
/** @param {State} state @param {Square} square */
const isBaked = ({ map }, [row, col]) => map?.grid[row][col] === "#";
/** @param {State} state @param {Square} square */
export const isWall = (state, square) => state.walls[indexOf(state, square)] === 1 || isBaked(state, square);

/** @param {string} piece @param {number} rows @param {number} cols @returns {State} */
export function emptyBoard(piece, rows, cols) {
  if (![rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new Error(`the explorer shows boards of 1 to ${MAX_SIDE} whole squares a side`);
  }
  return { piece, rows, cols, from: [0, 0], to: [rows - 1, cols - 1], walls: new Uint8Array(rows * cols), map: null };
}

/** Starts and ends on the map's first and last free squares. @param {BakedMap} map @returns {State} */
export function onMap(map) {
  const state = emptyBoard(map.piece, map.rows, map.cols);
  const squares = map.grid.join("");
  const [from, to] = [squares.indexOf("."), squares.lastIndexOf(".")].map((i) => squareAt(state, Math.max(i, 0)));
  return { ...state, map, from, to };
}

/** Keeps what still fits. @param {State} old @param {number} rows @param {number} cols */
export function resized(old, rows, cols) {
  const state = emptyBoard(old.piece, rows, cols);
  state.from = nearest(state, old.from);
  state.to = nearest(state, old.to);
  fill(state, (square) => onBoard(old, square) && isWall(old, square));
  return state;
}

/**
 * Uses a tool on a square. The start and the target are never walls.
 * @param {State} state @param {string} tool @param {Square} square
 */
export function edit(state, tool, square) {
  if (!onBoard(state, square) || isBaked(state, square)) return;
  if (tool === "start") state.from = square;
  if (tool === "target") state.to = square;
  const wall = tool === "wall" && !same(square, state.from) && !same(square, state.to);
  state.walls[indexOf(state, square)] = Number(wall);
}

/** Replaces the painted walls. @param {State} state @param {(square: Square, index: number) => boolean} wanted */
export function fill(state, wanted) {
  for (let index = 0; index < state.walls.length; index++) {
    const square = squareAt(state, index);
    edit(state, wanted(square, index) ? "wall" : "erase", square);
  }
  return state;
}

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
  return fill(state, (_, index) => !open[index]);
}

/** The URL fragment. Walls are one bit a square, deflated, in base64url. @param {State} state */
export async function encode({ piece, rows, cols, from, to, walls, map }) {
  const board = map ? ["map", map.name] : ["board", `${rows}x${cols}`];
  const link = new URLSearchParams([["piece", piece], board, ["from", `${from}`], ["to", `${to}`]]);
  if (walls.includes(1)) {
    const bits = new Uint8Array(Math.ceil(walls.length / 8));
    walls.forEach((wall, index) => (bits[index >> 3] |= wall << (index & 7)));
    const stream = new Blob([bits]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    link.set("walls", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return `#${link}`.replaceAll("%2C", ",");
}

/** Throws unless the text holds exactly `length` bytes. @param {string} text @param {number} length */
async function inflate(text, length) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const bits = new Uint8Array(length);
  let filled = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    // `set` throws past the end, so a link cannot inflate without bound.
    bits.set(chunk.value, filled);
    filled += chunk.value.length;
  }
  if (filled < length) throw new RangeError("too few squares");
  return bits;
}

/** @param {string} hash @param {(name: string) => Promise<BakedMap>} loadMap */
export async function decode(hash, loadMap) {
  const link = new URLSearchParams(hash.slice(1));
  const name = link.get("map");
  const board = link.get("board") ?? "8";
  const sides = /^(\d+)(?:x(\d+))?$/i.exec(board);
  if (!sides) throw new Error(`the link's board "${board}" is not a size such as 8 or 6x9`);
  const state = name ? onMap(await loadMap(name)) : emptyBoard("knight", +sides[1], +(sides[2] ?? sides[1]));
  state.piece = link.get("piece") ?? state.piece;
  for (const end of /** @type {const} */ (["from", "to"])) {
    const text = link.get(end);
    if (text === null) continue;
    const parts = /^(\d+),(\d+)$/.exec(text);
    if (!parts || !onBoard(state, [+parts[1], +parts[2]])) {
      throw new Error(`the link's square "${text}" is not ROW,COL on the ${state.rows}x${state.cols} board`);
    }
    state[end] = [+parts[1], +parts[2]];
  }
  const walls = link.get("walls");
  if (!walls) return state;
  const bits = await inflate(walls, Math.ceil(state.walls.length / 8)).catch(() => {
    throw new Error("the link's walls are damaged or belong to another board: was it copied whole?");
  });
  return fill(state, (_, index) => Boolean((bits[index >> 3] >> (index & 7)) & 1));
}
