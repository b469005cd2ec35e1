import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  click,
  moves,
  newGame,
  serverAndBrowser,
  square,
  squaresThatAre,
  status,
  untilPly,
} from "./support.js";

const run = mkdtempSync(join(tmpdir(), "btzero-"));
after(() => rmSync(run, { recursive: true }));
const train = (games) =>
  execFileSync(process.env.BTZERO, [
    ...[
      "train",
      "5x5",
      "--out",
      run,
      "--log-level=off",
      "--set=stop.seconds=0",
      `--set=stop.games=${games}`,
    ],
    ...["--set=selfplay.games_per_thread=4", "--set=threads=2", "--set=gate.games=2"],
  ]);
train(16);
const { open } = serverAndBrowser("--net", run);

async function openOn8x8(t, settings, context) {
  const page = await open(t, settings, context);
  await newGame(page, { size: 8, opponent: "shipped", level: "4" });
  await square(page, "h8").waitFor();
  return page;
}

for (const colour of ["white", "black"]) {
  test(`a whole game by clicks as ${colour}, from the bottom, ends with its reason`, async (t) => {
    const page = await open(t);
    await newGame(page, { size: 8, opponent: "shipped", level: "5", colour });
    await square(page, "h8").waitFor();
    const [home, far] = await Promise.all(
      ["a1", "h8"].map((name) => square(page, name).boundingBox()),
    );
    assert.equal(home.y > far.y && home.x < far.x, colour === "white");

    for (let count = colour === "white" ? 0 : 1; ; count += 2) {
      await untilPly(page, count);
      if ((await page.textContent("#status")) !== "Your move") break;
      const pawns = await squaresThatAre(page, "movable");
      // The home row first, to lose soon.
      await click(page, pawns.find((name) => /[18]/.test(name)) ?? pawns[0]);
      await click(page, (await squaresThatAre(page, "reachable"))[0]);
    }
    assert.match(await page.textContent("#status"), /^You lose: \w+ (broke through|has no pawns)/);
    assert.deepEqual(await squaresThatAre(page, "movable"), []);
  });
}

test("a pawn moves by taps, by dragging and by the keyboard, and only where it may", async (t) => {
  const page = await openOn8x8(t, { hasTouch: true });
  await square(page, "b2").tap();
  assert.deepEqual(await squaresThatAre(page, "reachable"), ["a3", "b3", "c3"]);
  await square(page, "b4").tap();
  assert.deepEqual(await squaresThatAre(page, "reachable"), []);
  await square(page, "b2").tap();
  await square(page, "c3").tap();
  await untilPly(page, 2);
  const reply = (await moves(page))[1];
  assert.deepEqual(await squaresThatAre(page, "last"), [reply.slice(0, 2), reply.slice(2)].sort());

  await square(page, "h2").dragTo(square(page, "h4"));
  await square(page, "g2").dragTo(square(page, "f3"));
  await untilPly(page, 4);
  await square(page, "a2").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await untilPly(page, 6);
  assert.deepEqual(
    (await moves(page)).filter((_, ply) => ply % 2 === 0),
    ["b2c3", "g2f3", "a2b3"],
  );
});

test("take back, hint, stepping and resigning", async (t) => {
  const page = await openOn8x8(t);
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  await click(page, "h2", "h3");
  await untilPly(page, 4);
  await page.click("#undo");
  await untilPly(page, 2);
  assert.equal(await square(page, "h2").getAttribute("aria-label"), "h2, white pawn");

  const { promise: released, resolve } = Promise.withResolvers();
  await page.route("**/api/analyse", (route) => released.then(() => route.continue()));
  await page.click("#hint");
  await status(page, "Looking for a hint");
  resolve();
  await status(page, /Hint: \w\d\w\d/);
  await page.locator(".arrows path").waitFor();
  await page.keyboard.press("Home");
  await status(page, "An earlier position");
  assert.deepEqual(await squaresThatAre(page, "movable"), []);
  assert.equal(await square(page, "a3").getAttribute("aria-label"), "a3");
  await page.click("#last");
  await page.click("#resign");
  await status(page, "You lose: you resigned.");
  await page.click("#previous");
  await status(page, /^An earlier position$/);
});

test("Ctrl+Z takes a move back, and never brings another game", async (t) => {
  const page = await open(t);
  await click(page, "b2", "b3");
  await untilPly(page, 2);
  await newGame(page, { size: 8, opponent: "shipped" });
  await untilPly(page, 0);
  assert.equal(await page.textContent("#game-name"), "Breakthrough");
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  const game = await moves(page);
  for (let count = 0; count < 2; ++count) await page.keyboard.press("ControlOrMeta+z");
  await untilPly(page, 0);
  assert.equal(await page.locator(".square").count(), 64);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await untilPly(page, 2);
  assert.deepEqual(await moves(page), game);
});

test("a reload keeps the game, also while the opponent thinks, and another tab has its own", async (t) => {
  const page = await openOn8x8(t);
  await click(page, "d2", "e3");
  await untilPly(page, 1);
  await page.reload();
  await untilPly(page, 2);
  const game = await moves(page);
  assert.equal(game[0], "d2e3");

  const second = await openOn8x8(t, {}, page.context());
  await click(second, "a2", "a3");
  await untilPly(second, 2);
  await page.reload();
  await untilPly(page, 2);
  assert.deepEqual(await moves(page), game);
});

test("a run's generations are offered as they come, and a board without a net says so", async (t) => {
  const page = await open(t);
  train(48);
  await newGame(page, { opponent: "@6", colour: "black" });
  await untilPly(page, 1);
  assert.match(await page.textContent("#far-player"), /generation 6, level 2$/);

  await page.click("#open-new");
  await page.fill("#files", "9");
  await page.locator("#no-net", { hasText: "train quick --set game=breakthrough-9x5" }).waitFor();
  assert.deepEqual(await page.locator("#opponent option").allTextContents(), [
    "Alpha-beta baseline",
  ]);
  for (const files of ["", "1", "2.5"]) {
    await page.fill("#files", files);
    assert.match(await page.textContent("#no-net"), /2 to 11 files\.$/);
  }
  await page.fill("#files", "9");
  await page.fill("#rows", "3");
  await page.locator("#no-net", { hasText: "3 rows of pawns are not possible" }).waitFor();
});

test("a hint does not outlive its game", async (t) => {
  const page = await openOn8x8(t);
  await page.click("#hint");
  await page.locator(".arrows path").waitFor();
  await newGame(page, { level: "3" });
  await page.locator("#far-player", { hasText: "level 3" }).waitFor();
  assert.equal(await page.locator(".arrows path").count(), 0);
});

test("a faulty size does not keep another game from starting, and the colour is kept", async (t) => {
  const page = await open(t);
  await page.click("#open-new");
  await page.fill("#files", "99");
  await page.selectOption("#game", "baroj");
  await page.selectOption("#colour", "black");
  await page.click("#start");
  await untilPly(page, 1);
  await page.reload();
  await status(page, "Your move");
  await page.click("#open-new");
  await page.locator("#new-game").waitFor();
  assert.equal(await page.inputValue("#colour"), "black");
  assert.equal(await page.inputValue("#game"), "baroj");
});
