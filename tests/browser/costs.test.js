// Painted costs, baked costs and the diagonal.
import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { CORRIDOR, at, choose, click, drag, enter, followCopiedLink, holds, shows } from "./page.js";

scenario("painted costs and the diagonal change the answer, and a link keeps both", CORRIDOR, async (page) => {
  await enter(page, "#brush", "2.125");
  await drag(page, await at(page, 0, 1), await at(page, 2, 1));
  await shows(page, "#distance", /^Cost 3.125$/);
  await shows(page, "#square", /entering it costs 2.125$/);
  await choose(page, "Erase");
  await click(page, 1, 1);
  await page.selectOption("#pieces", "king");
  await enter(page, "#diagonal", "sqrt2");
  await shows(page, "#distance", /^Cost 2.8284271\d$/);

  await followCopiedLink(page);
  await shows(page, "#distance", /^Cost 2.8284271\d$/);
  await holds(page, "#diagonal", "sqrt2");
  await enter(page, "#diagonal", "2");
  await shows(page, "#distance", /^Cost 3.125$/);
  await page.click("#clear-costs");
  await shows(page, "#distance", /^2 moves$/);
  await page.click("#undo");
  await shows(page, "#distance", /^Cost 3.125$/);
});

scenario("a cost that the piece cannot take is refused, and taken back", "#piece=rook&board=3", async (page) => {
  await choose(page, "Cost");
  await click(page, 1, 1);
  await shows(page, "#error", /rook/);
  await shows(page, "#distance", /^2 moves$/);
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
});

scenario("a map that was baked with costs shows them, and takes no others", "#map=ford&from=0,0&to=0,2", async (page) => {
  await shows(page, "#distance", /^Cost 5$/);
  await choose(page, "Cost");
  await click(page, 0, 1);
  await shows(page, "#square", /entering it costs 9$/);
  await shows(page, "#error", /baked with its costs/);
});

scenario("costs can be painted on a map that was baked without", "#map=yard", async (page) => {
  await page.press("#brush", "Enter");
  await click(page, 2, 1);
  await shows(page, "#distance", /^Cost 14$/);
});

scenario("a wall leaves no cost under it", CORRIDOR, async (page) => {
  await choose(page, "Cost");
  await click(page, 2, 1);
  await shows(page, "#distance", /^Cost 2$/);
  await choose(page, "Wall");
  await click(page, 2, 1);
  await shows(page, "#distance", /^2 moves$/);
});
