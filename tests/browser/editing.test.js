// Editing does what was meant and no more: by pointer, by link and in the fields.
import assert from "node:assert/strict";
import { eventually, load, scenario, settled } from "./harness.js";
import { CHESSBOARD, CORRIDOR, at, choose, click, copyLink, drag, drawnWalls, enter, holds, paintWall, shows } from "./page.js";

const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const LARGE = "#piece=wazir&board=100&from=50,50&to=20,80";

const isUnedited = async (page) => assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");

async function zoomIn(page) {
  for (let step = 0; step < 5; step++) await page.click("#zoom-in");
  return page.locator("#board").boundingBox();
}

/** Each step lists where the fingers are. They all lift at the end. */
async function touch(page, ...steps) {
  const session = await page.context().newCDPSession(page);
  let fingers = 0;
  for (const points of [...steps, []]) {
    const type = points.length > fingers ? "touchStart" : points.length ? "touchMove" : "touchEnd";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ id, x, y })) });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    fingers = points.length;
  }
  await settled(page);
}

scenario("nothing under an axis label is edited or read", LARGE, async (page) => {
  const { x, y, height } = await zoomIn(page);
  for (const tool of ["Target", "Wall"]) {
    await choose(page, tool);
    await page.mouse.click(x + 25, y + 100);
    await page.mouse.click(x + 200, y + height - 10);
    await shows(page, "#square", /^Pick a square/);
  }
  await drag(page, [x + 36, y + 50], [x + 36, y + 200]);
  await isUnedited(page);
  await page.mouse.click(x + 42, y + 100);
  await shows(page, "#square", /wall$/);
});

scenario("a pinch whose first finger slides edits nothing, and keeps the redo", CHESSBOARD, async (page) => {
  await enter(page, "#to", "d5");
  await enter(page, "#to", "e5");
  await page.click("#undo");
  for (const [tool, square] of [["Wall", [5, 3]], ["Target", [3, 3]]]) {
    await choose(page, tool);
    const [x, y] = await at(page, ...square);
    await touch(page, [[x, y]], [[x - 30, y]], [[x - 30, y], [x + 40, y]], [[x - 50, y], [x + 70, y]]);
    assert.notDeepEqual(await at(page, ...square), [x, y]);
    await page.click("#fit");
    await holds(page, "#to", "d5");
    assert.deepEqual(await drawnWalls(page), Array(8).fill("........"));
  }
  await page.click("#redo");
  await holds(page, "#to", "e5");
  await choose(page, "Wall");
  await touch(page, [await at(page, 5, 2)], [await at(page, 5, 4)]);
  assert.equal((await drawnWalls(page))[5], "..###...");
}, PHONE);

scenario("a finger grabs an end from beside its disc, and a tap there still places the target", LARGE, async (page) => {
  const beside = async (row, col) => at(page, row, col).then(([x, y]) => [x + 20, y]);
  await touch(page, [await beside(50, 50)], [await at(page, 80, 20)]);
  await touch(page, [await beside(20, 80)], [await at(page, 10, 10)]);
  await shows(page, "#route", /from 80,20 to 10,10$/);
  await touch(page, [await beside(80, 20)]);
  await shows(page, "#route", /from 80,20 to 80,2\d$/);
}, PHONE);

