// Mouse and touch on the board. A click uses the tool. A drag paints with a painting tool, moves an end
// that it starts on, and otherwise pans. Two fingers pinch and pan.
import { board, pointAt, view } from "./board.js";
import { cancel, current } from "./editor.js";
import { line, nearest, same } from "./squares.js";
import { isWall } from "./state.js";
import { chosenTool, isEnd, useTool } from "./tools.js";
import { gap } from "./view.js";

/** @typedef {import("./view.js").Point} Point */
/** @typedef {import("./tools.js").Tool} Tool */

/** In pixels: a press that moves less than `slop` is a click, and a drag takes an end from as far as `reach`. */
const [MOUSE, FINGER] = [{ slop: 5, reach: 0 }, { slop: 10, reach: 24 }];
/** The first finger of a pinch may lead the second by this long, or slide this far. */
const PINCH_LEAD = { ms: 500, pixels: 48 };
const MIDDLE_BUTTON = 1;

/** @type {Map<number, Point>} */
const pointers = new Map();
/**
 * @typedef {object} Drag
 * @property {Tool | null} tool A drag without one pans.
 * @property {Point} start
 * @property {number} startTime
 * @property {number} farthest From the start.
 * @property {boolean} moved
 */
/** @type {Drag} */
let drag = { tool: null, start: { x: 0, y: 0 }, startTime: 0, farthest: 0, moved: false };

/** @param {PointerEvent} event */
const precisionOf = (event) => (event.pointerType === "touch" ? FINGER : MOUSE);
/** @param {Point} point */
const pointTo = (point) => pointAt(view.showsPoint(point) ? view.squareUnder(point) : null);

/** @param {MouseEvent} event @returns {Point} */
function pointOf(event) {
  const { x, y } = board.getBoundingClientRect();
  return { x: event.clientX - x, y: event.clientY - y };
}

/**
 * The end in view whose disc or square is under a point, or that is within reach. Of two, the nearer, or else the chosen one.
 * @param {Point} point @param {"from" | "to"} chosen @param {number} reach
 */
function endUnder(point, chosen, reach = 0) {
  /** @param {"from" | "to"} end */
  const distance = (end) => gap(point, view.centre(current()[end]));
  const other = chosen === "from" ? "to" : "from";
  const end = distance(other) < distance(chosen) ? other : chosen;
  if (!view.showsSquare(current()[end])) return null;
  const isOnSquare = view.showsPoint(point) && same(view.squareUnder(point), current()[end]);
  return isOnSquare || distance(end) <= Math.max(view.markerRadius, reach) ? end : null;
}

/** Paints only what can be seen. @param {Tool} tool @param {Point} from @param {Point} to */
function stroke(tool, from, to) {
  if (!view.showsPoint(from) && !view.showsPoint(to)) return;
  const squares = line(view.squareUnder(from), view.squareUnder(to));
  useTool(tool, squares.filter((square) => view.showsSquare(square)), drag);
}

/** Follows the pointer to the edge of the board or the view, and stops short of a wall. @param {"from" | "to"} end @param {Point} point */
function dragEnd(end, point) {
  const state = current();
  const square = line(nearest(state, view.squareUnder(view.nearestShown(point))), state[end]).find((square) => !isWall(state, square));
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
  pointTo(start);
  const startsPinch = pointers.size > 1 && (event.timeStamp - drag.startTime < PINCH_LEAD.ms || drag.farthest < PINCH_LEAD.pixels);
  if (startsPinch) cancel(drag);
  const pans = pointers.size > 1 || event.button === MIDDLE_BUTTON || event.shiftKey;
  const tool = chosenTool();
  const dragged = isEnd(tool) ? endUnder(start, tool, precisionOf(event).reach) : tool;
  drag = { tool: pans ? null : dragged, start, startTime: event.timeStamp, farthest: 0, moved: pans };
}

/** @param {PointerEvent} event */
function move(event) {
  const [point, before] = [pointOf(event), pointers.get(event.pointerId)];
  if (before && (drag.moved || gap(point, drag.start) >= precisionOf(event).slop)) {
    drag.moved = true;
    drag.farthest = Math.max(drag.farthest, gap(point, drag.start));
    pointers.set(event.pointerId, point);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) view.zoom((gap(point, other) || 1) / (gap(before, other) || 1), other);
    if (!drag.tool) view.pan((point.x - before.x) / pointers.size, (point.y - before.y) / pointers.size);
    else if (isEnd(drag.tool)) dragEnd(drag.tool, point);
    else stroke(drag.tool, before, point);
  }
  pointTo(point);
}

/** @param {PointerEvent} event */
function release(event) {
  if (!pointers.delete(event.pointerId) || drag.moved || !view.showsPoint(drag.start)) return;
  const tool = chosenTool();
  const pressedEnd = isEnd(tool) && endUnder(drag.start, tool);
  // A press on one end, however short, never moves the other.
  if (!pressedEnd || pressedEnd === tool) useTool(tool, [view.squareUnder(drag.start)]);
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  if (!event.deltaY) return;
  // A pinch on a trackpad arrives as small steps with Ctrl held.
  const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
  view.zoom(Math.exp(-event.deltaY * rate), pointOf(event));
  pointTo(pointOf(event));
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
