// Undo and redo.
import assert from "node:assert/strict";
import { scenario, settled } from "./harness.js";
import { CORRIDOR, at, choose, click, drag, drawnWalls, enter, holds, paintWall, shows } from "./page.js";

const PAINTED = [".#.", ".#.", "..."];

scenario("every kind of edit is one step to undo and to redo", CORRIDOR, async (page) => {
  await paintWall(page);
  const position = async () => {
    await settled(page);
    return [await page.title(), await page.inputValue("#maps"), await drawnWalls(page)];
  };
  const painted = await position();
  const edits = {
    "a typo in the size": () => enter(page, "#cols", "1"),
    "an arrow key on the map list": async () => {
      await page.press("#maps", "ArrowDown");
      await shows(page, "#method", /^table$/);
    },
    "a piece": () => page.selectOption("#pieces", "king"),
    "a typed end": () => enter(page, "#to", "a1"),
    "a diagonal": () => enter(page, "#diagonal", "2"),
    "a Try button": () => page.getByRole("button", { name: "Chessboard" }).click(),
    "No walls": () => page.click("#clear"),
  };
  for (const [name, edit] of Object.entries(edits)) {
    await edit();
    const edited = await position();
    assert.notDeepEqual(edited, painted, name);
    for (const [key, expected] of [["Control+z", painted], ["Control+Shift+z", edited], ["Control+z", painted]]) {
      await page.keyboard.press(key);
      assert.deepEqual(await position(), expected, `${key} after ${name}`);
    }
  }
});

scenario("the buttons bring back the walls from before Maze and Random walls", "#piece=wazir&board=12", async (page) => {
  await choose(page, "Wall");
  await click(page, 4, 4);
  const painted = await drawnWalls(page);
  for (const button of ["#maze", "#scatter"]) {
    await page.click(button);
    const generated = await drawnWalls(page);
    assert.notDeepEqual(generated, painted);
    for (const [step, expected] of [["#undo", painted], ["#redo", generated], ["#undo", painted]]) {
      await page.click(step);
      assert.deepEqual(await drawnWalls(page), expected);
    }
  }
});

scenario("Ctrl+Z in the size field undoes the edit, and the next click deletes nothing", CORRIDOR, async (page) => {
  await enter(page, "#rows", "5");
  await choose(page, "Wall");
  await click(page, 4, 0);
  await enter(page, "#rows", "2");
  await page.keyboard.press("Control+z");
  await holds(page, "#rows", "5");
  await click(page, 3, 2);
  await settled(page);
  assert.deepEqual(await drawnWalls(page), ["...", "...", "...", "..#", "#.."]);
});

scenario("a drag is one step, and a new edit ends the redo", CORRIDOR, async (page) => {
  await paintWall(page);
  await drag(page, await at(page, 2, 0), await at(page, 2, 1), await at(page, 2, 2));
  await shows(page, "#distance", /^Unreachable$/);
  await page.keyboard.press("Control+z");
  await shows(page, "#distance", /^6 moves$/);
  assert.deepEqual(await drawnWalls(page), PAINTED);
  await choose(page, "Target");
  await drag(page, await at(page, 0, 2), await at(page, 1, 2), await at(page, 2, 2));
  await shows(page, "#distance", /^4 moves$/);
  assert.equal(await page.getAttribute("#redo", "aria-disabled"), "true");
  await page.keyboard.press("Control+z");
  await shows(page, "#live", /^6 moves: wazir from a3 to c3/);
});

scenario("the history is bounded in steps and in bytes", CORRIDOR, async (page) => {
  const kept = (edits, squares) =>
    page.evaluate(async ([edits, squares]) => {
      const { History } = await import("/explorer/history.js");
      const state = () => ({ walls: new Uint8Array(squares) });
      const history = new History(state());
      for (let edit = 0; edit < edits; edit++) history.push(state(), null);
      let steps = 0;
      for (; history.canUndo; history.undo()) steps++;
      return steps;
    }, [edits, squares]);
  assert.equal(await kept(1100, 64), 1000);
  assert.equal(await kept(200, 1024 * 1024), 127);
});

scenario("walls that were painted after a refused cost stay", "#piece=rook&board=3", async (page) => {
  await page.route("**/v1/path", (route) => route.abort());
  for (const key of ["ArrowRight", "c", "ArrowDown", "w", "ArrowDown", "w"]) await page.press("#board", key);
  await settled(page);
  await page.unrouteAll();
  await page.click("#retry");
  await shows(page, "#error", /rook/);
  await page.click("#clear-costs");
  await shows(page, "#distance", /^2 moves$/);
  assert.deepEqual(await drawnWalls(page), ["...", ".#.", ".#."]);
});

scenario("a link with a refused piece can be edited", "#piece=zzz&board=3&from=0,0&to=0,2", async (page) => {
  await choose(page, "Wall");
  await click(page, 0, 1);
  await settled(page);
  await shows(page, "#error", /zzz/);
  await page.selectOption("#pieces", "wazir");
  await shows(page, "#distance", /^4 moves$/);
});
