// Usage: .ci/run site -- --bench. How soon the site of the shipped net is ready in Chromium, and its
// nodes in a second beside those of `btzero play`, in turns.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { StaticHost } from "../apps/site/static-host.js";
import { launchBrowser, Server, status } from "../apps/web/support.js";

const folder = mkdtempSync(join(tmpdir(), "btzero-"));
execFileSync(join(import.meta.dirname, "../../scripts/site"), ["shipped", folder]);
const [host, native, browser] = [new StaticHost(), new Server(), await launchBrowser()];
await host.start(folder);
await native.start();

const page = await browser.newPage();
const started = performance.now();
await page.goto(host.address);
await status(page, /Your move/);
console.log(`Ready after ${Math.round(performance.now() - started)} ms`);

const moves = "a2a3 h7h6 b2b3 g7g6 c2c3 f7f6".split(" ");
const record = { game: "breakthrough", fen: "", moves, headers: [], comments: [], winner: "" };
while (moves.length < 14) {
  const body = JSON.stringify({ record, level: 7, opponent: "shipped" });
  const here = await (await fetch(`${native.address}api/move`, { method: "POST", body })).json();
  const there = await page.evaluate(
    async (request) => (await import(new URL("api.js", location))).ask("move", request),
    { record, level: 7, opponent: "own" },
  );
  console.log(
    `${there.nodes} nodes against ${here.nodes}: ${(there.nodes / here.nodes).toFixed(2)}`,
  );
  moves.push(here.move);
}
await Promise.all([browser.close(), native.stop(), host.stop()]);
rmSync(folder, { recursive: true });
