// Loading and saving games, and getting back those that were replaced.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  click,
  load,
  moves,
  movetextOf,
  newGame,
  notice,
  offered,
  openEarlier,
  serverAndBrowser,
  square,
  status,
  TREE,
  untilPly,
} from "./support.js";

const { open } = serverAndBrowser();

test("a game and a position go through the clipboard", async (t) => {
  const page = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await load(page, '[Black "café"]\n\n1. a2a3 b7b6 2. a3a4 *');
  await untilPly(page, 3);
  for (const [copy, plies, far] of [
    ["#copy-pgn", 3, "café"],
    ["#copy-fen", 0, "Black"],
  ]) {
    await page.click("#open-exchange");
    await page.click(copy);
    await page.locator("#exchange-message", { hasText: "is copied" }).waitFor();
    await page.click("#exchange .close");
    await newGame(page, { colour: "white" });
    await status(page, "Your move");
    await page.keyboard.press("ControlOrMeta+v");
    await status(page, "Black to move");
    assert.equal((await moves(page)).length, plies);
    assert.equal(await page.textContent("#far-player"), far);
    assert.equal(await square(page, "a4").getAttribute("aria-label"), "a4, white pawn");
  }
});

test("whatever replaces a game leaves it among the earlier games, also after a reload", async (t) => {
  const page = await open(t);
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  const game = await offered(page, "pgn");
  const playFromTheStart = async () => {
    for (const id of ["#mode-analyse", "#first", "#play-on"]) await page.click(id);
  };
  for (const replace of [
    () => load(page, "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b"),
    () => newGame(page, { game: "sortie" }),
    playFromTheStart,
  ]) {
    await replace();
    await untilPly(page, 0);
    await page.reload();
    await openEarlier(page, "You – ");
    await untilPly(page, 2);
    assert.equal(await offered(page, "pgn"), game);
  }
  await page.click("#open-earlier");
  const position = page.locator("#earlier li", { hasText: "A position" });
  await position.getByRole("button", { name: "Delete" }).click();
  assert.equal(await position.count(), 0);
});

test("the game of a tab that was closed is offered in the next, until it is over", async (t) => {
  const first = await open(t);
  await click(first, "a2", "a3");
  await untilPly(first, 2);
  const game = await moves(first);
  await first.close();

  const second = await open(t, {}, first.context());
  await second.click("#last-game");
  await untilPly(second, 2);
  assert.deepEqual(await moves(second), game);
  assert.ok(await second.isHidden("#last-game"));
  await second.click("#resign");
  await status(second, "You lose");

  const third = await open(t, {}, first.context());
  assert.ok(await third.isHidden("#last-game"));
  await third.click("#open-earlier");
  assert.match(
    (await third.locator("#earlier .game").allTextContents()).join(),
    /^You[^:]*: 0–1, 2 plies[^–]*$/,
  );
});

test("a browser that keeps nothing is named, and its tab still has the earlier games", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  await notice(page, "does not keep the game");
  await newGame(page, { game: "sortie" });
  await untilPly(page, 0);
  await openEarlier(page);
  await untilPly(page, 2);
});

test("a record comes back whole from saving and loading, with a line that was added", async (t) => {
  const page = await open(t);
  await load(page, TREE);
  await untilPly(page, 3);
  assert.equal(movetextOf(await offered(page, "pgn")), TREE);
  await page.getByRole("button", { name: "c7c6", exact: true }).click();
  await page.locator("#remark", { hasText: "solid" }).waitFor();
  await page.getByRole("button", { name: "1… d7d6?!" }).click();
  await page.locator("#moves [aria-current=true]", { hasText: "d7d6" }).waitFor();
  await click(page, "g2", "g3");
  await page.getByRole("button", { name: "2. g2g3" }).waitFor();

  await page.click("#open-exchange");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-pgn")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.equal(movetextOf(saved), TREE.replace("+-)", "+- (2. g2g3))"));
  const next = await open(t);
  await load(next, saved);
  await untilPly(next, 3);
  assert.equal((await moves(next))[0], "a2a3!? +=");
  assert.equal(await offered(next, "pgn"), saved);
});

test("moves that are taken back stay as a side line, if anything was said about them", async (t) => {
  const page = await open(t);
  const players = '[White "You"] [Black "Alpha-beta baseline, level 1"]';
  await load(page, `${players} 1. a2a3 a7a6 2. b2b3! b7b6 (2... c7c6 {or}) *`);
  await untilPly(page, 4);
  await page.click("#mode-play");
  await page.click("#undo");
  await untilPly(page, 2);
  assert.equal(
    movetextOf(await offered(page, "pgn")),
    "1. a2a3 a7a6 (1... a7a6 2. b2b3! b7b6 (2... c7c6 {or})) *",
  );
});

