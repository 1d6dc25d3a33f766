// A state as a URL fragment. Walls are one bit a square and costs four bytes, low end first; each is deflated, in base64url.
import { onMap, withWalls } from "./edits.js";
import { parseSquare } from "./squares.js";
import { MAX_COST, emptyBoard, unlessPlain } from "./state.js";

/** @typedef {import("./state.js").State} State */

const COST_BYTES = 4;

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

/** @param {string} hash @param {(name: string) => Promise<import("./state.js").BakedMap>} loadMap @returns {Promise<State>} */
export async function decode(hash, loadMap) {
  const link = new URLSearchParams(hash.slice(1));
  const name = link.get("map");
  const size = link.get("board") ?? "8";
  const sides = /^(\d+)(?:x(\d+))?$/i.exec(size);
  if (!sides) throw new Error(`the link's board "${size}" is not a size such as 8 or 6x9`);
  const board = name ? onMap(await loadMap(name)) : emptyBoard("knight", +sides[1], +(sides[2] ?? sides[1]));
  const [from, to, walls, costs] = ["from", "to", "walls", "costs"].map((key) => link.get(key));
  const state = {
    ...board,
    piece: link.get("piece") ?? board.piece,
    diagonal: link.get("diagonal") ?? "",
    from: from === null ? board.from : parseSquare(board, from),
    to: to === null ? board.to : parseSquare(board, to),
    costs: costs ? await readCosts(costs, board.walls.length).catch(damaged("costs")) : null,
  };
  if (!walls) return state;
  const bits = await inflate(walls, Math.ceil(state.walls.length / 8)).catch(damaged("walls"));
  return withWalls(state, (index) => Boolean((bits[index >> 3] >> (index & 7)) & 1));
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
