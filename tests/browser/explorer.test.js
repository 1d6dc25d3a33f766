// Drives the explorer in Chromium against a real `hoptable serve`. Run by .ci/browser.sh.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const { HOPTABLE, CHROMIUM } = process.env;
const CHESSBOARD = "#piece=knight&board=8&from=0,0&to=7,7";
const CORRIDOR = "#piece=wazir&board=3&from=0,0&to=0,2";
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
let folder, server, origin, browser;

before(async () => {
  assert.ok(HOPTABLE && CHROMIUM, "set HOPTABLE and CHROMIUM to the programs' paths, or run .ci/browser.sh");
  folder = mkdtempSync(join(tmpdir(), "hoptable-"));
  const [map, tables] = [join(folder, "yard.txt"), join(folder, "yard.hop")];
  writeFileSync(map, "...\n##.\n...\n.##\n...\n");
  execFileSync(HOPTABLE, ["generate", "--map", map, "--piece", "wazir", "-o", tables], { stdio: "pipe" });
  server = spawn(HOPTABLE, ["serve", "--listen", "127.0.0.1:0", "--tables", tables]);
  origin = await new Promise((resolve, reject) => {
    server.on("exit", (code) => reject(new Error(`the service exited with ${code}`)));
    createInterface(server.stderr).on("line", (line) => {
      const address = /listening on (http\S+)/.exec(line);
      if (address) resolve(address[1]);
    });
  });
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  server?.kill();
  if (folder) rmSync(folder, { recursive: true });
});

/** A test on a fresh page. It also fails on a script error, a CSP violation or an outside request. */
function scenario(name, hash, body, options = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    t.after(() => context.close());
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
    await page.goto(`${origin}/${hash}`);
    await settled(page);
    await body(page);
    assert.deepEqual(faults, []);
  });
}

const settled = (page) => page.waitForSelector('#board[aria-busy="false"]');

async function shows(page, selector, pattern) {
  await page.locator(selector, { hasText: pattern }).waitFor({ state: "attached" }).catch(() => {});
  assert.match(await page.textContent(selector), pattern);
}

/** The page position of a square of a fitted square board. */
async function at(page, side, row, col) {
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  const size = (Math.min(width, height) - 20) / side;
  return [x + width / 2 + (col + 0.5 - side / 2) * size, y + height / 2 + (row + 0.5 - side / 2) * size];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

scenario("the first view is a solved board", "", (page) => shows(page, "#distance", /^\d+ moves$/));

scenario("a link gives its distance, path, method and heat map", CHESSBOARD, async (page) => {
  await shows(page, "#distance", /^6 moves$/);
  await shows(page, "#method", /^table$/);
  await shows(page, "#path", /^0,0( → \d,\d){5} → 7,7$/);
  const colour = await page.locator("#board").evaluate(async (canvas, [x, y]) => {
    await new Promise(requestAnimationFrame);
    const box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
  }, await at(page, 8, 7.42, 7.42));
  assert.deepEqual(colour, [0x44, 0x01, 0x54, 255], "the farthest square has the last colour of viridis");
});

scenario("a click places the target and a drag moves the start", CHESSBOARD, async (page) => {
  await page.mouse.click(...(await at(page, 8, 1, 2)));
  await shows(page, "#distance", /^1 move$/);
  await drag(page, await at(page, 8, 0, 0), await at(page, 8, 5, 4));
  await shows(page, "#live", /^2 moves: knight from 5,4 to 1,2/);
});

scenario("a fast stroke paints an unbroken wall, which a copied link keeps", CORRIDOR, async (page) => {
  await page.getByLabel("Wall", { exact: true }).check();
  await drag(page, await at(page, 3, 0, 1), await at(page, 3, 2, 1));
  await shows(page, "#distance", /^Unreachable$/);
  await page.getByLabel("Erase").check();
  await page.mouse.click(...(await at(page, 3, 2, 1)));
  await shows(page, "#distance", /^6 moves$/);
  await shows(page, "#method", /^search$/);
  await page.click("#share");
  await shows(page, "#share", /Copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await shows(page, "#distance", /^6 moves$/);
});

scenario("the keyboard moves, edits and hears each square", CORRIDOR, async (page) => {
  await page.press("#board", "ArrowRight");
  await shows(page, "#live", /^Row 0, column 1: 1 move$/);
  await page.keyboard.press("w");
  await shows(page, "#live", /^4 moves/);
  for (const key of ["Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#live", /^3 moves: wazir from 0,0 to 2,1/);
});

scenario("pieces come from the list or from Betza, on any board size", CHESSBOARD, async (page) => {
  await page.selectOption("#pieces", "king");
  await shows(page, "#distance", /^7 moves$/);
  await enter(page, "#piece", "W");
  await shows(page, "#distance", /^14 moves$/);
  await enter(page, "#rows", "3");
  await shows(page, "#distance", /^9 moves$/);
  await enter(page, "#rows", "5000");
  await shows(page, "#error", /1 to 1024/);
});

scenario("a baked map brings its piece and walls", "", async (page) => {
  await page.selectOption("#maps", { index: 1 });
  await shows(page, "#distance", /^10 moves$/);
  await shows(page, "#method", /^table$/);
  await page.waitForURL(/map=/);
  await page.reload();
  await shows(page, "#distance", /^10 moves$/);
});

scenario("markup in a piece stays text, and the error clears", "#piece=<b>bold</b>", async (page) => {
  await shows(page, "#error", /<b>bold<\/b>/);
  assert.equal(await page.locator("b").count(), 0);
  await enter(page, "#piece", "N");
  await shows(page, "#distance", /^6 moves$/);
  await shows(page, "#error", /^$/);
});

for (const [hash, message] of [["#walls=eJx", /damaged/], ["#from=9,9", /9,9/], ["#board=99999", /1 to 1024/]]) {
  scenario(`the bad link ${hash} is explained above a working board`, hash, async (page) => {
    await shows(page, "#error", message);
    await shows(page, "#distance", /^\d+ moves$/);
  });
}

scenario("a lost service is reported", CHESSBOARD, async (page) => {
  await page.route("**/v1/*", (route) => route.abort());
  await page.press("#board", "t");
  await shows(page, "#error", /cannot reach the service/);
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

scenario("on a phone the page fits, a tap edits and a pinch only zooms", CHESSBOARD, async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  const spot = await at(page, 8, 1, 1);
  await page.touchscreen.tap(...spot);
  await shows(page, "#route", /to 1,1$/);
  const [x, y] = await at(page, 8, 3.5, 3.5);
  const session = await page.context().newCDPSession(page);
  const fingers = (spread) => [{ id: 0, x: x - spread, y }, { id: 1, x: x + spread, y }];
  for (const [type, touchPoints] of [["touchStart", fingers(30)], ["touchMove", fingers(60)], ["touchEnd", []]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await shows(page, "#route", /to 1,1$/);
  await page.touchscreen.tap(...spot);
  await shows(page, "#route", /to 2,2$/);
}, PHONE);