test("what version 0.2.0 left in the tab opens whole", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    const recordOf = (moves) => ({
      game: "breakthrough",
      fen: "",
      moves,
      headers: [["White", moves[0]]],
      comments: ["", "first"],
      winner: "",
    });
    const sessionOf = (moves, variations, variation) => ({
      record: recordOf(moves),
      fault: "",
      variations,
      variation,
      ply: 2,
      human: "white",
      eitherSide: false,
      opponent: { id: "shipped", level: 2, label: "The shipped net" },
      analysing: true,
      flipped: false,
    });
    const lines = [
      ["b2b3", "b7b6"],
      ["b2b3", "c7c6"],
      ["a2a3", "a7a6", "h2h3"],
    ];
    const replaced = {
      earlier: [sessionOf(["d2d3"], [["e2e3"]], null)],
      later: [sessionOf(["f2f3"], [], null)],
    };
    for (const [key, value] of Object.entries({
      "btzero-session-1": sessionOf(["a2a3", "a7a6"], lines, lines[1]),
      "btzero-replaced-1": replaced,
      "btzero-found-1": [{ record: recordOf(["g2g3"]), fault: "" }],
    })) {
      sessionStorage.setItem(key, JSON.stringify(value));
    }
  });
  await page.reload();
  await untilPly(page, 2);
  assert.equal(await page.textContent("#moves [aria-current=true]"), "1… c7c6");
  const shown = async (name) => {
    await page.locator("#near-player", { hasText: name }).waitFor();
    return movetextOf(await offered(page, "pgn"));
  };
  assert.equal(
    await shown("a2a3"),
    "1. a2a3 {first} (1. b2b3 b7b6 (1... c7c6)) 1... a7a6 (1... a7a6 2. h2h3) *",
  );
  await openEarlier(page, "d2d3");
  assert.equal(await shown("d2d3"), "1. d2d3 {first} (1. e2e3) *");
  await openEarlier(page, "f2f3");
  assert.equal(await shown("f2f3"), "1. f2f3 {first} *");
  await page.click("#open-exchange");
  await page.click("#found button");
  assert.equal(await shown("g2g3"), "1. g2g3 {first} *");
});

test("a game that version 0.1.0 left in the tab goes on", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    const label = "Alpha-beta baseline, level 3";
    const headers = Object.entries({ White: "You", Black: label });
    const record = {
      game: "breakthrough",
      fen: "",
      moves: ["a2a3"],
      headers,
      comments: [],
      winner: "",
    };
    const opponent = { id: "baseline", level: 3, label };
    const session = {
      record,
      variation: null,
      ply: 1,
      human: "white",
      opponent,
      analysing: false,
      flipped: false,
    };
    sessionStorage.setItem("btzero-session-1", JSON.stringify(session));
  });
  await page.reload();
  await untilPly(page, 2);
  assert.ok(await page.isEnabled("#mode-play"));
});

for (const [white, black, played] of [
  ["You", "Alpha-beta baseline, level 6", "1. a2a3"],
  ["Alpha-beta baseline, level 6", "You", "1. a2a3 a7a6"],
]) {
  test(`in a loaded game of ${white} and ${black}, the named opponent plays on`, async (t) => {
    const page = await open(t);
    await load(page, `[White "${white}"]\n[Black "${black}"]\n\n${played} *`);
    const asked = page.waitForRequest("**/api/move");
    await page.click("#mode-play");
    const { opponent, level } = (await asked).postDataJSON();
    assert.deepEqual([opponent, level], ["baseline", 6]);
    await status(page, "Your move");
    assert.equal(await page.textContent("#near-player"), "You");
  });
}

test("nobody plays on under the name of an opponent that the server lacks", async (t) => {
  const page = await open(t);
  await load(page, '[White "You"]\n[Black "mine, best net, level 5"]\n\n1. a2a3 a7a6 *');
  await notice(page, "is not on this server");
  assert.ok(await page.isDisabled("#mode-play"));
  await page.click("#play-on");
  await status(page, "Your move");
  assert.equal(await page.textContent("#far-player"), "The shipped net, level 2");
});

test("a list of games shows their faults and stays, and a faulty game has no result", async (t) => {
  const page = await open(t);
  await load(page, "nonsense");
  await page.locator("#exchange-message", { hasText: "no FEN or game" }).waitFor();
  await page.fill("#pasted", "1. a2a3 *\n1. h2h3 h7h6 2. h3h5 a7a6 0-1");
  await page.click("#load");
  await page.locator("#exchange-message", { hasText: /Game 2 has a fault: .*h3h5/ }).waitFor();
  assert.equal(await page.textContent("#found button"), "1. a2a3: unfinished, 1 ply");
  await page.locator("#found li:nth-child(2) button", { hasText: '"h3h5" is not legal' }).click();
  await notice(page, "move 2 (White)");
  await page.reload();
  await status(page, "The record breaks off. White to move");
  assert.match(await page.textContent("#remark"), /"h3h5" is not legal/);
  assert.deepEqual(
    (await moves(page)).map((move) => move.slice(0, 4)),
    ["h2h3", "h7h6"],
  );
  assert.match(await offered(page, "pgn"), /h7h6 \*\n/);

  await page.click("#open-exchange");
  await page.click("#found li:first-child button");
  await untilPly(page, 1);
});

test("a file that is dropped on the page is loaded", async (t) => {
  const page = await open(t);
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["1. a2a3 a7a6 2. b2b3"], "game.txt"));
    return data;
  });
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await untilPly(page, 3);
});

test("a file is opened and saved, and one that is too large is refused", async (t) => {
  const page = await open(t);
  await page.click("#open-exchange");
  const choose = async (buffer) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.click("#open-file"),
    ]);
    await chooser.setFiles({ name: "games.pgn", mimeType: "text/plain", buffer });
  };
  await choose(Buffer.alloc(2 << 20));
  await page.locator("#exchange-message", { hasText: "more than the 1 MB" }).waitFor();
  await choose(Buffer.from('[Black "café"]\r\n\r\n1. b2-c3 *'));
  await untilPly(page, 1);
  assert.equal(await square(page, "c3").getAttribute("aria-label"), "c3, white pawn");

  await page.click("#open-exchange");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-pgn")]);
  assert.equal(download.suggestedFilename(), "breakthrough.pgn");
  assert.match(readFileSync(await download.path(), "utf8"), /^\[Black "café"\]\n.*1\. b2c3 \*\n/s);
});
