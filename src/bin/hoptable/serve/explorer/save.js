// Saves the map as text, and the whole picture as PNG.
import { ask, outcome } from "./answers.js";
import { dismiss, note, report } from "./banner.js";
import { scene } from "./board.js";
import { canvas, element, newCanvas, onClick, penOf } from "./dom.js";
import { current } from "./editor.js";
import { drawPicture, font } from "./picture.js";
import { savedText } from "./saved.js";
import { clamp } from "./squares.js";
import { terrainOf } from "./state.js";
import { MARGIN, View } from "./view.js";

/** The pixels along a saved board, and the least and the most along one of its squares. */
const [PICTURE_SIDE, SMALLEST_SQUARE, LARGEST_SQUARE] = [3000, 3, 64];
/** About the pixels that a picture is viewed at. The path, the ends and the caption of a larger one grow with it. */
const VIEWED_SIDE = 900;
/** The caption's least width, its height, and where its parts lie. */
const CAPTION = { width: 480, height: 104, margin: 16, headline: 18, route: 48, scale: 80, rampWidth: 200, rampHeight: 12 };
/** The browser may still be reading a download's bytes well after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

/** @param {string} name @param {Blob} blob */
function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

function saveText() {
  const state = current();
  if (state.map?.bakedCosts?.terrain === "leaving") return report("this map was baked with a cost for each step, which text cannot hold: use Copy link");
  const [name, option] = terrainOf(state) ? ["costs.txt", "--costs"] : ["map.txt", "--map"];
  download(name, new Blob([savedText(state)], { type: "text/plain" }));
  note(`${name} reopens here as this position. On the command line, give it as ${option}, with the piece and any diagonal.`);
}

/** The answer and the scale of the colours, in the page's own words. @param {CanvasRenderingContext2D} pen @param {number} width */
function drawCaption(pen, width) {
  const { margin, rampWidth, rampHeight } = CAPTION;
  const [headline, route, farthest] = ["distance", "route", "farthest"].map((id) => element(id).textContent ?? "");
  const diagonal = current().map?.bakedCosts?.diagonal ?? current().diagonal;
  Object.assign(pen, { fillStyle: getComputedStyle(document.body).color, textBaseline: "middle", font: font(26) });
  pen.fillText(headline, margin, CAPTION.headline, width - 2 * margin);
  pen.font = font(15);
  pen.fillText(diagonal ? `${route}; diagonal ${diagonal}` : route, margin, CAPTION.route, width - 2 * margin);
  pen.fillText("0", margin, CAPTION.scale);
  pen.drawImage(canvas("ramp"), 2 * margin, CAPTION.scale - rampHeight / 2, rampWidth, rampHeight);
  pen.fillText(farthest, 2.5 * margin + rampWidth, CAPTION.scale);
}

/** The whole board, above its caption. */
function wholePicture() {
  const { rows, cols } = current();
  const side = clamp(Math.floor(PICTURE_SIDE / Math.max(rows, cols)), SMALLEST_SQUARE, LARGEST_SQUARE);
  const board = newCanvas(MARGIN.left + cols * side + MARGIN.right, MARGIN.top + rows * side + MARGIN.bottom);
  const boldness = Math.max(1, Math.max(board.width, board.height) / VIEWED_SIDE);
  const whole = new View();
  whole.place({ rows, cols }, board.width, board.height);
  drawPicture(penOf(board), { ...scene(), cursor: null }, whole, boldness);

  const image = newCanvas(Math.max(board.width, CAPTION.width * boldness), board.height + CAPTION.height * boldness);
  const pen = Object.assign(penOf(image), { fillStyle: scene().colours.card });
  pen.fillRect(0, 0, image.width, image.height);
  pen.drawImage(board, 0, 0);
  pen.setTransform(boldness, 0, 0, boldness, 0, board.height);
  drawCaption(pen, image.width / boldness);
  return image;
}

function askAgain() {
  dismiss();
  ask();
}

function savePicture() {
  const { isCurrent, answer } = outcome();
  if (!isCurrent) return report("the picture is not ready: save it when the answer has come");
  if (!answer) return report("there is no picture to save, since the service gave no answer for this board", askAgain);
  wholePicture().toBlob((blob) => (blob ? download("map.png", blob) : report("the browser could not make the picture")));
}

export function watchSaves() {
  onClick("save-text", saveText);
  onClick("save-picture", savePicture);
}
