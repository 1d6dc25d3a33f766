// Squares: their places on a board, and their names.

/** @typedef {[number, number]} Square Row and column, from the top left. */
/** @typedef {{rows: number, cols: number}} Size */

const FILES = "abcdefghijklmnopqrstuvwxyz";

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
/** @param {Square} a @param {Square} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @param {Size} a @param {Size} b */
export const sameSize = (a, b) => a.rows === b.rows && a.cols === b.cols;
/** @param {Size} size @param {number} index @returns {Square} */
export const squareAt = ({ cols }, index) => [Math.floor(index / cols), index % cols];
/** @param {Size} size @param {Square} square */
export const indexOf = ({ cols }, [row, col]) => row * cols + col;
/** @param {Size} size @param {Square} square @returns {Square} */
export const nearest = ({ rows, cols }, [row, col]) => [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
/** @param {Size} size @param {Square} square */
export const onBoard = ({ rows, cols }, [row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;

/** The squares from `a` to `b`, with no holes. @param {Square} a @param {Square} b @returns {Square[]} */
export function line(a, b) {
  const steps = Math.max(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1]), 1);
  /** @type {(axis: number, step: number) => number} */
  const along = (axis, step) => Math.round(a[axis] + ((b[axis] - a[axis]) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [along(0, step), along(1, step)]);
}

/** As on the command line, a1 is the bottom left of a board that has a letter for each column. @param {Size} size */
export const hasChessNames = ({ cols }) => cols <= FILES.length;
/** @param {Size} size @param {number} row */
export const rowName = (size, row) => String(hasChessNames(size) ? size.rows - row : row);
/** @param {Size} size @param {number} col */
export const colName = (size, col) => (hasChessNames(size) ? FILES[col] : String(col));
/** @param {Size} size @param {Square} square */
export const squareName = (size, [row, col]) => (hasChessNames(size) ? colName(size, col) + rowName(size, row) : `${row},${col}`);

/** Reads a list as the service does: `b3,c2`, `1,2 2,1` or `[(1, 2), (2, 1)]`. @param {Size} size @param {string} text */
export function parseSquares(size, text) {
  const words = text.match(/\d+\s*,\s*\d+(?![^\s,;()[\]])|[^\s,;()[\]]+/g) ?? [];
  return words.map((word) => parseSquare(size, word));
}

/** Reads `a1` or `ROW,COL`, which may be in brackets. @param {Size} size @param {string} text @returns {Square} */
export function parseSquare(size, text) {
  const { rows, cols } = size;
  const bare = text.trim().replace(/^\[(.*)\]$|^\((.*)\)$/, "$1$2");
  const numbered = /^\s*(\d+)(?:\s*,\s*|\s+)(\d+)\s*$/.exec(bare);
  const lettered = hasChessNames(size) && /^\s*([a-z])(\d+)\s*$/.exec(bare.toLowerCase());
  /** @type {Square | null} */
  const square = numbered ? [+numbered[1], +numbered[2]] : lettered ? [rows - +lettered[2], FILES.indexOf(lettered[1])] : null;
  if (square && onBoard(size, square)) return square;
  const names = hasChessNames(size) ? `a1 to ${squareName(size, [0, cols - 1])}, or ` : "";
  throw new Error(`"${text}" is not a square of the ${rows}x${cols} board: write ${names}ROW,COL from 0,0 to ${rows - 1},${cols - 1}`);
}
