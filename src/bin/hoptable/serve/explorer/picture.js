// Draws a position and its answer, for the screen and for a saved PNG alike.
import { drawAxes } from "./axes.js";
import { heatImage, shade } from "./heat.js";
import { clamp, indexOf } from "./squares.js";
import { PLAIN, isWall, terrainOf } from "./state.js";
import { drawTerrain } from "./terrain.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Point} Point */
/**
 * @typedef {object} Scene
 * @property {import("./state.js").State} state
 * @property {import("./api.js").Answer | null} answer
 * @property {boolean} isFaded The answer is outdated: it shows faintly, with no path and no numbers.
 * @property {import("./squares.js").Square | null} cursor
 * @property {{card: string, soft: string, wall: string, empty: string}} colours
 */

const INK = "#17151f";
const TARGET = "#e11d5e";
/** The least side of a square, in pixels, for grid lines and discs, and for its own cost. */
const [DETAILED_SIDE, COSTED_SIDE] = [9, 40];
const SMALLEST_FONT = 8;
const SMALLEST_END = 7;
/** Darker shades take light text. */
const DARK_SHADE = 130;

/** @param {number} size */
export const font = (size) => `600 ${size}px system-ui, sans-serif`;
/** A cost is rounded to about three digits. @param {number} length */
const label = (length) => String(+length.toFixed(length < 1 ? 2 : length < 100 ? 1 : 0));

/** @param {Pen} pen @param {Scene} scene @param {View} view @param {number} boldness Above 1 for a picture that will be seen shrunk. */
export function drawPicture(pen, scene, view, boldness = 1) {
  const { state, answer, isFaded, cursor } = scene;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round", fillStyle: scene.colours.card });
  pen.fillRect(0, 0, view.width, view.height);
  pen.imageSmoothingEnabled = view.side * pen.getTransform().a < 1;
  pen.drawImage(heatImage(scene), view.x, view.y, state.cols * view.side, state.rows * view.side);
  drawTerrain(pen, state, view);
  if (view.side >= DETAILED_SIDE) drawGrid(pen, view);
  if (answer && !isFaded) {
    // With costs, a label below the farthest may still have a point and a decimal.
    const isWhole = !terrainOf(state)?.some((cost) => cost % PLAIN) && !(state.diagonal || state.map?.bakedCosts);
    const digits = Math.max(label(answer.farthest).length, isWhole ? 1 : 3.5);
    const fontSize = view.side * Math.min(0.42, 1.1 / digits);
    const numberSize = fontSize >= SMALLEST_FONT ? fontSize : 0;
    if (numberSize) drawNumbers(pen, state, answer, view, numberSize);
    drawPath(pen, answer, view, numberSize, boldness);
  }
  const radius = Math.max(view.markerRadius, SMALLEST_END * boldness);
  disc(pen, view.centre(state.from), radius, { fill: INK, ink: "#fff", text: "S", size: radius * 1.15 });
  disc(pen, view.centre(state.to), radius, { fill: TARGET, ink: "#fff", text: "T", size: radius * 1.15 });
  if (cursor) {
    const [{ x, y }, size] = [view.centre(cursor), Math.max(view.side, 8)];
    pen.beginPath();
    pen.rect(x - size / 2, y - size / 2, size, size);
    outline(pen, 2);
  }
  drawAxes(pen, scene, view);
}

/** @param {Pen} pen @param {View} view */
function drawGrid(pen, { x, y, end, side, visible }) {
  pen.fillStyle = "#0002";
  for (let row = visible.top + 1; row <= visible.bottom; row++) pen.fillRect(x, y + row * side - 0.5, end.x - x, 1);
  for (let col = visible.left + 1; col <= visible.right; col++) pen.fillRect(x + col * side - 0.5, y, 1, end.y - y);
}

/** Each square's distance, and under it the square's own cost. @param {Pen} pen @param {Scene["state"]} state @param {import("./api.js").Field} answer @param {View} view @param {number} size */
function drawNumbers(pen, state, { field, farthest }, view, size) {
  const { side, visible } = view;
  const costs = terrainOf(state);
  Object.assign(pen, { font: font(size), lineWidth: 3 });
  for (let row = visible.top; row <= visible.bottom; row++) {
    for (let col = visible.left; col <= visible.right; col++) {
      const length = field[row][col];
      if (length === null || isWall(state, [row, col])) continue;
      const { x, y } = view.centre([row, col]);
      const cost = costs?.[indexOf(state, [row, col])] ?? PLAIN;
      const isTextured = cost !== PLAIN;
      Object.assign(pen, { fillStyle: isTextured || shade(length, farthest) >= DARK_SHADE ? "#fff" : "#000c", strokeStyle: INK });
      // Stripes and dots would run through a number that had no rim.
      if (isTextured) pen.strokeText(label(length), x, y);
      pen.fillText(label(length), x, y);
      if (!isTextured || side < COSTED_SIDE) continue;
      pen.font = font(side * 0.21);
      pen.strokeText(`×${cost / PLAIN}`, x, y + side * 0.34, side * 0.9);
      pen.fillText(`×${cost / PLAIN}`, x, y + side * 0.34, side * 0.9);
      pen.font = font(size);
    }
  }
}

/** @param {Pen} pen @param {import("./api.js").Answer} answer @param {View} view @param {number} size That of the numbers, or 0 for none. @param {number} boldness */
function drawPath(pen, { path, field }, view, size, boldness) {
  const { side, visible } = view;
  pen.beginPath();
  for (const { x, y } of (path ?? []).map((square) => view.centre(square))) pen.lineTo(x, y);
  outline(pen, clamp(side * 0.12, 1.5 * boldness, 5 * boldness), boldness);
  if (side < DETAILED_SIDE) return;
  for (const [row, col] of path?.slice(1, -1) ?? []) {
    if (row < visible.top || row > visible.bottom || col < visible.left || col > visible.right) continue;
    const text = size ? label(field[row][col] ?? 0) : "";
    const radius = side * (!text ? 0.22 : text.length > 2 ? 0.44 : 0.36);
    disc(pen, view.centre([row, col]), radius, { fill: "#fff", ink: INK, text, size });
  }
}

/** Strokes in white on dark, which shows on every shade. @param {Pen} pen @param {number} width @param {number} rim */
function outline(pen, width, rim = 1) {
  Object.assign(pen, { strokeStyle: `${INK}b0`, lineWidth: width + 2 * rim }).stroke();
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: width }).stroke();
}

/** The text shrinks until its corners are inside the rim. @param {Pen} pen @param {Point} at @param {number} radius @param {{fill: string, ink: string, text: string, size: number}} look */
function disc(pen, { x, y }, radius, { fill, ink, text, size }) {
  const rim = clamp(radius / 10, 1, 2);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill }).fill();
  Object.assign(pen, { strokeStyle: ink, lineWidth: rim }).stroke();
  if (!text) return;
  pen.font = font(size);
  const { width, actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent } = pen.measureText(text);
  const scale = Math.min(1, (radius - rim) / Math.hypot(width / 2, (ascent + descent) / 2));
  Object.assign(pen, { font: font(size * scale), fillStyle: ink }).fillText(text, x, y + ((ascent - descent) / 2) * scale);
}
