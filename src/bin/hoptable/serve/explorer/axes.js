// The names of the rows and columns. They follow the board's edge, or the canvas's when the board runs past it.
import { colName, hasChessNames, rowName } from "./squares.js";
import { MARGIN } from "./view.js";

const FONT = "11px system-ui, sans-serif";
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
/** The least pixels from one label to the next. */
const SPACING = { row: 14, letter: 11, digit: 7, padding: 8 };

/** @param {CanvasRenderingContext2D} pen @param {import("./picture.js").Scene} scene @param {import("./view.js").View} view */
export function drawAxes(pen, { state, colours }, view) {
  const { top, left, bottom, right } = view.visible;
  const edge = { x: Math.max(view.x, MARGIN.left), y: Math.min(view.end.y, view.height - MARGIN.bottom) };
  pen.fillStyle = colours.card;
  // A pixel over, since the canvas is the view rounded to whole pixels.
  if (view.x < edge.x - 1) pen.fillRect(0, 0, edge.x, view.height + 1);
  if (view.end.y > edge.y + 1) pen.fillRect(0, edge.y, view.width + 1, MARGIN.bottom + 1);

  /** @param {number} spacing */
  const stepFor = (spacing) => STEPS.find((step) => step * view.side >= spacing) ?? Infinity;
  Object.assign(pen, { fillStyle: colours.soft, font: FONT, textAlign: "right" });
  const rowStep = stepFor(SPACING.row);
  for (let row = top; row <= bottom; row++) {
    const [name, { y }] = [rowName(state, row), view.centre([row, 0])];
    if (+name % rowStep === 0 && y > 5 && y < edge.y) pen.fillText(name, edge.x - 9, y);
  }
  pen.textAlign = "center";
  const colStep = stepFor(hasChessNames(state) ? SPACING.letter : SPACING.digit * String(right).length + SPACING.padding);
  for (let col = left; col <= right; col++) {
    const { x } = view.centre([0, col]);
    if (col % colStep === 0 && x > edge.x && x < view.width - MARGIN.right) pen.fillText(colName(state, col), x, edge.y + 15);
  }
}
