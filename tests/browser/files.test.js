// Opening and saving maps.
import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { CORRIDOR, drawnWalls, enter, paintWall, shows } from "./page.js";
import { pick, save } from "./transfers.js";

scenario("a picked map opens with its marked ends, and can be undone", CORRIDOR, async (page) => {
  await pick(page, "maze.txt", "E#S\n.#.\n...\n...\n");
  await shows(page, "#live", /^6 moves: wazir from c4 to a4/);
  assert.deepEqual(await drawnWalls(page), [".#.", ".#.", "...", "..."]);
  await page.click("#undo");
  await shows(page, "#live", /^2 moves: wazir from a3 to c3/);
});

scenario("a dropped image opens", "", async (page) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["P5 3 2 255\n", new Uint8Array([255, 0, 255, 255, 255, 255])], "room.pgm"));
    return transfer;
  });
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await shows(page, "#live", /^3 moves: wazir from a2 to c1/);
  assert.deepEqual(await drawnWalls(page), [".#.", "..."]);
});

scenario("the legend prompt reads the same file again until the legend fits", CORRIDOR, async (page) => {
  await pick(page, "<b>level.csv", "0,7,0\n0,2,0\n0,0,0\n");
  await shows(page, "#legend-message", /list the walls/);
  await shows(page, "#legend-title", /<b>level\.csv/);
  await enter(page, "#legend-walls", "seven");
  await shows(page, "#legend-message", /seven/);
  await page.fill("#legend-costs", " 2=2.5,0=3");
  await enter(page, "#legend-walls", "7");
  await shows(page, "#distance", /^Cost 11.5$/);
  assert.equal(await page.isVisible("#legend"), false);

  await page.click("#reread");
  await page.fill("#legend-costs", "");
  await enter(page, "#legend-walls", "2..7");
  await shows(page, "#distance", /^4 moves$/);
  assert.deepEqual(await drawnWalls(page), [".#.", ".#.", "..."]);
});

scenario("a refused or cancelled file leaves the board as it was", CORRIDOR, async (page) => {
  await paintWall(page);
  for (const [name, contents, message] of [
    ["ragged.txt", "...\n...\n..\n", /^ragged\.txt: .*line 3/],
    ["huge.pgm", "P5 9000 9000 255\n", /^huge\.pgm: .*9000x9000/],
    ["wide.txt", ".".repeat(1025), /^wide\.txt: .*1 to 1024/],
    ["solid.txt", "##\n##\n", /^solid\.txt: .*no open square/],
  ]) {
    await pick(page, name, contents);
    await shows(page, "#error", message);
  }
  await pick(page, "level.csv", "0,1\n0,0\n");
  await shows(page, "#legend-title", /level\.csv/);
  await page.press("#legend-walls", "Control+z");
  await page.click("#legend-cancel");
  assert.deepEqual(await drawnWalls(page), [".#.", ".#.", "..."]);
});

scenario("the saved picture is of the whole board, however far the view is zoomed", CORRIDOR, async (page) => {
  await paintWall(page);
  const [name, fitted] = await save(page, "#save-picture");
  assert.equal(name, "map.png");
  const colours = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)], { type: "image/png" }));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { MARGIN } = await import("/explorer/view.js");
    return [0, 1, 2].map((col) => [...pen.getImageData(MARGIN.left + 64 * col + 3, MARGIN.top + 3, 1, 1).data.slice(0, 3)]);
  }, [...fitted]);
  assert.deepEqual(colours, [[0xfd, 0xe7, 0x25], [0x17, 0x15, 0x1f], [0x44, 0x01, 0x54]], "the start, a wall and the farthest square");
  await page.click("#zoom-in");
  assert.ok(fitted.equals((await save(page, "#save-picture"))[1]));
});
