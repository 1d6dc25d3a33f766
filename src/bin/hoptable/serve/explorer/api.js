// The service's routes, as the page uses them.
import { squareAt } from "./squares.js";
import { MAX_COST, PLAIN, checkSize, costRows, unlessPlain } from "./state.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").BakedMap} BakedMap */
/** @typedef {{field: (number | null)[][], farthest: number}} Field */
/** @typedef {Field & {method: string, path: Square[] | null, distance: number | null, on_wall?: string[]}} Answer */

/** The statuses that blame the request. After any other, the same request may yet be answered. */
const REFUSING = [400, 404, 413, 422];
const NOT_MODIFIED = 304;
/** Questions are asked one at a time, so a lost one would hold up all the rest. */
const PATIENCE_SECONDS = 30;

export class Refusal extends Error {
  /** @param {{error: string, needs_legend?: boolean}} reply */
  constructor({ error, needs_legend = false }) {
    super(error);
    this.needsLegend = needs_legend;
  }
}

/** @param {string} route @param {RequestInit} [options] */
const send = (route, options) =>
  fetch(route, { ...options, signal: AbortSignal.timeout(1000 * PATIENCE_SECONDS) }).catch(({ name }) => {
    if (name === "TimeoutError") throw new Error(`the service has not answered in ${PATIENCE_SECONDS} seconds`);
    throw new Error("cannot reach the service: check that hoptable serve is running");
  });

/** Rejects with the service's own message, if it has one. @param {Response} response */
async function read(response) {
  const json = await response.json().catch(() => null);
  if (response.ok && json) return json;
  if (json?.error && REFUSING.includes(response.status)) throw new Refusal(json);
  throw new Error(json?.error ?? `unreadable reply from the service (status ${response.status})`);
}

/** @param {string} route @param {object} body */
const post = (route, body) => send(route, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }).then(read);

/** @returns {Promise<{name: string, description: string}[]>} */
export const pieces = async () => (await send("/v1/pieces").then(read)).pieces;

/** @returns {Promise<{name: string, rows: number, cols: number}[]>} */
export const maps = async () => (await send("/v1/tables").then(read)).maps;

/** Refuses a cost that a state cannot hold. A wall's is 0. @param {number | null} cost @param {Square} square */
function thousandths(cost, square) {
  if (cost === null) throw new Error(`square ${square} is free, but the explorer needs every cost to be 0.001 or more: use the command line`);
  const whole = Math.round(cost * PLAIN);
  if (whole / PLAIN === cost && whole <= MAX_COST) return whole || PLAIN;
  throw new Error(`square ${square} costs ${cost}, but the explorer takes costs of up to ${MAX_COST / PLAIN} with up to three decimals: round them, or use the command line`);
}

/** @param {{rows: number, cols: number, grid: string[], square_costs?: (number | null)[][]}} reply @returns {import("./state.js").Ground} */
function ground({ rows, cols, grid, square_costs }) {
  checkSize(rows, cols);
  const walls = Uint8Array.from(grid.join(""), (sign) => Number(sign === "#"));
  const costs = square_costs && Uint32Array.from(square_costs.flat(), (cost, index) => thousandths(cost, squareAt({ rows, cols }, index)));
  return { rows, cols, walls, costs: costs ? unlessPlain(costs) : null };
}

/** Gives `known` itself if the service still has that version. @param {string} name @param {BakedMap} [known] @returns {Promise<BakedMap>} */
export async function map(name, known) {
  const headers = new Headers(known?.version ? { "if-none-match": known.version } : {});
  const response = await send(`/v1/maps/${encodeURIComponent(name)}`, { headers });
  if (known && response.status === NOT_MODIFIED) return known;
  const reply = await read(response);
  const version = response.headers.get("etag");
  if (known?.version === version) return known;
  return { ...ground(reply), name, version, piece: reply.piece, bakedCosts: reply.costs ?? null };
}

/** @param {Blob} file @param {URLSearchParams} legend @returns {Promise<import("./opened.js").Reading>} */
export async function readMap(file, legend) {
  const reply = await send(`/v1/read-map?${legend}`, { method: "POST", body: file }).then(read);
  return { ...ground(reply), from: reply.from, to: reply.to };
}

/** All of a query but its target. @param {State} state */
function query(state) {
  const { from, piece, diagonal, rows, cols, walls, costs, map } = state;
  const rules = { from, piece, diagonal: diagonal || undefined, ...(map ? { map: map.name } : { board: `${rows}x${cols}` }) };
  if (costs) return { ...rules, costs: costRows(state, costs) };
  // As one string, even a board that is all walls fits the service's default limit on a body.
  /** @type {string[]} */
  const blocked = [];
  walls.forEach((wall, index) => wall && blocked.push(`${squareAt(state, index)}`));
  return { ...rules, blocked: blocked.length ? blocked.join(" ") : [] };
}

/** The last heat map: moving only the target leaves it as it is. @type {{question: unknown[], heat: Field} | null} */
let last = null;

/** @param {State} state @returns {Promise<Answer>} */
export async function solve(state) {
  const body = query(state);
  const question = [`${state.from}`, state.piece, state.diagonal, state.walls, state.costs, state.map];
  // One request at a time, so that the page takes only one of the service's search slots.
  const route = await post("/v1/path", { ...body, to: state.to });
  if (!last?.question.every((part, index) => part === question[index])) {
    /** @type {Field} */
    const { field } = await post("/v1/field", body);
    const farthest = Math.max(...field.map((row) => Math.max(...row.map((length) => length ?? 0))));
    last = { question, heat: { field, farthest } };
  }
  return { ...route, ...last.heat };
}
