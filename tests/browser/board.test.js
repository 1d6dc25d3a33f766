// The board: its axes, its ends, its view and its numbers.
import assert from "node:assert/strict";
import { eventually, scenario } from "./harness.js";
import { CHESSBOARD, CORRIDOR, at, choose, click, drag, drawnTexts, enter, holds, shows } from "./page.js";

/** The texts left of the board from the top, and those under it from the left. */
async function axes(page, rows) {
  const [[left, bottom], texts] = [await at(page, rows - 0.5, -0.5), await drawnTexts(page)];
  const along = (axis, labels) => labels.sort((a, b) => a[axis] - b[axis]).map(({ text }) => text).join(" ");
  return [along("y", texts.filter(({ x }) => x < left)), along("x", texts.filter(({ y }) => y > bottom))];
}

scenario("Chessboard opens a1 to h8, and only a wide board has numbered axes", "", async (page) => {
  await shows(page, "#distance", /^\d+ moves$/);
  await page.getByRole("button", { name: "Chessboard" }).click();
  await shows(page, "#live", /^6 moves: knight from a1 to h8/);
  assert.deepEqual(await axes(page, 8), ["8 7 6 5 4 3 2 1", "a b c d e f g h"]);
  await enter(page, "#cols", "27");
  await shows(page, "#route", /from 7,0 to 0,7$/);
  assert.deepEqual(await axes(page, 8), ["0 1 2 3 4 5 6 7", [...Array(27).keys()].join(" ")]);
});

scenario("ends and pieces can be typed", CHESSBOARD, async (page) => {
  await enter(page, "#from", "B1");
  await enter(page, "#to", "5,2");
  await shows(page, "#live", /^1 move: knight from b1 to c3/);
  await holds(page, "#to", "c3");
  await enter(page, "#piece", "W");
  await shows(page, "#distance", /^3 moves$/);
});

scenario("a click places the target, and a drag past the edge leaves an end on it", CHESSBOARD, async (page) => {
  await click(page, 6, 2);
  await shows(page, "#live", /^1 move: knight from a1 to c2/);
  await drag(page, await at(page, 6, 2), await at(page, 3, 12));
  await shows(page, "#route", /from a1 to h5$/);
  await drag(page, await at(page, 7, 0), await at(page, -1.2, 3));
  await shows(page, "#route", /from d8 to h5$/);
});

scenario("dragging S never moves T, even when their discs overlap", "#piece=king&board=200&from=50,50&to=50,53", async (page) => {
  await click(page, 50, 50);
  await drag(page, await at(page, 50, 50), await at(page, 50, 53), await at(page, 120, 90));
  await shows(page, "#route", /from 120,90 to 50,53$/);
});

scenario("a fast stroke paints an unbroken wall, and Erase opens it", CORRIDOR, async (page) => {
  await choose(page, "Wall");
  await drag(page, await at(page, 0, 1), await at(page, 2, 1));
  await shows(page, "#distance", /^Unreachable$/);
  await choose(page, "Erase");
  await click(page, 2, 1);
  await shows(page, "#live", /^6 moves.*live search/);
});

scenario("the keyboard moves, edits and hears each square", CORRIDOR, async (page) => {
  await page.press("#board", "ArrowRight");
  await shows(page, "#live", /^b3 \(row 0, column 1\): 1 move$/);
  await page.keyboard.press("w");
  await shows(page, "#live", /^4 moves/);
  for (const key of ["Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#live", /^3 moves: wazir from a3 to b1/);
});

scenario("the wheel zooms on the square under the pointer, and a resize keeps the zoom", "#piece=wazir&board=500", async (page) => {
  const side = async () => Math.round((await at(page, 0, 100))[0] - (await at(page, 0, 0))[0]) / 100;
  await page.mouse.move(...(await at(page, 60, 430)).map(Math.round));
  await shows(page, "#square", /^Row \d+, column \d+/);
  const [pointed, fitted] = [await page.textContent("#square"), await side()];
  for (let notch = 0; notch < 8; notch++) await page.mouse.wheel(0, -200);
  await eventually(async () => assert.ok((await side()) > 24 * fitted));
  assert.equal(await page.textContent("#square"), pointed);

  const fromMiddle = async () => {
    const [[x, y], box] = [await at(page, 60, 430), await page.locator("#board").boundingBox()];
    return [x - box.x - box.width / 2, y - box.y - box.height / 2, await side()].map((length) => length.toFixed(1));
  };
  const before = await fromMiddle();
  await page.setViewportSize({ width: 1100, height: 640 });
  await eventually(async () => assert.deepEqual(await fromMiddle(), before));
});

scenario("three-digit numbers fit their discs", "#piece=wazir&board=3x130&from=1,0&to=1,129", async (page) => {
  await page.mouse.move(...(await at(page, 1, 120)));
  await page.mouse.wheel(0, -1000);
  const discs = await eventually(async () => {
    const discs = (await drawnTexts(page)).filter(({ text, radius }) => radius && /^\d{3}$/.test(text));
    assert.ok(discs.length > 5);
    return discs;
  });
  for (const { text, width, height, radius } of discs) assert.ok(Math.hypot(width, height) < 2 * radius, text);
});
