import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import {
  browserFor,
  click,
  launchFirefox,
  moves,
  movetextOf,
  newGame,
  Server,
  status,
  TREE,
  untilPly,
  untilText,
} from "../web/support.js";
import { StaticHost } from "./static-host.js";

const ROOT = join(import.meta.dirname, "../../..");
const NAME = "Zoë's <b>net";
const folder = mkdtempSync(join(tmpdir(), "btzero-"));
after(() => rmSync(folder, { recursive: true }));
const site = (...words) =>
  spawnSync(join(ROOT, "scripts/site"), words, { cwd: folder, encoding: "utf8" });

copyFileSync(join(ROOT, "models/breakthrough.safetensors"), join(folder, `${NAME}.safetensors`));
const made = site(`${NAME}.safetensors`, "my site");
assert.equal(made.status, 0, made.stderr);
const { open, server: host } = browserFor(new StaticHost(), [join(folder, "my site")]);
const native = new Server();
before(() => native.start());
after(() => native.stop());

const RECORD = { game: "breakthrough", fen: "", moves: [], headers: [], comments: [], winner: "" };
const askSite = (page, question, request) =>
  page.evaluate(
    async (asked) => (await import(new URL("api.js", location))).ask(...asked),
    [question, request],
  );

test("on a slow line it says that it is loading, and then plays and reviews without one", async (t) => {
  const page = await open(t);
  const { promise: released, resolve } = Promise.withResolvers();
  await page.context().route("**/btzero.wasm", (route) => released.then(() => route.continue()));
  await page.reload();
  assert.equal((await page.innerText("body")).replace(/\s+/g, " ").trim(), "btzero Loading…");
  resolve();
  await status(page, "Your move");
  await page.context().route("**", (route) => route.abort());
  await page.context().setOffline(true);

  await newGame(page, { level: "6" });
  assert.equal(await page.textContent("#opponent option"), NAME);
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  await page.click("#hint");
  await page.locator(".arrows path").first().waitFor({ state: "attached" });
  await page.click("#mode-analyse");
  await page.locator("#graph polygon[points*='340,']").waitFor();
  await newGame(page, { game: "sortie", level: "3" });
  await untilPly(page, 0);
  await click(page, "a2", "a3");
  await untilPly(page, 2);
});

test("in Firefox, a game is played, offered in the next tab, and a record reviewed", async (t) => {
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const faults = [];
  const openTab = async () => {
    const page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(host.address);
    await untilText(page, "#status", "Your move");
    return page;
  };
  const untilReply = (page) => page.waitForSelector("#moves li > span:nth-child(3) button");
  const first = await openTab();
  for (const name of ["a2", "a3"]) await first.click(`[data-square=${name}]`);
  await untilReply(first);
  await first.close();

  const page = await openTab();
  await page.click("#last-game");
  await untilReply(page);
  await page.click("#hint");
  await untilText(page, "#status", "Hint: ");
  await page.click("#open-exchange");
  await page.$eval("#pasted", (field, text) => (field.value = text), TREE);
  await page.click("#load");
  await page.waitForSelector("#graph polygon[points*='340,']");
  await page.locator("#open-exchange").click();
  assert.equal(movetextOf(await page.$eval("#pgn", (field) => field.value)), TREE);
  assert.deepEqual(faults, []);
});

test("a file is read and analysed, and a bad one gets its cause", async (t) => {
  const page = await open(t);
  const choose = async (text) => {
    await page.click("#open-exchange");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.click("#open-file"),
    ]);
    await chooser.setFiles({
      name: "a.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(`\ufeff${text}`, "utf16le"),
    });
  };
  await choose('[White "Zoë"]\n\n1. a2-a3 b7-b6 2. a3-a4 b6-b5 3. a4xb5 resign');
  await status(page, "White wins: Black resigned");
  assert.equal(await page.textContent("#near-player"), "Zoë");
  await page.locator("#graph circle").first().waitFor();
  assert.match((await moves(page))[3], /^b6b5\?/);
  await page.keyboard.press("ArrowLeft");
  await page.locator("#lines li:first-child", { hasText: /White \d+%a4b5/ }).waitFor();
  await assert.rejects(
    askSite(page, "view", { record: { ...RECORD, moves: ["a2a4"] } }),
    /can only go to/,
  );
});

test("its search chooses the native program's moves", async (t) => {
  const page = await open(t);
  const record = { ...RECORD, moves: "a2a3 h7h6 b2b3 g7g6 c2c3 f7f6".split(" ") };
  while (record.moves.length < 30) {
    const body = JSON.stringify({ record, level: 6, opponent: "shipped" });
    const wanted = await (
      await fetch(`${native.address}api/move`, { method: "POST", body })
    ).json();
    assert.deepEqual(await askSite(page, "move", { record, level: 6, opponent: "own" }), wanted);
    record.moves.push(wanted.move);
  }
});

test("a site that lacks a file says so", async (t) => {
  const page = await open(t);
  const without = async (file) => {
    await page
      .context()
      .route(`**/${file}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.goto(host.address);
  };
  assert.ok(await page.isHidden("#loading"));
  for (const file of ["net.safetensors", "btzero.wasm"]) {
    await without(file);
    await page.locator("#loading", { hasText: `${file} is missing` }).waitFor();
  }
  await without("board.js");
  await page.getByText("scripts have not loaded").waitFor();
});

test("another site on the same host keeps a game of its own", async (t) => {
  const page = await open(t);
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  await page.goto(new URL("other/", host.address).href);
  await status(page, "Your move");
  assert.deepEqual(await moves(page), []);
  await page.goto(host.address);
  await untilPly(page, 2);
});

test("a resnet is taken, and a folder of other files or a bad net is refused", () => {
  const tower = site(join(ROOT, "tests/data/formats/1/resnet.safetensors"), "tower");
  assert.equal(tower.status, 0, tower.stderr);
  assert.equal(readFileSync(join(folder, "tower/net-name.txt"), "utf8"), "resnet");
  assert.match(site("shipped", ".").stderr, /is not empty/);
  assert.match(site("shipped", "--out", "new").stderr, /"--out" is not expected/);
  assert.match(site("shipped", "--help").stdout, /^Usage/);
  assert.equal(site("--game", "sortie", "shipped", "sortie").status, 0);
  const missing = site("nothing", "new");
  assert.deepEqual([missing.status, existsSync(join(folder, "new"))], [2, false]);
});
