// What a user does on the page, and what they see there.
import assert from "node:assert/strict";
import { eventually, load } from "./harness.js";

export const CHESSBOARD = "#piece=knight&board=8&from=a1&to=h8";
export const CORRIDOR = "#piece=wazir&board=3&from=0,0&to=0,2";

export const shows = (page, selector, pattern) => eventually(async () => assert.match(await page.textContent(selector), pattern));
export const holds = (page, selector, value) => eventually(async () => assert.equal(await page.inputValue(selector), value));
export const choose = (page, tool) => page.getByRole("radio", { name: tool }).check();

export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

/** The page position of a square's middle. */
export const at = (page, row, col) =>
  page.evaluate(async (square) => {
    const { board, view } = await import("/explorer/board.js");
    const [{ x, y }, box] = [view.centre(square), board.getBoundingClientRect()];
    return [box.x + x, box.y + y];
  }, [row, col]);

export const click = async (page, row, col) => page.mouse.click(...(await at(page, row, col)));

export async function drag(page, from, ...through) {
  await page.mouse.move(...from);
  await page.mouse.down();
  for (const point of through) await page.mouse.move(...point);
  await page.mouse.up();
}

/** On `CORRIDOR`, paints a wall that makes the way 6 moves long. */
export async function paintWall(page) {
  await choose(page, "Wall");
  await drag(page, await at(page, 0, 1), await at(page, 1, 1));
  await shows(page, "#distance", /^6 moves$/);
}

export async function copyLink(page) {
  await page.click("#share");
  await shows(page, "#share", /Copied/);
  return page.evaluate(() => navigator.clipboard.readText());
}

export const followCopiedLink = async (page) => load(page, await copyLink(page));

/** The board as drawn, with `#` where a square has the walls' colour. It looks near a corner, clear of discs. */
export const drawnWalls = (page) =>
  page.evaluate(async () => {
    const { board, view, scene } = await import("/explorer/board.js");
    await new Promise(requestAnimationFrame);
    const { state, colours } = scene();
    const sign = (row, col) => {
      const { x, y } = view.centre([row + 0.4, col + 0.4]);
      const pixel = board.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3);
      return colours.wall === `#${Array.from(pixel, (byte) => byte.toString(16).padStart(2, "0")).join("")}` ? "#" : ".";
    };
    return Array.from({ length: state.rows }, (_, row) => Array.from({ length: state.cols }, (_, col) => sign(row, col)).join(""));
  });

/** Each text of one drawing of the board: its page position, its ink's size, and the radius of any disc under it. */
export const drawnTexts = (page) =>
  page.evaluate(async () => {
    const { board, redraw } = await import("/explorer/board.js");
    const [pen, box, texts] = [board.getContext("2d"), board.getBoundingClientRect(), []];
    const { arc, fillText } = pen;
    let radius = null;
    pen.arc = (...args) => {
      radius = args[2];
      arc.apply(pen, args);
    };
    pen.fillText = (text, x, y, ...rest) => {
      const { width, actualBoundingBoxAscent, actualBoundingBoxDescent } = pen.measureText(text);
      texts.push({ text, x: box.x + x, y: box.y + y, width, height: actualBoundingBoxAscent + actualBoundingBoxDescent, radius });
      radius = null;
      fillText.call(pen, text, x, y, ...rest);
    };
    redraw();
    await new Promise(requestAnimationFrame);
    delete pen.arc;
    delete pen.fillText;
    return texts;
  });
