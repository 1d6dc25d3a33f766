// The canvas: its view, its cursor, and when it is drawn.
import { onOutcome, outcome } from "./answers.js";
import { canvas, penOf } from "./dom.js";
import { current } from "./editor.js";
import { drawPicture } from "./picture.js";
import { showSquare } from "./readout.js";
import { onBoard } from "./squares.js";
import { View } from "./view.js";

/** @typedef {import("./squares.js").Square} Square */

export const board = canvas("board");
export const view = new View();
/** The square that the line under the board describes. @type {Square | null} */
export let cursor = null;
let frame = 0;

/** @returns {import("./picture.js").Scene} */
export function scene() {
  const { answer, isWaiting } = outcome();
  const style = getComputedStyle(board);
  const [card, soft, wall, empty] = ["--card", "--soft", "--wall", "--empty"].map((name) => style.getPropertyValue(name).trim());
  return { state: current(), answer, isFaded: isWaiting, cursor, colours: { card, soft, wall, empty } };
}

function draw() {
  frame = 0;
  board.width = Math.max(1, Math.round(view.width * devicePixelRatio));
  board.height = Math.max(1, Math.round(view.height * devicePixelRatio));
  const pen = penOf(board);
  pen.scale(devicePixelRatio, devicePixelRatio);
  drawPicture(pen, scene(), view);
}

/** Call after the view changes. */
export function redraw() {
  frame ||= requestAnimationFrame(draw);
}

/** @param {Square | null} square One that is off the board is none. */
export function pointAt(square) {
  cursor = square && onBoard(current(), square) ? square : null;
  showSquare(cursor);
  redraw();
}

function refresh() {
  const { width, height } = board.getBoundingClientRect();
  view.place(current(), width, height);
  pointAt(cursor);
}

export function watchBoard() {
  onOutcome(refresh);
  new ResizeObserver(refresh).observe(board);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
}
