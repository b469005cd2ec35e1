import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launchBrowser } from "./support.js";

let browser;
let report;

before(async () => {
  const folder = mkdtempSync(join(tmpdir(), "btzero-"));
  const btzero = (...words) =>
    execFileSync(process.env.BTZERO, [...words, "--log-level=warn"], { cwd: folder });
  const settings = ["stop.seconds=0", "stop.games=100", "exact.positions=0"];
  const long = "selfplay.opening_plies=0 search.first_play_reduction=0.123 learner.warmup_steps=4";
  btzero(
    ...["experiment", "5x5", "--out=lab", `--try=${long}`, "--seeds=2", "--games=2"],
    ...settings.map((setting) => `--set=${setting}`),
  );
  btzero("report", "lab", "--nodes=3", "--games=10");
  report = readFileSync(join(folder, "lab/report.html"), "utf8");
  rmSync(folder, { recursive: true });
  browser = await launchBrowser();
});
after(() => browser?.close());

async function shown(settings) {
  const page = await browser.newPage(settings);
  await page.setContent(report);
  return page;
}

for (const width of [390, 700, 790, 1280]) {
  test(`at ${width} px, a report's text is legible, whole, and needs no scrolling`, async () => {
    const page = await shown({ viewport: { width, height: 800 } });
    const faults = await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      const found = [...document.querySelectorAll("body *:not(svg *)")]
        .filter((element) => element.getBoundingClientRect().right > innerWidth)
        .map((element) => `${element.tagName} sticks out`);
      if (document.documentElement.scrollWidth > innerWidth) found.push("it scrolls");
      for (const text of document.querySelectorAll("svg text")) {
        const [box, frame] = [text, text.ownerSVGElement].map((e) => e.getBoundingClientRect());
        const { a, b } = text.getScreenCTM();
        if (12 * Math.hypot(a, b) < 9) found.push(`${text.textContent} is small`);
        if (
          box.right > frame.right + 1 ||
          box.left < frame.left - 1 ||
          box.bottom > frame.bottom + 1
        )
          found.push(`${text.textContent} is cut`);
      }
      return found;
    });
    assert.deepEqual(faults, []);
  });
}

test("on a phone, each figure of the table stands under its own heading", async () => {
  const page = await shown({ viewport: { width: 390, height: 800 } });
  const [headings, shownWithCells] = await page.evaluate(() => [
    [...document.querySelectorAll("th")].slice(1).map((cell) => `"${cell.textContent.trim()}"`),
    [...document.querySelectorAll("tr:last-child td")]
      .slice(1)
      .map((cell) => getComputedStyle(cell, "::before").content),
  ]);
  assert.deepEqual(shownWithCells, headings);
});

test("a report follows a dark theme, its charts too", async () => {
  const brightness = async (colorScheme) =>
    (await shown({ colorScheme })).evaluate(() =>
      [
        getComputedStyle(document.body).backgroundColor,
        getComputedStyle(document.querySelector("svg text")).fill,
      ].map((colour) => Number(colour.match(/\d+/)[0]) > 127),
    );
  assert.deepEqual(await brightness("light"), [true, false]);
  assert.deepEqual(await brightness("dark"), [false, true]);
});
