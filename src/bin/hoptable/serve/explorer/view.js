// Where the board lies on a canvas, in CSS pixels: zooming, panning, and which square is where.
import { clamp, same, sameSize } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./squares.js").Size} Size */
/** @typedef {{x: number, y: number}} Point */

/** Around a fitted board. The axes are on the left and at the bottom. */
export const MARGIN = { left: 38, top: 10, right: 14, bottom: 24 };
const LARGEST_SIDE = 120;
/** Keeps a point off the line between two squares, yet is less than any square's side. */
const HAIR = 0.001;

/** @param {Point} a @param {Point} b */
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class View {
  /** The board's top left corner. */
  x = 0;
  y = 0;
  /** That of one square. */
  side = 1;
  width = 0;
  height = 0;
  /** @type {Size} */
  #size = { rows: 0, cols: 0 };
  #isFitted = true;

  /** A zoomed view keeps its scale and its middle when the canvas changes, but not for a board of another size. @param {Size} size @param {number} width @param {number} height */
  place(size, width, height) {
    const keepsZoom = !this.#isFitted && sameSize(size, this.#size);
    this.x += (width - this.width) / 2;
    this.y += (height - this.height) / 2;
    [this.#size, this.width, this.height] = [size, width, height];
    if (!keepsZoom || this.side < this.#fittedSide) this.fit();
  }

  get #room() {
    return { width: this.width - MARGIN.left - MARGIN.right, height: this.height - MARGIN.top - MARGIN.bottom };
  }

  /** @returns {Point} */
  get #middle() {
    return { x: MARGIN.left + this.#room.width / 2, y: MARGIN.top + this.#room.height / 2 };
  }

  get #fittedSide() {
    return Math.max(0.01, Math.min(this.#room.width / this.#size.cols, this.#room.height / this.#size.rows));
  }

  /** The board's bottom right corner. @returns {Point} */
  get end() {
    return { x: this.x + this.#size.cols * this.side, y: this.y + this.#size.rows * this.side };
  }

  get markerRadius() {
    return Math.max(9, this.side * 0.42);
  }

  fit() {
    this.side = this.#fittedSide;
    this.x = this.#middle.x - (this.#size.cols * this.side) / 2;
    this.y = this.#middle.y - (this.#size.rows * this.side) / 2;
    this.#isFitted = true;
  }

  /** The nearest point of the board stays where it is. Zooming out to the whole board centres it. @param {number} factor @param {Point} about */
  zoom(factor, about = this.#middle) {
    const side = Math.min(this.side * factor, Math.max(LARGEST_SIDE, 2 * this.#fittedSide));
    if (side <= this.#fittedSide) return this.fit();
    const growth = side / this.side - 1;
    const fixed = { x: clamp(about.x, this.x, this.end.x), y: clamp(about.y, this.y, this.end.y) };
    this.x += (this.x - fixed.x) * growth;
    this.y += (this.y - fixed.y) * growth;
    this.side = side;
    this.#isFitted = false;
  }

  /** No edge of the board is pulled past the middle of the view, so it cannot be lost. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    if (this.#isFitted) return;
    const { end } = this;
    this.x += clamp(dx, Math.min(0, this.#middle.x - end.x), Math.max(0, this.#middle.x - this.x));
    this.y += clamp(dy, Math.min(0, this.#middle.y - end.y), Math.max(0, this.#middle.y - this.y));
  }

  /** Brings a square into view. @param {Square} square */
  reveal(square) {
    const [{ x, y }, half] = [this.centre(square), this.side / 2];
    const inside = {
      x: clamp(x, MARGIN.left + half, this.width - MARGIN.right - half),
      y: clamp(y, MARGIN.top + half, this.height - MARGIN.bottom - half),
    };
    this.pan(inside.x - x, inside.y - y);
  }

  /** @param {Square} square @returns {Point} */
  centre([row, col]) {
    return { x: this.x + (col + 0.5) * this.side, y: this.y + (row + 0.5) * this.side };
  }

  /** The square may be off the board. @param {Point} point @returns {Square} */
  squareUnder({ x, y }) {
    return [Math.floor((y - this.y) / this.side), Math.floor((x - this.x) / this.side)];
  }

  /** The nearest point that is on the canvas and clear of the axes, which hide what lies under them. @param {Point} point @returns {Point} */
  nearestShown({ x, y }) {
    return { x: clamp(x, MARGIN.left + HAIR, this.width), y: clamp(y, 0, this.height - MARGIN.bottom - HAIR) };
  }

  /** @param {Point} point */
  showsPoint(point) {
    return gap(point, this.nearestShown(point)) === 0;
  }

  /** Whether any of the square is in view. @param {Square} square */
  showsSquare(square) {
    return same(square, this.squareUnder(this.nearestShown(this.centre(square))));
  }

  /** The first and last rows and columns on the canvas. */
  get visible() {
    const [top, left] = this.squareUnder({ x: 0, y: 0 });
    const [bottom, right] = this.squareUnder({ x: this.width, y: this.height });
    const { rows, cols } = this.#size;
    return { top: Math.max(top, 0), left: Math.max(left, 0), bottom: Math.min(bottom, rows - 1), right: Math.min(right, cols - 1) };
  }
}
