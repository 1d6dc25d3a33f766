// Shows costs as a texture over the heat map: stripes where a square costs more than 1, and dots where it costs less.
import { newCanvas, penOf } from "./dom.js";
import { PLAIN, isWallAt, terrainOf } from "./state.js";

/** @typedef {import("./state.js").State} State */

const TILE = 8;
/** A texture's opacity, for a cost near 1 and for the one that is farthest from 1. */
const [FAINTEST, STRONGEST] = [0.25, 0.6];

/** Both textures are light on dark, which shows on every shade. @param {(x: number, y: number) => string | undefined} colourAt */
function tile(colourAt) {
  const image = newCanvas(TILE, TILE);
  const pen = penOf(image);
  for (let y = 0; y < TILE; y++) {
    for (let x = 0; x < TILE; x++) Object.assign(pen, { fillStyle: colourAt(x, y) ?? "transparent" }).fillRect(x, y, 1, 1);
  }
  return image;
}
const STRIPES = tile((x, y) => ["#000", "#000", "#fff"][(x + y) % TILE]);
const DOTS = tile((x, y) => (x < 2 && y < 2 ? "#fff" : x < 3 && y < 3 ? "#000" : undefined));

/** One pixel a square, more opaque as its `weight` grows; null if no square has one above 0. @param {State} state @param {Uint32Array} costs @param {(cost: number) => number} weight */
function mask(state, costs, weight) {
  const weights = new Float32Array(costs.length).map((_, index) => (costs[index] === PLAIN || isWallAt(state, index) ? 0 : weight(costs[index])));
  const most = weights.reduce((most, weight) => Math.max(most, weight), 0);
  if (!most) return null;
  const pixels = new ImageData(state.cols, state.rows);
  const bytes = pixels.data;
  weights.forEach((weight, index) => {
    if (weight > 0) bytes[4 * index + 3] = 255 * (FAINTEST + ((STRONGEST - FAINTEST) * weight) / most);
  });
  const image = newCanvas(state.cols, state.rows);
  penOf(image).putImageData(pixels, 0, 0);
  return image;
}

/** @type {{inputs: unknown[], layers: {mask: HTMLCanvasElement | null, tile: HTMLCanvasElement}[]} | null} */
let cached = null;
const scratch = newCanvas(1, 1);

/** @param {CanvasRenderingContext2D} pen @param {State} state @param {import("./view.js").View} view */
export function drawTerrain(pen, state, view) {
  const costs = terrainOf(state);
  if (!costs) return;
  const inputs = [costs, state.walls, state.map];
  if (!cached?.inputs.every((input, index) => input === inputs[index])) {
    const dear = { mask: mask(state, costs, (cost) => Math.log(cost / PLAIN)), tile: STRIPES };
    const cheap = { mask: mask(state, costs, (cost) => Math.log(PLAIN / cost)), tile: DOTS };
    cached = { inputs, layers: [dear, cheap] };
  }
  for (const { mask, tile } of cached.layers) {
    if (!mask) continue;
    const stencil = penOf(Object.assign(scratch, { width: pen.canvas.width, height: pen.canvas.height }));
    stencil.setTransform(pen.getTransform());
    stencil.imageSmoothingEnabled = pen.imageSmoothingEnabled;
    stencil.drawImage(mask, view.x, view.y, state.cols * view.side, state.rows * view.side);
    stencil.globalCompositeOperation = "source-in";
    stencil.fillStyle = /** @type {CanvasPattern} */ (stencil.createPattern(tile, "repeat"));
    stencil.fillRect(0, 0, view.width, view.height);
    pen.drawImage(scratch, 0, 0, view.width, view.height);
  }
}
