// Mouse and touch on the board. A click uses the tool. A drag paints with a painting tool, moves an end
// that it starts on, and otherwise pans. Two fingers pinch and pan.
import { board, pointAt, view } from "./board.js";
import { current } from "./editor.js";
import { line, nearest, same } from "./squares.js";
import { isWall } from "./state.js";
import { chosenTool, isEnd, useTool } from "./tools.js";
import { gap } from "./view.js";

/** @typedef {import("./view.js").Point} Point */
/** @typedef {import("./tools.js").Tool} Tool */

/** A press that moves fewer pixels than this is a click. */
const DRAG_DISTANCE = 5;
const MIDDLE_BUTTON = 1;

/** @type {Map<number, Point>} */
const pointers = new Map();
/** A drag without a tool pans. @type {{tool: Tool | null, start: Point, moved: boolean}} */
let drag = { tool: null, start: { x: 0, y: 0 }, moved: false };

/** @param {MouseEvent} event @returns {Point} */
function pointOf(event) {
  const { x, y } = board.getBoundingClientRect();
  return { x: event.clientX - x, y: event.clientY - y };
}

/** The end whose disc or square is under a point. Of two, the nearer, or else the chosen one. @param {Point} point @param {"from" | "to"} chosen */
function endUnder(point, chosen) {
  /** @param {"from" | "to"} end */
  const distance = (end) => gap(point, view.centre(current()[end]));
  const other = chosen === "from" ? "to" : "from";
  const end = distance(other) < distance(chosen) ? other : chosen;
  return distance(end) <= view.markerRadius || same(view.squareUnder(point), current()[end]) ? end : null;
}

/** Follows the pointer to the edge of the board, and stops short of a wall. @param {"from" | "to"} end @param {Point} point */
function dragEnd(end, point) {
  const state = current();
  const square = line(nearest(state, view.squareUnder(point)), state[end]).find((square) => !isWall(state, square));
  if (square) useTool(end, [square], drag);
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button > MIDDLE_BUTTON) return;
  const start = pointOf(event);
  // A field's typing is committed before the press acts, not in the middle of the drag.
  board.focus({ preventScroll: true });
  board.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, start);
  pointAt(view.squareUnder(start));
  const pans = pointers.size > 1 || event.button === MIDDLE_BUTTON || event.shiftKey;
  const tool = chosenTool();
  drag = { tool: pans ? null : isEnd(tool) ? endUnder(start, tool) : tool, start, moved: pans };
}

/** @param {PointerEvent} event */
function move(event) {
  const [point, before] = [pointOf(event), pointers.get(event.pointerId)];
  if (before && (drag.moved || gap(point, drag.start) >= DRAG_DISTANCE)) {
    drag.moved = true;
    pointers.set(event.pointerId, point);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) view.zoom((gap(point, other) || 1) / (gap(before, other) || 1), other);
    if (!drag.tool) view.pan((point.x - before.x) / pointers.size, (point.y - before.y) / pointers.size);
    else if (isEnd(drag.tool)) dragEnd(drag.tool, point);
    else useTool(drag.tool, line(view.squareUnder(before), view.squareUnder(point)), drag);
  }
  pointAt(view.squareUnder(point));
}

/** @param {PointerEvent} event */
function release(event) {
  if (!pointers.delete(event.pointerId) || drag.moved) return;
  // A press on one end, however short, never moves the other.
  const tool = chosenTool();
  if (!drag.tool || drag.tool === tool) useTool(tool, [view.squareUnder(drag.start)]);
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  if (!event.deltaY) return;
  // A pinch on a trackpad arrives as small steps with Ctrl held.
  const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
  view.zoom(Math.exp(-event.deltaY * rate), pointOf(event));
  pointAt(view.squareUnder(pointOf(event)));
}

export function watchPointers() {
  board.addEventListener("pointerdown", press);
  board.addEventListener("pointermove", move);
  board.addEventListener("pointerup", release);
  board.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // A finger leaves as it lifts, and the square that it tapped should stay readable.
  board.addEventListener("pointerleave", (event) => event.pointerType === "touch" || pointAt(null));
  board.addEventListener("wheel", wheel, { passive: false });
}
