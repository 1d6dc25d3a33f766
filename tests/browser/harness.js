// Gives each test file a real `hoptable serve` and a Chromium. Run by .ci/browser.sh.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const { HOPTABLE, CHROMIUM } = process.env;
/** The baked map `yard`, on which the wazir needs 10 moves. */
export const YARD = "...\n##.\n...\n.##\n...\n";
let folder, server, origin, browser;

/** Runs the program in the tests' folder. */
export const hoptable = (...args) => execFileSync(HOPTABLE, args, { cwd: folder, stdio: "pipe", encoding: "utf8" }).trim();

/** Writes a file in the tests' folder, and gives its path. */
export function file(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

const bakeYard = (text) => hoptable("generate", "--map", file("yard.txt", text), "--piece", "wazir", "-o", "yard.hop");

/** Bakes `yard` anew, and waits until the service has loaded it. */
export async function reloadYard(text) {
  bakeYard(text);
  server.kill("SIGHUP");
  await eventually(async () => {
    const { grid } = await (await fetch(`${origin}/v1/maps/yard`)).json();
    assert.equal(grid.join("\n"), text.trim());
  });
}

before(async () => {
  assert.ok(HOPTABLE && CHROMIUM, "set HOPTABLE and CHROMIUM to the programs' paths, or run .ci/browser.sh");
  folder = mkdtempSync(join(tmpdir(), "hoptable-"));
  bakeYard(YARD);
  hoptable("generate", "--costs", file("ford.csv", "1,9,1\n1,2,1\n"), "--piece", "wazir", "-o", "ford.hop");
  server = spawn(HOPTABLE, ["serve", "--listen", "127.0.0.1:0", "--tables", "yard.hop", "--tables", "ford.hop"], { cwd: folder });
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

/** Repeats a check until it passes. The limit only keeps a failing test from hanging. */
export async function eventually(check) {
  for (const limit = Date.now() + 15_000; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > limit) throw error;
    }
  }
}

export const settled = (page) => eventually(async () => assert.ok(await page.evaluate(() => document.querySelector('#board[aria-busy="false"]') !== null)));

/** The pages that tests take turns on, by their options: a new one costs more than most tests. */
const pages = new Map();

/** A test on a freshly loaded page. It also fails on a script error, a CSP violation or an outside request. */
export function scenario(name, hash, body, options = { viewport: { width: 1280, height: 720 } }) {
  test(name, async (t) => {
    const key = JSON.stringify(options);
    if (!pages.has(key)) pages.set(key, await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options }));
    const page = pages.get(key);
    const faults = [];
    const listeners = Object.entries({
      pageerror: (error) => faults.push(error.message),
      console: (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
      request: (request) => request.url().replace(/^blob:/, "").startsWith(origin) || faults.push(request.url()),
    });
    for (const [event, listener] of listeners) page.on(event, listener);
    t.after(async () => {
      for (const [event, listener] of listeners) page.off(event, listener);
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await page.setViewportSize(options.viewport);
      await page.mouse.move(0, 0);
    });
    await load(page, `${origin}/${hash}`);
    await body(page);
    assert.deepEqual(faults, []);
  });
}

/** Loads the page anew, even if only the fragment differs. */
export async function load(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
  await settled(page);
}
