// The answer, and that nothing stale stands in for it.
import assert from "node:assert/strict";
import { YARD, reloadYard, scenario, settled } from "./harness.js";
import { CHESSBOARD, CORRIDOR, at, choose, click, drawnTexts, drawnWalls, enter, holds, shows } from "./page.js";

scenario("a position gives its distance, path, method and heat map", CHESSBOARD, async (page) => {
  await shows(page, "#distance", /^6 moves$/);
  await shows(page, "#method", /^table$/);
  await shows(page, "#path", /^a1( → [a-h]\d){5} → h8$/);
  const colour = await page.locator("#board").evaluate(async (canvas, [x, y]) => {
    await new Promise(requestAnimationFrame);
    const box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
  }, await at(page, 0.42, 7.42));
  assert.deepEqual(colour, [0x44, 0x01, 0x54, 255], "the farthest square has the last colour of viridis");
});

scenario("the line under the board follows an edit", CORRIDOR, async (page) => {
  await page.mouse.move(...(await at(page, 2, 2)));
  await shows(page, "#square", /^c1 .*: 4 moves$/);
  await page.selectOption("#pieces", "king");
  await shows(page, "#square", /^c1 .*: 2 moves$/);
  await page.press("#board", "w");
  await shows(page, "#square", /^c1 .*: wall$/);
});

scenario("a stalled service shows as waiting, with no old answer", CHESSBOARD, async (page) => {
  let resume;
  const stall = new Promise((resolve) => (resume = resolve));
  await page.route("**/v1/path", (route) => stall.then(() => route.continue()));
  await page.mouse.move(...(await at(page, 0, 7)));
  await page.selectOption("#pieces", "king");
  await shows(page, "#distance", /^Waiting/);
  await shows(page, "#path", /^…$/);
  await shows(page, "#square", /: open$/);
  assert.deepEqual((await drawnTexts(page)).filter(({ radius }) => radius).map(({ text }) => text), ["S", "T"]);
  resume();
  await shows(page, "#distance", /^7 moves$/);
});

scenario("a lost service is reported, and can be tried again", CHESSBOARD, async (page) => {
  await page.route("**/v1/*", (route) => route.abort());
  await page.selectOption("#pieces", "king");
  await shows(page, "#error", /cannot reach the service/);
  await shows(page, "#distance", /^No answer$/);
  await page.unrouteAll();
  await page.click("#retry");
  await shows(page, "#distance", /^7 moves$/);
});

scenario("a reloaded map brings its walls with its path", "#map=yard", async (page) => {
  await shows(page, "#distance", /^10 moves$/);
  await shows(page, "#method", /^table$/);
  assert.deepEqual(await drawnWalls(page), YARD.trim().split("\n"));
  await reloadYard("...\n.##\n...\n.##\n...\n");
  await enter(page, "#to", "b1");
  await shows(page, "#distance", /^5 moves$/);
  await shows(page, "#note", /reloaded the map yard/);
  assert.deepEqual(await drawnWalls(page), ["...", ".##", "...", ".##", "..."]);
});

scenario("a refused value does not stay in its field", CHESSBOARD, async (page) => {
  for (const [field, typed, message, kept] of [
    ["#rows", "5000", /1 to 1024/, "8"],
    ["#cols", "8x", /"8x" is not a size/, "8"],
    ["#to", "j9", /"j9" is not a square/, "h8"],
    ["#brush", "-2", /"-2" is not a cost/, "5"],
    ["#piece", "wizzard", /wizzard/, ""],
    ["#diagonal", "steep", /steep/, ""],
  ]) {
    await enter(page, field, typed);
    await shows(page, "#error", message);
    await holds(page, field, kept);
    await settled(page);
    await shows(page, "#distance", /^6 moves$/);
  }
  await holds(page, "#pieces", "knight");
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
});

scenario("a refused map does not stay in the list", CHESSBOARD, async (page) => {
  await page.route("**/v1/maps/*", (route) => route.fulfill({ status: 404, json: { error: "no map is named yard" } }));
  await page.selectOption("#maps", "yard");
  await shows(page, "#error", /no map is named yard/);
  await holds(page, "#maps", "");
  await shows(page, "#distance", /^6 moves$/);
});

scenario("a request that is never answered is given up", CHESSBOARD, async (page) => {
  await page.evaluate(() => {
    const { timeout } = AbortSignal;
    AbortSignal.timeout = () => {
      AbortSignal.timeout = timeout;
      return AbortSignal.timeout(0);
    };
  });
  await page.route("**/v1/path", () => {});
  await page.selectOption("#pieces", "king");
  await shows(page, "#error", /has not answered/);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.click("#retry");
  await shows(page, "#distance", /^7 moves$/);
});

scenario("a field's error outlasts the click that committed the field", CORRIDOR, async (page) => {
  await choose(page, "Wall");
  await page.fill("#rows", "4o");
  await click(page, 0, 1);
  await shows(page, "#distance", /^4 moves$/);
  await shows(page, "#error", /"4o" is not a size/);
  await click(page, 1, 1);
  await shows(page, "#error", /^$/);
});
