// The service's routes, as the page uses them.
import { squareAt } from "./state.js";

/** @typedef {import("./state.js").Square} Square */
/** @typedef {{method: string, path: Square[] | null, distance: number | null}} Route */
/** @typedef {Route & {field: (number | null)[][]}} Answer */

/**
 * Rejects with the service's own message if it refuses.
 * @param {string} route @param {object} [body]
 */
async function call(route, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(route, body && post).catch(() => {
    throw new Error("cannot reach the service: check that hoptable serve is running");
  });
  const json = await response.json().catch(() => null);
  if (response.ok && json) return json;
  throw new Error(json?.error ?? `unreadable reply from the service (status ${response.status})`);
}

/** @returns {Promise<{name: string, description: string}[]>} */
export const pieces = async () => (await call("/v1/pieces")).pieces;

/** @returns {Promise<{name: string, piece: string, rows: number, cols: number}[]>} */
export const maps = async () => (await call("/v1/tables")).maps;

/** @param {string} name @returns {Promise<import("./state.js").BakedMap>} */
export const map = (name) => call(`/v1/maps/${encodeURIComponent(name)}`);

/** The last heat map: moving only the target leaves it as it is. */
let last = { question: "", field: /** @type {Answer["field"]} */ ([]) };

/** @param {import("./state.js").State} state @returns {Promise<Answer>} */
export async function solve(state) {
  /** @type {Square[]} */
  const blocked = [];
  state.walls.forEach((wall, index) => wall && blocked.push(squareAt(state, index)));
  const board = state.map ? { map: state.map.name } : { board: `${state.rows}x${state.cols}` };
  const query = { from: state.from, piece: state.piece, blocked, ...board };
  const question = JSON.stringify(query);
  // One request at a time, so that the page takes only one of the service's search slots.
  const route = await call("/v1/path", { ...query, to: state.to });
  if (question !== last.question) last = { question, field: (await call("/v1/field", query)).field };
  return { ...route, field: last.field };
}
