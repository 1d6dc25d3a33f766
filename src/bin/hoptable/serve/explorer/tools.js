// The tools: which is chosen, and what each does to squares.
import { element, input } from "./dom.js";
import { edit } from "./editor.js";
import { paintCost, paintWalls, parseCost, withEnd } from "./edits.js";
import { onBoard } from "./squares.js";
import { PLAIN } from "./state.js";

/** @typedef {"from" | "to" | "wall" | "cost" | "erase"} Tool The first two place an end, and the others paint. */

export const chosenTool = () => /** @type {Tool} */ (/** @type {HTMLInputElement} */ (element("tools").querySelector(":checked")).value);

/** @param {Tool} tool @returns {tool is "from" | "to"} */
export const isEnd = (tool) => tool === "from" || tool === "to";

/** An end goes to the first of the squares. @param {Tool} tool @param {import("./squares.js").Square[]} squares @param {object | null} gesture */
export function useTool(tool, squares, gesture = null) {
  edit((state) => {
    if (isEnd(tool)) return onBoard(state, squares[0]) ? withEnd(state, tool, squares[0]) : state;
    if (tool === "wall") return paintWalls(state, squares);
    return paintCost(state, squares, tool === "erase" ? PLAIN : parseCost(input("brush").defaultValue));
  }, gesture);
}
