import assert from "node:assert/strict";
import { test } from "node:test";

import {
  click,
  load,
  moves,
  movetextOf,
  offered,
  serverAndBrowser,
  status,
  untilPly,
} from "./support.js";

const { open } = serverAndBrowser();
const MARKUP = "<img src=x onerror=alert(1)>";
// 3... b6b5 gives a pawn away.
const RECORD = `[White "${MARKUP}"]\n[Black "café"]\n\n1. a2-a3 b7-b6 2. a3-a4 b6-b5 {${MARKUP}} 3. a4xb5 resign`;

test("a pasted record is reviewed, and its text stays text", async (t) => {
  const page = await open(t);
  await load(page, RECORD);
  await status(page, "White wins: Black resigned");
  await page.locator("#graph circle").first().waitFor();
  assert.match((await moves(page))[3], /^b6b5\?/);
  await page.keyboard.press("ArrowLeft");
  await page.locator("#lines li:first-child", { hasText: /White \d+%a4b5/ }).waitFor();
  assert.equal(await page.locator(".arrows .next").count(), 3);
  assert.equal(await page.textContent("#near-player"), MARKUP);
  assert.match(await page.textContent("#remark"), /was better\.\n<img src=x/);
  const [, before, after] = /Black's chance falls from (\d+)% to (\d+)%/.exec(
    await page.textContent("#remark"),
  );
  assert.ok(before - after >= 7);
  assert.equal(await page.locator("main img").count(), 0);
});

test("all of a long line can be read", async (t) => {
  const page = await open(t);
  const line = Array.from({ length: 30 }, (_, ply) => `a${ply}b${ply}`);
  const best = { move: "a2a3", from: "a2", to: "a3", chance: 0.5, winsIn: null, line };
  await page.route("**/api/analyse", (route) =>
    route.fulfill({ json: { analyst: "", lines: [best] } }),
  );
  await page.click("#mode-analyse");
  await page.click("#lines summary");
  assert.deepEqual((await page.innerText("#lines")).match(/a\d+b\d+/g), line);
  assert.ok(await page.locator("#lines button").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

test("side lines are shown and saved as variations, and none is lost", async (t) => {
  const page = await open(t);
  await load(page, "1. a2a3 b7b6 2. a3a4 1-0");
  await untilPly(page, 3);
  await page.click("#first");
  await status(page, "White to move");
  await click(page, "h2", "h3");
  await status(page, "Variation. Black to move");
  await click(page, "h7", "h6");
  await status(page, "Variation. White to move");
  await page.click("#main-line");
  await page.click("#next");
  await status(page, /^Black to move/);
  await click(page, "c7", "c6");
  await status(page, "Variation. White to move");

  await page.reload();
  await untilPly(page, 3);
  assert.deepEqual(await page.locator("#moves .variation").allTextContents(), [
    "1. h2h3h7h6",
    "1… c7c6",
  ]);
  assert.match(
    await offered(page, "pgn"),
    /\n1\. a2a3 \(1\. h2h3 h7h6\) 1\.\.\. b7b6 \(1\.\.\. c7c6\) 2\. a3a4 1-0\n/,
  );
  await page.getByRole("button", { name: "1. h2h3" }).click();
  await status(page, "Variation. Black to move");
  assert.equal(await page.textContent("#moves [aria-current=true]"), "1. h2h3");
});

test("moves at the end of a pasted game are a side line, which can be deleted", async (t) => {
  const page = await open(t);
  await load(page, "2/1p/2/P1 b moves b3b2 a1a2");
  await untilPly(page, 2);
  const movetext = async () => movetextOf(await offered(page, "pgn"));
  await click(page, "b2", "b1");
  await status(page, "Variation. Black wins");
  const tried = "1... b3b2 2. a1a2 (2. a1a2 b2b1) *";
  assert.equal(await movetext(), tried);
  await page.click("#delete-line");
  await status(page, /^Black to move/);
  assert.equal(await movetext(), "1... b3b2 2. a1a2 *");
  await page.click("#undo");
  await status(page, "Variation. Black wins");
  assert.equal(await movetext(), tried);
  await page.click("#undo");
  await page.locator("#moves .variation").waitFor({ state: "detached" });
});

test("moves from a pasted position are its game", async (t) => {
  const page = await open(t);
  await load(page, "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b");
  await status(page, "Black to move");
  await click(page, "b3", "b2");
  await status(page, /^White to move/);
  assert.match(await offered(page, "pgn"), /\n1\.\.\. b3b2 \*\n/);
});

test("a pasted FEN brings its own board, and a proven win is shown as one", async (t) => {
  const page = await open(t);
  await load(page, "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b");
  await page.locator("#lines li", { hasText: "Black wins in 3b3b2" }).waitFor();
  assert.equal(await page.locator(".square").count(), 25);
  assert.equal(await page.getAttribute("#chance-bar", "aria-label"), "White's chance to win: 0%");
});
