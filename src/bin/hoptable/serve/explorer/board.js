// Draws the board, and turns pointers into pans, zooms and edits.
import { clamp, isWall, onBoard, same } from "./state.js";

/** @typedef {import("./state.js").Square} Square */
/** @typedef {import("./state.js").State} State */
/** @typedef {{x: number, y: number}} Point */

/** @param {string} hex */
const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.length === 4 ? hex[(at + 1) / 2].repeat(2) : hex.slice(at, at + 2), 16));
/** Viridis, bright end first: the start glows. */
const STOPS = ["#fde725", "#b5de2b", "#6ece58", "#35b779", "#1f9e89", "#26828e", "#31688e", "#3e4989", "#482878", "#440154"].map(rgb);
const RAMP = Array.from({ length: 256 }, (_, shade) => {
  const at = (shade / 255) * (STOPS.length - 1);
  const low = Math.min(Math.floor(at), STOPS.length - 2);
  return STOPS[low].map((value, i) => Math.round(value + (STOPS[low + 1][i] - value) * (at - low)));
});
const INK = "#17151f";
const MARGIN = 10;
/** @param {HTMLCanvasElement} canvas */
const context = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {HTMLCanvasElement} canvas */
export function drawLegend(canvas) {
  context(canvas).putImageData(new ImageData(new Uint8ClampedArray(RAMP.flatMap((c) => [...c, 255])), 256), 0, 0);
}

export class Board {
  /** @type {import("./api.js").Answer | null} */
  answer = null;
  /** @type {Square | null} */
  cursor = null;
  farthest = 0;
  /** One pixel a square, so that a pan or a zoom costs one scaled copy. */
  #heat = document.createElement("canvas");
  #heatIsStale = true;
  #frame = 0;
  /** The board's top left corner and a square's side, in CSS pixels. */
  #view = { x: 0, y: 0, side: 1 };

  /** @param {HTMLCanvasElement} canvas @param {State} state */
  constructor(canvas, state) {
    this.canvas = canvas;
    this.state = state;
    new ResizeObserver(() => this.fit()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
  }

  /** @param {import("./api.js").Answer | null} answer */
  show(answer) {
    this.answer = answer;
    this.farthest = 0;
    for (const row of answer?.field ?? []) for (const moves of row) this.farthest = Math.max(this.farthest, moves ?? 0);
    this.repaint();
  }

  /** Call after the walls change. */
  repaint() {
    this.#heatIsStale = true;
    this.redraw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  get #fittedSide() {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min((clientWidth - 2 * MARGIN) / this.state.cols, (clientHeight - 2 * MARGIN) / this.state.rows);
  }

  fit() {
    this.#view.side = this.#fittedSide;
    this.pan(0, 0);
  }

  /** Keeps the board in view, centred along an axis on which it fits. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const view = this.#view;
    /** @type {(at: number, spare: number) => number} */
    const held = (at, spare) => (spare >= 0 ? spare / 2 : clamp(at, spare - MARGIN, MARGIN));
    view.x = held(view.x + dx, this.canvas.clientWidth - this.state.cols * view.side);
    view.y = held(view.y + dy, this.canvas.clientHeight - this.state.rows * view.side);
    this.redraw();
  }

