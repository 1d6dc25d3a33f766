// What is saved comes back the same, and what is opened is what the file says.
import assert from "node:assert/strict";
import { eventually, hoptable, scenario, settled } from "./harness.js";
import { CORRIDOR, choose, click, drawnWalls, enter, holds, paintWall, shows } from "./page.js";
import { pick, save } from "./transfers.js";

const LEVEL = "0,7,0\n0,2,0\n0,0,0\n";

const position = (page) =>
  page.evaluate(async () => {
    const { piece, diagonal, rows, cols, from, to, walls, costs } = (await import("/explorer/editor.js")).current();
    return { piece, diagonal, rows, cols, from, to, walls: [...walls], costs: costs && [...costs] };
  });

/** Saves the text, leaves the board and opens the text. Gives the file's name. */
async function saveAndReopen(page) {
  await settled(page);
  const answer = await page.title();
  const [name, text] = await save(page, "#save-text");
  await page.getByRole("button", { name: "Chessboard" }).click();
  await shows(page, "#route", /^knight from a1/);
  await pick(page, name, text);
  await eventually(async () => assert.equal(await page.title(), answer));
  assert.deepEqual([await page.isVisible("#legend"), await page.isVisible("#banner")], [false, false]);
  return name;
}

/** Holds back the requests to a route, until the function that it gives is called. */
async function hold(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(route, (request) => released.then(() => request.continue()));
  return release;
}

scenario("a saved map reopens with its piece, and the command line reads it", "#piece=1,2&board=3&from=0,0&to=0,2", async (page) => {
  await choose(page, "Wall");
  await click(page, 2, 1);
  await shows(page, "#distance", /^6 moves$/);
  const before = await position(page);
  const name = await saveAndReopen(page);
  assert.deepEqual(await position(page), before);
  assert.equal(hoptable("distance", "S", "E", "--map", name, "--piece", "knight"), "6");
});

scenario("saved costs reopen with their ends, piece and diagonal", "#piece=FW&board=2x4&from=1,0&to=0,2&diagonal=1.5", async (page) => {
  await enter(page, "#brush", "2.5");
  await click(page, 0, 1);
  await choose(page, "Wall");
  await click(page, 1, 1);
  await shows(page, "#distance", /^Cost 4.5$/);
  const before = await position(page);
  const name = await saveAndReopen(page);
  assert.deepEqual(await position(page), before);
  assert.equal(hoptable("distance", "1,0", "0,2", "--costs", name, "--piece", "FW", "--diagonal", "1.5"), "4.5");
});

for (const [board, to] of [["3x1", [2, 0]], ["1x3", [0, 2]]]) {
  scenario(`saved costs of ${board} squares reopen`, `#piece=wazir&board=${board}`, async (page) => {
    await enter(page, "#brush", "12.5");
    await click(page, ...to.map((place) => place / 2));
    await shows(page, "#distance", /^Cost 13.5$/);
    assert.equal(hoptable("distance", "0,0", `${to}`, "--costs", await saveAndReopen(page), "--piece", "wazir"), "13.5");
  });
}

scenario("two ends on one square reopen there", "#piece=king&board=3&from=1,1&to=1,1&diagonal=sqrt2", async (page) => {
  const before = await position(page);
  await saveAndReopen(page);
  assert.deepEqual(await position(page), before);
});

scenario("a baked map is saved with its costs", "#map=ford", async (page) => {
  assert.equal(hoptable("distance", "0,0", "1,2", "--costs", await saveAndReopen(page), "--piece", "wazir"), "4");
});

scenario("a large picture has the answer, a scale and a path that shows", "#piece=wazir&board=400&from=200,0&to=200,399", async (page) => {
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      if (!this.canvas.isConnected) written.push(text);
      fillText.call(this, text, ...rest);
    };
  });
  const [, png] = await save(page, "#save-picture");
  assert.deepEqual(await page.evaluate(() => written.slice(-4)), ["399 moves", "wazir from 200,0 to 200,399", "0", "599 moves"]);
  const { pathWidth, hasRamp } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const pixels = (...box) => [...new Uint32Array(pen.getImageData(...box).data.buffer)];
    const white = pixels(image.width / 2, 100, 1, 2500).filter((pixel) => pixel === 0xffffffff);
    return { pathWidth: white.length, hasRamp: new Set(pixels(0, image.height - 76, image.width, 1)).size > 200 };
  }, png.toString("base64"));
  assert.ok(pathWidth >= 4, `the path is ${pathWidth} pixels wide`);
  assert.ok(hasRamp);
});