scenario("a link takes the service's walls and costs", `${CHESSBOARD}&blocked=b3,c2`, async (page) => {
  await shows(page, "#distance", /^Unreachable$/);
  await load(page, await copyLink(page));
  await shows(page, "#distance", /^Unreachable$/);
  await load(page, new URL("/?from=a1&to=h8&blocked=b3,c2", page.url()).href);
  await shows(page, "#distance", /^Unreachable$/);
  for (const [hash, distance] of [
    [`${CORRIDOR}&blocked=0,1+1,1`, /^6 moves$/],
    [`${CORRIDOR}&blocked=b3`, /^4 moves$/],
    [`${CORRIDOR}&blocked=[(0, 1), (1, 1)]&blocked=b1`, /^Unreachable$/],
    ["#piece=wazir&from=[0,0]&to=0,2&costs=[[1,0,1],[1,2.5,1]]", /^Cost 5.5$/],
    ["#piece=wazir&costs=[[1,2,3]]", /^Cost 5$/],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await shows(page, "#distance", distance);
  }
});

scenario("no part of a link is dropped in silence", CHESSBOARD, async (page) => {
  for (const [hash, message] of [
    ["#bloked=b3", /"bloked": it takes .*blocked/],
    ["#max_moves=2", /"max_moves"/],
    ["#to=a1&to=b2", /"to" more than once/],
    ["#blocked=b3,z9", /"z9" is not a square/],
    ["#to=h8&blocked=h8", /wall on h8/],
    ["#map=yard&board=8", /two sizes, 5x3 and 8x8/],
    ["#costs=[[1,2],[3]]", /rows of equal length/],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await shows(page, "#error", message);
  }
  await isUnedited(page);
});

scenario("Copy link leaves out a value that its own click committed and the service refuses", CHESSBOARD, async (page) => {
  let resume;
  const stall = new Promise((resolve) => (resume = resolve));
  await page.route("**/v1/path", (route) => stall.then(() => route.continue()));
  await page.fill("#piece", "wizzard");
  await page.click("#share");
  await shows(page, "#distance", /^Waiting/);
  resume();
  await shows(page, "#share", /Copied/);
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /piece=knight/);
  await shows(page, "#error", /wizzard/);
});

scenario("a refused position gives no link", "#piece=zzz", async (page) => {
  await page.click("#share");
  await shows(page, "#error", /^no link was copied: .*zzz/);
  await page.selectOption("#pieces", "king");
  assert.match(await copyLink(page), /piece=king/);
  await shows(page, "#error", /^$/);
});

scenario("a failed request's error goes when an answer comes", "#map=yard", async (page) => {
  await page.route("**/v1/path", (route) => route.abort());
  await enter(page, "#to", "b1");
  await shows(page, "#error", /cannot reach/);
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await shows(page, "#distance", /^9 moves$/);
  assert.equal(await page.isVisible("#banner"), false);
});

scenario("a refused value's error goes with the next good one, even if that changes nothing", CHESSBOARD, async (page) => {
  const mends = [() => enter(page, "#to", "h8"), () => enter(page, "#to", "0,7"), () => click(page, 0, 7), () => page.selectOption("#pieces", "king")];
  for (const mend of mends) {
    await enter(page, "#to", "j9");
    await shows(page, "#error", /j9/);
    await mend();
    await shows(page, "#error", /^$/);
  }
});

scenario("a typed end comes into view", LARGE, async (page) => {
  const box = await zoomIn(page);
  for (const [field, square] of [["#to", [99, 0]], ["#from", [0, 99]], ["#to", [99, 0]]]) {
    await enter(page, field, `${square}`);
    await eventually(async () => {
      const [x, y] = await at(page, ...square);
      assert.ok(x > box.x + 38 && x < box.x + box.width && y > box.y && y < box.y + box.height - 24, field);
    });
  }
});

scenario("a resized chessboard keeps each square under its name", CORRIDOR, async (page) => {
  await paintWall(page);
  await choose(page, "Cost");
  await click(page, 2, 0);
  await enter(page, "#rows", "4");
  await shows(page, "#route", /from a3 to c3$/);
  assert.deepEqual(await drawnWalls(page), ["...", ".#.", ".#.", "..."]);
  await enter(page, "#rows", "2");
  await shows(page, "#live", /^Cost 8: wazir from a2 to c2/);
  assert.deepEqual(await drawnWalls(page), [".#.", "..."]);
});

scenario("a resized board with numbered squares keeps their numbers", "#board=30&from=2,3&to=20,5", async (page) => {
  await enter(page, "#rows", "40");
  await holds(page, "#rows", "40");
  await settled(page);
  await shows(page, "#route", /from 2,3 to 20,5$/);
});