  /** @param {number} factor @param {Point} about */
  zoom(factor, about = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const view = this.#view;
    const side = clamp(view.side * factor, this.#fittedSide, Math.max(this.#fittedSide, 120));
    const growth = side / view.side - 1;
    view.side = side;
    this.pan((view.x - about.x) * growth, (view.y - about.y) * growth);
  }

  /** Puts the cursor on a square and brings it into view. @param {Square} square */
  reveal(square) {
    this.cursor = square;
    const { x, y } = this.centre(square);
    const edge = this.#view.side / 2 + MARGIN;
    this.pan(clamp(x, edge, this.canvas.clientWidth - edge) - x, clamp(y, edge, this.canvas.clientHeight - edge) - y);
  }

  /** @param {Square} square @returns {Point} */
  centre([row, col]) {
    const { x, y, side } = this.#view;
    return { x: x + (col + 0.5) * side, y: y + (row + 0.5) * side };
  }

  /** The square may be off the board. @param {Point} point @returns {Square} */
  squareUnder(point) {
    const { x, y, side } = this.#view;
    return [Math.floor((point.y - y) / side), Math.floor((point.x - x) / side)];
  }

  get #markerRadius() {
    return Math.max(9, this.#view.side * 0.42);
  }

  /** The tool that moves the marker under a point. @param {Point} point */
  markerUnder(point) {
    /** @param {Square} square */
    const hit = (square) => gap(point, this.centre(square)) <= this.#markerRadius;
    return hit(this.state.to) ? "target" : hit(this.state.from) ? "start" : null;
  }

  /** @param {number} moves */
  #shade(moves) {
    return Math.round((255 * moves) / (this.farthest || 1));
  }

