// The heat map, as an image of one pixel a square, so that a pan or a zoom costs one scaled copy.
import { newCanvas, penOf } from "./dom.js";
import { isWallAt } from "./state.js";

/** @typedef {import("./picture.js").Scene} Scene */

/** @param {string} hex Of six digits. */
const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
/** @param {number[]} from @param {number[]} to @param {number} share */
const mix = (from, to, share) => from.map((value, channel) => Math.round(value + (to[channel] - value) * share));

/** Viridis, bright end first: the start glows. */
const STOPS = ["#fde725", "#b5de2b", "#6ece58", "#35b779", "#1f9e89", "#26828e", "#31688e", "#3e4989", "#482878", "#440154"].map(rgb);
const RAMP = Array.from({ length: 256 }, (_, shade) => {
  const at = (shade / 255) * (STOPS.length - 1);
  const low = Math.min(Math.floor(at), STOPS.length - 2);
  return mix(STOPS[low], STOPS[low + 1], at - low);
});
/** How far the colours of an outdated answer fade. */
const FADE = 0.8;

/** From 0 to 255. @param {number} length @param {number} farthest */
export const shade = (length, farthest) => Math.round((255 * length) / (farthest || 1));

/** @param {HTMLCanvasElement} canvas */
export function drawRamp(canvas) {
  penOf(canvas).putImageData(new ImageData(new Uint8ClampedArray(RAMP.flatMap((colour) => [...colour, 255])), RAMP.length), 0, 0);
}

/** @type {{inputs: unknown[], image: HTMLCanvasElement} | null} */
let cached = null;

/** @param {Scene} scene */
export function heatImage(scene) {
  const { state, answer, isFaded, colours } = scene;
  const inputs = [state.walls, state.map, answer?.field, isFaded, colours.wall];
  if (!cached?.inputs.every((input, index) => input === inputs[index])) cached = { inputs, image: paint(scene) };
  return cached.image;
}

/** @param {Scene} scene */
function paint({ state, answer, isFaded, colours }) {
  const { rows, cols } = state;
  const [wall, empty] = [rgb(colours.wall), rgb(colours.empty)];
  const ramp = isFaded ? RAMP.map((colour) => mix(colour, empty, FADE)) : RAMP;
  const pixels = new ImageData(cols, rows);
  const bytes = pixels.data.fill(255);
  for (let row = 0, index = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, index++) {
      const length = answer?.field[row][col] ?? null;
      const colour = isWallAt(state, index) ? wall : !answer || length === null ? empty : ramp[shade(length, answer.farthest)];
      for (let channel = 0; channel < 3; channel++) bytes[4 * index + channel] = colour[channel];
    }
  }
  const image = newCanvas(cols, rows);
  penOf(image).putImageData(pixels, 0, 0);
  return image;
}
