// What stays in view, on a desktop and on a phone.
import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { CHESSBOARD, at, enter, shows } from "./page.js";

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const SCREENS = { "a desktop": undefined, "an upright phone": phone(390, 664), "a phone on its side": phone(667, 342) };
/** The least side of a chessboard's square that a finger can pick, in pixels. */
const FINGER = 28;

/** Whether all of an element is on the screen, with nothing over it. */
const isInView = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const points = [left + 5, (left + right) / 2, right - 5].flatMap((x) => [top + 5, (top + bottom) / 2, bottom - 5].map((y) => [x, y]));
    return points.every((point) => element.contains(document.elementFromPoint(...point)));
  });

for (const [screen, options] of Object.entries(SCREENS)) {
  scenario(`on ${screen} the board, the answer and an error are all in view, and the error closes`, CHESSBOARD, async (page) => {
    const board = await page.locator("#board").boundingBox();
    assert.ok((await at(page, 0, 1))[0] - (await at(page, 0, 0))[0] >= FINGER);
    await page.locator("#keys").scrollIntoViewIfNeeded();
    await enter(page, "#rows", "5000");
    await shows(page, "#error", /1 to 1024/);
    for (const part of ["#board", "#distance", "#error", "#tools", "#undo"]) assert.ok(await isInView(page, part), part);
    assert.deepEqual(await page.locator("#board").boundingBox(), board);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
    await enter(page, "#piece", "wizzard");
    await shows(page, "#error", /wizzard/);
    assert.ok(await isInView(page, "#piece"), "a long message leaves its field in view");
    await page.click("#dismiss");
    assert.equal(await page.isVisible("#banner"), false);
  }, options);

  if (!options) continue;
  scenario(`on ${screen} a tap edits and a pinch only zooms`, CHESSBOARD, async (page) => {
    const spot = await at(page, 1, 1);
    await page.touchscreen.tap(...spot);
    await shows(page, "#route", /to b7$/);
    const [x, y] = await at(page, 3.5, 3.5);
    const session = await page.context().newCDPSession(page);
    const fingers = (spread) => [{ id: 0, x: x - spread, y }, { id: 1, x: x + spread, y }];
    for (const [type, touchPoints] of [["touchStart", fingers(30)], ["touchMove", fingers(60)], ["touchEnd", []]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await shows(page, "#route", /to b7$/);
    await page.touchscreen.tap(...spot);
    await shows(page, "#route", /to c6$/);
  }, options);
}