  #paintHeat() {
    const { rows, cols } = this.state;
    const style = getComputedStyle(this.canvas);
    const [wall, empty] = ["--wall", "--empty"].map((name) => rgb(style.getPropertyValue(name).trim()));
    const image = new ImageData(cols, rows);
    const pixels = image.data.fill(255);
    for (let row = 0, at = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++, at += 4) {
        const moves = this.answer?.field[row][col] ?? null;
        const colour = isWall(this.state, [row, col]) ? wall : moves === null ? empty : RAMP[this.#shade(moves)];
        for (let channel = 0; channel < 3; channel++) pixels[at + channel] = colour[channel];
      }
    }
    Object.assign(this.#heat, { width: cols, height: rows });
    context(this.#heat).putImageData(image, 0, 0);
    this.#heatIsStale = false;
  }

  #draw() {
    if (this.#heatIsStale) this.#paintHeat();
    const { canvas, state } = this;
    const { x, y, side } = this.#view;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const pen = context(canvas);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.imageSmoothingEnabled = side * devicePixelRatio < 1;
    pen.drawImage(this.#heat, x, y, state.cols * side, state.rows * side);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineJoin = pen.lineCap = "round";
    if (side >= 9) this.#drawGrid(pen);
    // Three digits fit in a square at this size; longer numbers shrink.
    const fontSize = side * Math.min(0.42, 1.1 / String(this.farthest).length);
    const numbered = fontSize >= 8;
    pen.font = `600 ${fontSize}px system-ui, sans-serif`;
    if (numbered) this.#drawNumbers(pen);
    this.#drawPath(pen, numbered);
    pen.font = `700 ${this.#markerRadius * 1.15}px system-ui, sans-serif`;
    disc(pen, this.centre(state.from), this.#markerRadius, INK, "#fff", "S");
    disc(pen, this.centre(state.to), this.#markerRadius, "#e11d5e", "#fff", "T");
    if (this.cursor) {
      const at = this.centre(this.cursor);
      const size = Math.max(side, 8);
      pen.beginPath();
      pen.rect(at.x - size / 2, at.y - size / 2, size, size);
      outline(pen, 2);
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawGrid(pen) {
    const { x, y, side } = this.#view;
    const { rows, cols } = this.state;
    pen.fillStyle = "#0002";
    for (let row = 1; row < rows; row++) pen.fillRect(x, y + row * side - 0.5, cols * side, 1);
    for (let col = 1; col < cols; col++) pen.fillRect(x + col * side - 0.5, y, 1, rows * side);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawNumbers(pen) {
    const [top, left] = this.squareUnder({ x: 0, y: 0 });
    const [bottom, right] = this.squareUnder({ x: this.canvas.clientWidth, y: this.canvas.clientHeight });
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) {
        const moves = this.answer?.field[row]?.[col] ?? null;
        if (moves === null || isWall(this.state, [row, col])) continue;
        const { x, y } = this.centre([row, col]);
        pen.fillStyle = this.#shade(moves) < 130 ? "#000b" : "#fffd";
        pen.fillText(String(moves), x, y);
      }
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {boolean} numbered */
  #drawPath(pen, numbered) {
    const { side } = this.#view;
    const points = (this.answer?.path ?? []).map((square) => this.centre(square));
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    outline(pen, clamp(side * 0.12, 1.5, 5));
    if (side < 9) return;
    points.forEach((point, moves) => {
      if (point.x < -side || point.y < -side || point.x > this.canvas.width + side || point.y > this.canvas.height + side) return;
      disc(pen, point, side * (numbered ? 0.36 : 0.22), "#fff", INK, numbered ? String(moves) : "");
    });
  }
}

/** @param {Point} a @param {Point} b */
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Strokes in white on dark, which shows on every shade. @param {CanvasRenderingContext2D} pen @param {number} width */
function outline(pen, width) {
  Object.assign(pen, { strokeStyle: "#17151fb0", lineWidth: width + 2 }).stroke();
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: width }).stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Point} at @param {number} radius
 * @param {string} fill @param {string} ink @param {string} label
 */
function disc(pen, { x, y }, radius, fill, ink, label) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill }).fill();
  Object.assign(pen, { strokeStyle: ink, lineWidth: clamp(radius / 8, 1, 2) }).stroke();
  Object.assign(pen, { fillStyle: ink }).fillText(label, x, y + radius * 0.06);
}

/**
 * A click uses the tool. A drag paints with the wall tools, moves a marker that it starts on,
 * and otherwise pans. Two fingers pinch and pan.
 * @param {Board} board
 * @param {{tool(): string, use(tool: string, squares: Square[]): void, hover(square: Square | null): void}} page
 */
export function watchPointers(board, page) {
  const { canvas } = board;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{tool: string | null, start: Point, moved: boolean}} A drag without a tool pans. */
  let drag = { tool: null, start: { x: 0, y: 0 }, moved: false };
  /** @param {MouseEvent} event */
  const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  /** @param {string | null} tool */
  const paints = (tool) => tool === "wall" || tool === "erase";

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const start = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, start);
    const pans = pointers.size > 1 || event.button === 1 || event.shiftKey;
    const tool = paints(page.tool()) ? page.tool() : board.markerUnder(start);
    drag = { tool: pans ? null : tool, start, moved: pans };
  });
  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    const square = board.squareUnder(point);
    const before = pointers.get(event.pointerId);
    page.hover(onBoard(board.state, square) ? square : null);
    if (!before || (!drag.moved && gap(point, drag.start) < 5)) return;
    drag.moved = true;
    pointers.set(event.pointerId, point);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) board.zoom((gap(point, other) || 1) / (gap(before, other) || 1), other);
    if (!drag.tool) return board.pan((point.x - before.x) / pointers.size, (point.y - before.y) / pointers.size);
    const previous = board.squareUnder(before);
    if (paints(drag.tool)) page.use(drag.tool, line(previous, square));
    else if (!same(previous, square) && onBoard(board.state, square) && !isWall(board.state, square)) page.use(drag.tool, [square]);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !drag.moved) page.use(page.tool(), [board.squareUnder(drag.start)]);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => page.hover(null));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a trackpad arrives as small steps with Ctrl held.
    const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
    board.zoom(Math.exp(-event.deltaY * rate), pointOf(event));
  }, { passive: false });
}

/** The squares from `a` to `b`, so that a fast stroke leaves no holes. @param {Square} a @param {Square} b @returns {Square[]} */
function line(a, b) {
  const steps = Math.max(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1]), 1);
  /** @type {(axis: number, step: number) => number} */
  const along = (axis, step) => Math.round(a[axis] + ((b[axis] - a[axis]) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [along(0, step), along(1, step)]);
}
