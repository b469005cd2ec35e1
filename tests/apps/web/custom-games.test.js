import assert from "node:assert/strict";
import { test } from "node:test";

import {
  browserFor,
  click,
  load,
  middleOf,
  moves,
  newGame,
  offered,
  openOn,
  Server,
  square,
  squaresThatAre,
  status,
  untilPly,
} from "./support.js";

const { open } = browserFor(Object.assign(new Server(), { program: process.env.BTZERO_EXAMPLES }));

test("a disc drops down the file that is clicked, and Black has the board the same way up", async (t) => {
  const page = await open(t);
  await newGame(page, { game: "connect-four", colour: "black" });
  await untilPly(page, 1);
  const [floor, top] = [await middleOf(square(page, "g1")), await middleOf(square(page, "g6"))];
  assert.ok(floor.y > top.y);
  assert.equal((await squaresThatAre(page, "reachable")).length, 7);
  await click(page, "g6");
  await untilPly(page, 3);
  assert.equal((await moves(page))[1], "7");
  assert.ok((await squaresThatAre(page, "occupied")).includes("g1"));
});

test("a man jumps twice and is crowned, and a counter draws the game", async (t) => {
  const page = await openOn(open, t, "checkers", "7k/4p3/8/2p5/1P6/8/8/8 w - 0");
  await click(page, "b4", "d6");
  await status(page, "White to move again");
  await click(page, "d6", "f8");
  await untilPly(page, 2);
  assert.equal(await square(page, "f8").getAttribute("aria-label"), "f8, white king");
  assert.deepEqual(await page.locator(".piece:not(.taken) text").allTextContents(), ["K", "K"]);

  const late = await openOn(open, t, "checkers", "7k/8/8/8/8/8/8/K7 w - 79");
  assert.equal(await late.textContent("#notes"), "plies without progress: 79");
  await click(late, "a1", "b2");
  await status(late, "Draw: 80 plies have passed");
  assert.match(await offered(late, "pgn"), /1\. a1b2 1\/2-1\/2/);
});

test("buttons pass, and choose among the pieces that a square could get", async (t) => {
  const page = await openOn(open, t, "outposts", "9/9/9/3p1t3/3P1T3/9/9/9 w - 3 2 0");
  await click(page, "b1");
  await page.getByRole("button", { name: "tower", exact: true }).click();
  await untilPly(page, 1);
  await click(page, "d5", "c5");
  await page.getByRole("button", { name: "d5c5", exact: true }).click();
  await untilPly(page, 2);
  await page.getByRole("button", { name: "pass", exact: true }).click();
  await untilPly(page, 3);
  assert.deepEqual(
    (await moves(page)).map((move) => move.replace(/[?!]/g, "")),
    ["b1t", "d5c5", "pass"],
  );
});

test("a choice among pieces outlasts an analysis that arrives, and is for the last square", async (t) => {
  const page = await open(t);
  const { promise: chosen, resolve } = Promise.withResolvers();
  await page.route("**/api/analyse", (route) => chosen.then(() => route.continue()));
  await load(page, `[Variant "outposts"]\n[FEN "9/9/9/3p1t3/3P1T3/9/9/9 w - 3 2 0"]`);
  await status(page, "to move");
  await click(page, "b1", "c1");
  const tower = page.getByRole("button", { name: "tower", exact: true });
  await tower.focus();
  resolve();
  await page.locator("#lines b").first().waitFor();
  assert.ok(await tower.evaluate((button) => button === document.activeElement));
  await tower.click();
  await untilPly(page, 1);
  assert.match((await moves(page))[0], /^c1t/);
});
