// Positions in the URL.
import assert from "node:assert/strict";
import { load, scenario, settled } from "./harness.js";
import { CORRIDOR, copyLink, drawnWalls, enter, paintWall, shows } from "./page.js";

/** In the form that the first release writes. */
const RELEASED = "#piece=wazir&board=3x3&from=0,0&to=0,2&walls=eJwTYgAAACYAEw";

scenario("a link of the first release opens", RELEASED, async (page) => {
  await shows(page, "#distance", /^6 moves$/);
  assert.deepEqual(await drawnWalls(page), [".#.", ".#.", "..."]);
});

scenario("a copied link keeps painted walls", CORRIDOR, async (page) => {
  await paintWall(page);
  await load(page, await copyLink(page));
  assert.deepEqual(await drawnWalls(page), [".#.", ".#.", "..."]);
});

scenario("a link takes chess names, and following one can be undone", "#from=a1&to=b3", async (page) => {
  await shows(page, "#live", /^1 move: knight from a1 to b3/);
  await page.evaluate(() => (location.hash = "#map=yard"));
  await shows(page, "#distance", /^10 moves$/);
  await page.click("#undo");
  await shows(page, "#distance", /^1 move$/);
});

scenario("a baked map survives a reload", "", async (page) => {
  await page.selectOption("#maps", "yard");
  await page.waitForURL(/map=yard/);
  await page.reload();
  await shows(page, "#distance", /^10 moves$/);
});

scenario("a 500×500 maze is solvable and survives a reload", "#piece=wazir&board=500", async (page) => {
  await page.click("#maze");
  await settled(page);
  await shows(page, "#method", /^search$/);
  const distance = await page.textContent("#distance");
  assert.ok(parseInt(distance) > 998, distance);
  await page.waitForURL(/walls=/);
  await page.reload();
  await shows(page, "#distance", new RegExp(`^${distance}$`));
});

scenario("markup in a piece stays text, and the error clears", "#piece=<b>bold</b>", async (page) => {
  await shows(page, "#error", /<b>bold<\/b>/);
  assert.equal(await page.locator("b").count(), 0);
  await enter(page, "#piece", "N");
  await shows(page, "#distance", /^6 moves$/);
  await shows(page, "#error", /^$/);
});

for (const [hash, message] of [
  ["#walls=eJx", /walls are damaged/],
  ["#costs=eJx", /costs are damaged/],
  ["#from=9,9", /9,9/],
  ["#board=99999", /1 to 1024/],
]) {
  scenario(`the bad link ${hash} is explained above a working board`, hash, async (page) => {
    await shows(page, "#error", message);
    await shows(page, "#distance", /^\d+ moves$/);
  });
}
