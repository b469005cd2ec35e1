// Where the controls, the messages and the keyboard's focus are.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  click,
  load,
  middleOf,
  notice,
  openOn,
  serverAndBrowser,
  square,
  status,
  untilPly,
} from "./support.js";

const { open } = serverAndBrowser();
const FINISHED =
  '[Variant "dualthru"]\n[FEN "P7/7P/pp6/8/8/8/8/8 b 2 -"]\n\n1... a6a5 {A comment.} b6b5 2. h7h8 1-0';

const controlPlaces = (page) =>
  page.locator("main button[id]:visible, #board, #moves").evaluateAll((all) =>
    all.map((each) => {
      const { x, y } = each.getBoundingClientRect();
      return [each.id, x, y];
    }),
  );

/** All of it is in the window, and nothing that can be seen lies over its middle. */
const isInView = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const inside = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
    // The cover that absorbs a second click is transparent, and stays for half a second.
    const uppermost = document
      .elementsFromPoint((left + right) / 2, (top + bottom) / 2)
      .find((each) => !each.matches(".cover"));
    return inside && element.contains(uppermost);
  });

for (const [width, height, textSize] of [
  [1280, 800, 100],
  [375, 553, 100],
  [667, 331, 100],
  [1280, 800, 200],
  [375, 553, 200],
]) {
  test(`at ${width}x${height} with text at ${textSize}%, controls stay still and messages in view`, async (t) => {
    const page = await open(t, { viewport: { width, height } });
    await page.evaluate((size) => (document.documentElement.style.fontSize = `${size}%`), textSize);
    await load(page, FINISHED);
    await status(page, "White wins");
    assert.ok(await isInView(page, "#status"));
    assert.ok(await page.locator("#status").evaluate((it) => it.scrollHeight <= it.clientHeight));
    assert.ok(await isInView(page, "#board"));
    if (textSize === 100) assert.ok(await isInView(page, "#previous"));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);

    const places = await controlPlaces(page);
    for (const expected of ["White to move (1 of 2)", "Black to move (2 of 2)"]) {
      await page.keyboard.press("ArrowLeft");
      await status(page, expected);
      assert.deepEqual(await controlPlaces(page), places);
    }
    // Only the page's checks fail. They come one at a time, so no late answer hides the notice.
    await page.route("**/api/setup", (route) => route.abort());
    await notice(page, "does not answer");
    assert.deepEqual(await controlPlaces(page), places);
    assert.ok(await isInView(page, "#notice"));
  });
}

for (const [width, height] of [
  [1366, 625],
  [375, 553],
]) {
  test(`at ${width}x${height}, a game's buttons are in view, and so is the move that was better`, async (t) => {
    const page = await open(t, { viewport: { width, height } });
    for (const id of ["#board", "#game-name", "#hint", "#undo"])
      assert.ok(await isInView(page, id), id);
    await load(page, "1. a2-a3 b7-b6 2. a3-a4 b6-b5 3. a4xb5 resign");
    await page.locator("#moves button", { hasText: "b6b5?" }).click();
    await status(page, /: \w\d\w\d was better/);
    await page.locator(".arrows .better").waitFor({ state: "attached" });
    for (const id of ["#board", "#status"]) assert.ok(await isInView(page, id), id);
    assert.ok(await page.locator("#status").evaluate((it) => it.scrollHeight <= it.clientHeight));
  });
}

test("on a phone, a dialog shows what it has to say", async (t) => {
  const page = await open(t, { viewport: { width: 375, height: 553 } });
  await load(page, `${"1. a2a3 *\n".repeat(9)}1. h2h3 h7h5 *`);
  await page.locator("#found button:focus").waitFor();
  assert.ok(await isInView(page, "#found li:first-child"));
  assert.ok(await isInView(page, "#exchange-message"));
});

test("the second tap of a double tap on Start does nothing", async (t) => {
  const page = await open(t, { viewport: { width: 375, height: 553 }, hasTouch: true });
  await page.click("#open-new");
  await page.locator("#start:enabled").waitFor();
  const { x, y } = await middleOf(page.locator("#start"));
  // However slow the machine, the second tap comes at once by the page's clock.
  await page.evaluate(() => {
    performance.now = () => -1e6;
    document.querySelector("main").addEventListener("pointerdown", () => (window.reached = true));
  });
  await page.touchscreen.tap(x, y);
  await page.locator(".cover").waitFor();
  await page.touchscreen.tap(x + 5, y + 5);
  assert.equal(await page.evaluate(() => window.reached), undefined);
});

const focused = (page) =>
  page.evaluate(() => {
    const element = document.activeElement;
    return element.dataset.square ?? element.closest("[id]")?.id;
  });

test("the focus goes back to the piece after Explode, and after Escape", async (t) => {
  const page = await openOn(open, t, "bombardment", "p7/8/8/2pp4/3PP3/8/8/7P w");
  await square(page, "d4").focus();
  for (const key of ["Enter", "Tab", "Escape"]) await page.keyboard.press(key);
  assert.equal(await focused(page), "d4");
  assert.equal(await square(page, "d4").getAttribute("aria-pressed"), "false");
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await untilPly(page, 1);
  assert.equal(await focused(page), "d4");

  await click(page, "a8");
  await page.focus("#flip");
  await page.keyboard.press("Escape");
  assert.equal(await square(page, "a8").getAttribute("aria-pressed"), "false");
});

test("the focus stays among the lines, on a button at its end, and follows a dialog", async (t) => {
  const page = await open(t);
  await load(page, "1. a2a3 *");
  await page.locator("#lines b").first().waitFor();
  await page.press("#lines li:first-child button", "Enter");
  await status(page, "White to move");
  await page.locator("#lines b").first().waitFor();
  assert.equal(await focused(page), "lines");

  await page.press("#first", "Enter");
  await page.locator("#first[aria-disabled=true]").waitFor();
  assert.equal(await focused(page), "first");

  await page.press("#open-exchange", "Enter");
  assert.equal(await focused(page), "pasted");
  await page.keyboard.press("Escape");
  assert.equal(await focused(page), "open-exchange");

  await page.press("#play-on", "Enter");
  await status(page, "Your move");
  assert.equal(await focused(page), "a2");
});
