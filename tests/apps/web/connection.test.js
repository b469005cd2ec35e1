import assert from "node:assert/strict";
import { test } from "node:test";

import {
  click,
  moves,
  noNotice,
  notice,
  openEarlier,
  serverAndBrowser,
  square,
  status,
  untilPly,
} from "./support.js";

const { open, server } = serverAndBrowser();

/** The places at which pieces are drawn, or to which they glide. */
const piecePlaces = (page) =>
  page.locator(".piece").evaluateAll((all) => all.map((piece) => piece.style.cssText).sort());

test("while the server is stopped the page says so, and a dragged piece goes back", async (t) => {
  const page = await open(t);
  const places = await piecePlaces(page);
  await server.stop();
  await square(page, "g2").dragTo(square(page, "f3"));
  await notice(page, "does not answer");
  await status(page, "Waiting for the server");
  await page.locator(".movable").first().waitFor();
  assert.deepEqual(await piecePlaces(page), places);

  await server.start();
  await noNotice(page);
  await click(page, "a2", "a3");
  await untilPly(page, 2);
});

test("a suspended server is noticed, and so is its return", async (t) => {
  const page = await open(t);
  server.process.kill("SIGSTOP");
  t.after(() => server.process.kill("SIGCONT"));
  await click(page, "a2", "a3");
  await notice(page, "does not answer");
  server.process.kill("SIGCONT");
  await noNotice(page);
  await untilPly(page, 2);
});

test("a failed request loses neither a reply nor, in a reload, the game", async (t) => {
  const page = await open(t);
  const failOnce = (route) => page.route(`**/api/${route}`, (each) => each.abort(), { times: 1 });
  await failOnce("move");
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  const game = await moves(page);

  await failOnce("view");
  await page.reload();
  await status(page, "Your move");
  assert.deepEqual(await moves(page), game);
});

test("a game that the server refuses in a reload is kept among the earlier games", async (t) => {
  const page = await open(t);
  await click(page, "a2", "a3");
  await untilPly(page, 2);
  const refusal = { status: 500, json: { error: "out of memory" } };
  await page.route("**/api/view", (route) => route.fulfill(refusal), { times: 1 });
  await page.reload();
  await notice(page, "cannot be shown: out of memory");
  await openEarlier(page);
  await untilPly(page, 2);
});
