// A state as a URL fragment. Walls are one bit a square and costs four bytes, low end first; each is deflated, in base64url.
// A link that is written by hand may give them as the service takes them, in `blocked` and as rows of `costs`.
import * as api from "./api.js";
import { onMap, paintWalls, parseCost, withWalls } from "./edits.js";
import { parseSquare, parseSquares, same, sameSize, squareName } from "./squares.js";
import { MAX_COST, PLAIN, emptyBoard, isWall, unlessPlain } from "./state.js";

/** @typedef {import("./state.js").State} State */

const COST_BYTES = 4;
const KEYS = ["piece", "board", "map", "from", "to", "blocked", "diagonal", "costs", "walls"];

/** @param {State} state */
export async function encode({ piece, diagonal, rows, cols, from, to, walls, costs, map }) {
  const board = map ? ["map", map.name] : ["board", `${rows}x${cols}`];
  const link = new URLSearchParams([["piece", piece], board, ["from", `${from}`], ["to", `${to}`]]);
  if (diagonal) link.set("diagonal", diagonal);
  if (walls.includes(1)) {
    const bits = new Uint8Array(Math.ceil(walls.length / 8));
    walls.forEach((wall, index) => (bits[index >> 3] |= wall << (index & 7)));
    link.set("walls", await deflate(bits.buffer));
  }
  if (costs) {
    const bytes = new DataView(new ArrayBuffer(costs.length * COST_BYTES));
    costs.forEach((cost, index) => bytes.setUint32(index * COST_BYTES, cost, true));
    link.set("costs", await deflate(bytes.buffer));
  }
  return `#${link}`.replaceAll("%2C", ",");
}

/** @param {string} hash @returns {Promise<State>} */
export async function decode(hash) {
  const link = new URLSearchParams(hash.slice(1));
  checkKeys(link);
  const [from, to, walls, costs] = ["from", "to", "walls", "costs"].map((key) => link.get(key));
  const costRows = costs?.trimStart().startsWith("[") ? readCostRows(costs) : null;
  const board = await readBoard(link, costRows);
  let state = {
    ...board,
    piece: link.get("piece") ?? board.piece,
    diagonal: link.get("diagonal") ?? "",
    from: from === null ? board.from : parseSquare(board, from),
    to: to === null ? board.to : parseSquare(board, to),
  };
  if (costRows) state = { ...state, walls: costRows.walls, costs: costRows.costs };
  else if (costs) state = { ...state, costs: await readCosts(costs, board.walls.length).catch(damaged("costs")) };

  const blocked = link.getAll("blocked").flatMap((list) => parseSquares(board, list));
  // Painting would leave the end open, and so answer another question.
  const walledEnd = [state.from, state.to].find((end) => blocked.some((square) => same(square, end)) || (costRows && isWall(state, end)));
  if (walledEnd) throw new Error(`the link puts a wall on ${squareName(state, walledEnd)}, which is one of its ends: give another in "from" or "to"`);
  if (walls) {
    const bits = await inflate(walls, Math.ceil(board.walls.length / 8)).catch(damaged("walls"));
    state = withWalls(state, (index) => Boolean(costRows?.walls[index] || (bits[index >> 3] >> (index & 7)) & 1));
  }
  return blocked.length ? paintWalls(state, blocked) : state;
}

/** @param {URLSearchParams} link */
function checkKeys(link) {
  for (const key of new Set(link.keys())) {
    if (!KEYS.includes(key)) throw new Error(`the explorer cannot follow the link's "${key}": it takes ${KEYS.join(", ")}`);
    if (key !== "blocked" && link.getAll(key).length > 1) throw new Error(`the link gives "${key}" more than once`);
  }
}

/** The baked map, or else an empty board. @param {URLSearchParams} link @param {import("./squares.js").Size | null} costRows */
async function readBoard(link, costRows) {
  const [name, written] = [link.get("map"), link.get("board")];
  const sides = /^(\d+)(?:x(\d+))?$/i.exec(written ?? "");
  if (written !== null && !sides) throw new Error(`the link's board "${written}" is not a size such as 8 or 6x9`);
  const size = sides && { rows: +sides[1], cols: +(sides[2] ?? sides[1]) };
  const { rows, cols } = size ?? costRows ?? { rows: 8, cols: 8 };
  const board = name ? onMap(await api.map(name)) : emptyBoard("knight", rows, cols);
  for (const other of [size, costRows]) {
    if (other && !sameSize(other, board)) throw new Error(`the link gives two sizes, ${board.rows}x${board.cols} and ${other.rows}x${other.cols}`);
  }
  return board;
}

/** @param {string} text @returns {import("./state.js").Ground} */
function readCostRows(text) {
  /** @type {unknown[]} */
  let rows = [];
  try {
    rows = JSON.parse(text);
  } catch {
    // Refused below, as having no columns.
  }
  const cols = Array.isArray(rows[0]) ? rows[0].length : 0;
  if (!cols || !rows.every((row) => Array.isArray(row) && row.length === cols)) {
    throw new Error("the link's costs are not rows of equal length, such as [[1,2],[0,1]] with 0 for a wall");
  }
  const squares = rows.flat();
  const walls = Uint8Array.from(squares, (cost) => Number(typeof cost === "number" && cost <= 0));
  const costs = Uint32Array.from(squares, (cost, index) => (walls[index] ? PLAIN : parseCost(JSON.stringify(cost))));
  return { rows: rows.length, cols, walls, costs: unlessPlain(costs) };
}

/** @param {string} part @returns {() => never} */
const damaged = (part) => () => {
  throw new Error(`the link's ${part} are damaged or belong to another board: was it copied whole?`);
};

/** @param {string} text @param {number} squares */
async function readCosts(text, squares) {
  const bytes = new DataView((await inflate(text, squares * COST_BYTES)).buffer);
  const costs = new Uint32Array(squares).map((_, index) => bytes.getUint32(index * COST_BYTES, true));
  if (costs.some((cost) => cost < 1 || cost > MAX_COST)) throw new RangeError("not a cost");
  return unlessPlain(costs);
}

/** @param {ArrayBuffer} buffer */
async function deflate(buffer) {
  const stream = new Blob([buffer]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws unless the text holds exactly `length` bytes. @param {string} text @param {number} length */
async function inflate(text, length) {
  const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const bytes = new Uint8Array(length);
  let filled = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    // `set` throws past the end, so a link cannot inflate without bound.
    bytes.set(chunk.value, filled);
    filled += chunk.value.length;
  }
  if (filled < length) throw new RangeError("too few squares");
  return bytes;
}