scenario("no picture is saved before the answer, or after a failure", CORRIDOR, async (page) => {
  const downloads = [];
  const count = (download) => downloads.push(download);
  page.on("download", count);
  const release = await hold(page, "**/v1/path");
  await enter(page, "#to", "c1");
  await page.click("#save-picture");
  await shows(page, "#error", /not ready/);
  release();
  await shows(page, "#distance", /^4 moves$/);
  await page.route("**/v1/path", (route) => route.abort(), { times: 1 });
  await enter(page, "#to", "c2");
  await shows(page, "#error", /cannot reach/);
  await page.click("#save-picture");
  await shows(page, "#error", /no picture to save/);
  await page.click("#retry");
  await shows(page, "#distance", /^3 moves$/);
  await save(page, "#save-picture");
  page.off("download", count);
  assert.equal(downloads.length, 1);
});

scenario("pressing Open twice opens the file", CORRIDOR, async (page) => {
  await pick(page, "level.csv", LEVEL);
  await page.fill("#legend-walls", "2 7");
  const release = await hold(page, "**/v1/read-map*");
  await page.dblclick("#legend-apply");
  release();
  await shows(page, "#distance", /^4 moves$/);
  assert.deepEqual(await drawnWalls(page), [".#.", ".#.", "..."]);
});

scenario("another legend keeps the edits", CORRIDOR, async (page) => {
  await pick(page, "level.csv", LEVEL);
  await enter(page, "#legend-walls", "7");
  await shows(page, "#distance", /^4 moves$/);
  await enter(page, "#piece", "FW");
  await enter(page, "#to", "c3");
  await choose(page, "Wall");
  await click(page, 2, 0);
  await page.click("#reread");
  await enter(page, "#legend-walls", "2");
  await eventually(async () => assert.deepEqual(await drawnWalls(page), ["...", ".#.", "#.."]));
  await shows(page, "#live", /^2 moves: FW from a3 to c3/);
});

scenario("Legend… is about the file on show", CORRIDOR, async (page) => {
  await pick(page, "solid.txt", "##\n##\n");
  await shows(page, "#error", /solid/);
  assert.equal(await page.isVisible("#reread"), false);
  await pick(page, "level.csv", LEVEL);
  await enter(page, "#legend-walls", "7");
  await shows(page, "#distance", /^4 moves$/);
  await pick(page, "solid.txt", "##\n##\n");
  await shows(page, "#error", /solid/);
  await page.click("#reread");
  await shows(page, "#legend-title", /level\.csv/);
  await holds(page, "#legend-walls", "7");
  await page.click("#legend-cancel");
  await page.getByRole("button", { name: "Chessboard" }).click();
  await shows(page, "#route", /^knight/);
  assert.equal(await page.isVisible("#reread"), false);
});

scenario("the page says which ends it chose, and takes no tree for one", CORRIDOR, async (page) => {
  await pick(page, "bare.txt", "..\n..\n");
  await shows(page, "#note", /no single start or target, so the page chose them/);
  await pick(page, "lower.txt", "e#s\n...\n");
  await shows(page, "#live", /^4 moves: wazir from c2 to a2/);
  assert.equal(await page.isVisible("#banner"), false);
  await pick(page, "swamp.map", "type octile\nheight 2\nwidth 3\nmap\nST.\n...\n");
  await shows(page, "#note", /no single target, so the page chose one/);
  assert.deepEqual(await drawnWalls(page), [".#.", "..."]);
});

scenario("spaces between the walls of a legend leave the floor open", CORRIDOR, async (page) => {
  await pick(page, "drawn.txt", "+---+\n|S  |\n|  E|\n+---+\n");
  await enter(page, "#legend-walls", "+ - |");
  await shows(page, "#distance", /^3 moves$/);
  assert.deepEqual(await drawnWalls(page), ["#####", "#...#", "#...#", "#####"]);
});

scenario("costs that the page cannot hold are refused", CORRIDOR, async (page) => {
  await paintWall(page);
  await pick(page, "fine.csv", "1,0.0004\n1,1\n");
  await page.click("#legend-as-costs");
  await shows(page, "#legend-message", /square 0,1 costs 0.0004.*three decimals/);
  await page.route("**/v1/read-map*", (route) => route.fulfill({ json: { rows: 1, cols: 2, grid: [".."], square_costs: [[1, null]] } }));
  await page.click("#legend-as-costs");
  await shows(page, "#legend-message", /square 0,1 is free/);
  await shows(page, "#distance", /^6 moves$/);
});
