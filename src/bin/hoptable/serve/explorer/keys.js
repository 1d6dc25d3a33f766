// The keyboard: the cursor and the tools on the board, and undo and redo anywhere.
import { board, cursor, pointAt, view } from "./board.js";
import { hasTyping, say } from "./dom.js";
import { current, redo, undo } from "./editor.js";
import { describe } from "./readout.js";
import { nearest } from "./squares.js";
import { chosenTool, useTool } from "./tools.js";

export const ZOOM_STEP = 1.5;
const LONG_STRIDE = 10;

/** @type {Record<string, import("./squares.js").Square | undefined>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, import("./tools.js").Tool | undefined>} */
const TOOL_KEYS = { s: "from", t: "to", w: "wall", c: "cost", e: "erase" };
/** Zooming out without limit fits the board. @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };

/** @param {KeyboardEvent} event */
function onBoardKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const [arrow, zoom] = [ARROWS[key], ZOOM_KEYS[key]];
  const tool = key === "enter" || key === " " ? chosenTool() : TOOL_KEYS[key];
  const stride = event.shiftKey ? LONG_STRIDE : 1;
  let square = cursor ?? current().from;
  if (arrow) square = nearest(current(), [square[0] + arrow[0] * stride, square[1] + arrow[1] * stride]);
  else if (tool) useTool(tool, [square]);
  else if (zoom !== undefined) view.zoom(zoom);
  else return;
  event.preventDefault();
  view.reveal(square);
  pointAt(square);
  if (arrow) say("live", describe(square));
}

/** The browser's own undo is left only to typing. Otherwise it would put an old value back in a field. @param {KeyboardEvent} event */
function onHistoryKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || hasTyping(event.target) || document.querySelector("dialog[open]")) return;
  // On a layout with no Latin letters, a shortcut goes by the key's place.
  const key = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  const action = key === "z" ? (event.shiftKey ? redo : undo) : key === "y" && event.ctrlKey ? redo : null;
  if (!action) return;
  event.preventDefault();
  action();
}

export function watchKeys() {
  board.addEventListener("keydown", onBoardKey);
  board.addEventListener("focus", () => pointAt(cursor ?? current().from));
  addEventListener("keydown", onHistoryKey);
}
