import assert from "node:assert/strict";
import { test } from "node:test";

import { launchFirefox, Server, untilText } from "./support.js";

test("in Firefox, a game and a position go through the clipboard", async (t) => {
  const server = new Server();
  await server.start();
  t.after(() => server.stop());
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));

  const until = (selector, text) => untilText(page, selector, text);
  const withControl = async (key) => {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
  };

  await page.goto(server.address);
  await until("#status", "Your move");
  await page.click("#open-exchange");
  await page.type("#pasted", '[Black "café"] 1. a2a3 b7b6 2. a3a4 *');
  await page.click("#load");
  await until("#status", "Black to move");
  for (const [copy, plies, far] of [
    ["#copy-pgn", 3, "café"],
    ["#copy-fen", 0, "Black"],
  ]) {
    await page.click("#open-exchange");
    await page.click(copy);
    await until("#exchange-message", "is copied");
    await page.keyboard.press("Escape");
    await page.click("#open-new");
    await page.locator("#new-game[open] #start:enabled").click();
    await until("#status", "Your move");
    await withControl("v");
    await until("#status", "Black to move");
    await until("#far-player", far);
    assert.equal((await page.$$("#moves button")).length, plies);
    assert.ok(await page.$('[aria-label="a4, white pawn"]'));
  }
  assert.deepEqual(faults, []);
});
