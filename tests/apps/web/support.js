import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

/** `btzero play`, which keeps its port when it is started again. */
export class Server {
  program = process.env.BTZERO;

  async start(...options) {
    const port = this.address ? new URL(this.address).port : 0;
    const command = ["play", `--port=${port}`, "--log-level=warn", ...options];
    this.process = spawn(this.program, command, { stdio: ["ignore", "pipe", "inherit"] });
    this.exited = once(this.process, "exit");
    this.address = String((await once(this.process.stdout, "data"))[0]).trim();
  }

  async stop() {
    this.process.kill("SIGKILL");
    await this.exited;
  }
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    // It may look up no name, so that it does not call its maker.
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });

/** Through Puppeteer, since Playwright drives only its own build of Firefox. */
export const launchFirefox = async () =>
  (await import("puppeteer-core")).launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    // It may look up no name, so that it does not call its maker.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
    defaultViewport: { width: 1280, height: 800 },
  });

/** For a page of Puppeteer's. */
export const untilText = (page, selector, text) =>
  page.waitForFunction(
    (where, wanted) => document.querySelector(where)?.textContent.includes(wanted),
    {},
    selector,
    text,
  );

/** With side lines in side lines, marks and comments, as the page saves it. */
export const TREE =
  "1. a2a3!? $14 {edge} ({or} 1. c2c3! c7c6 {solid} (1... d7d6?! (1... e7e6) 2. c3c4 +-) " +
  "2. b2b3) (1. d2d3) 1... a7a6 (1... h7h6 2. h2h3) 2. b2b3 0-1";
export const movetextOf = (pgn) => pgn.split("\n\n")[1].replaceAll("\n", " ");

/** Starts a server and a browser for the tests of one file. */
export const serverAndBrowser = (...options) => browserFor(new Server(), options);

export function browserFor(server, options = []) {
  let browser;
  before(async () => {
    await server.start(...options);
    browser = await launchBrowser();
  });
  after(async () => {
    await server.stop();
    await browser?.close();
  });

  /** A tab, which fails the test if its script throws or it loads anything from elsewhere. */
  const open = async (test, settings = {}, context = undefined) => {
    context ??= await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...settings,
    });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().startsWith(server.address) || faults.push(request.url()),
    );
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(server.address);
    await status(page, /Your move/);
    return page;
  };
  return { open, server };
}

export const square = (page, name) => page.locator(`[data-square=${name}]`);
export const status = (page, hasText) => page.locator("#status", { hasText }).waitFor();
export const notice = (page, hasText) => page.locator("#notice", { hasText }).waitFor();
export const noNotice = (page) => page.locator("#notice").waitFor({ state: "hidden" });

const MOVES = "#moves li:not(.variation) button";
export const moves = (page) => page.locator(MOVES).allTextContents();
export const untilPly = (page, count) =>
  page.waitForFunction(
    ([selector, wanted]) => document.querySelectorAll(selector).length === wanted,
    [MOVES, count],
  );
export const squaresThatAre = (page, kind) =>
  page
    .locator(`.square.${kind}`)
    .evaluateAll((all) => all.map((each) => each.dataset.square).sort());

export async function click(page, ...names) {
  for (const name of names) await square(page, name).click();
}

export async function newGame(page, { size, ...lists }) {
  await page.click("#open-new");
  for (const id of size ? ["#files", "#ranks"] : []) await page.fill(id, String(size));
  await page.locator("#start:enabled").waitFor();
  for (const [id, value] of Object.entries(lists)) {
    await page.selectOption(`#${id}`, value);
    await page.locator("#start:enabled").waitFor();
  }
  await page.click("#start");
}

export async function load(page, text) {
  await page.click("#open-exchange");
  await page.fill("#pasted", text);
  await page.click("#load");
}

export async function openOn(open, test, variant, fen) {
  const page = await open(test);
  await load(page, `[Variant "${variant}"]\n[FEN "${fen}"]`);
  await status(page, "to move");
  return page;
}

/** What the dialog offers to copy: "fen" or "pgn". */
export async function offered(page, id) {
  await page.click("#open-exchange");
  const text = await page.inputValue(`#${id}`);
  await page.keyboard.press("Escape");
  return text;
}

/** Puts the first of the earlier games that has this text on the board. */
export async function openEarlier(page, hasText = "") {
  await page.click("#open-earlier");
  await page.locator("#earlier .game", { hasText }).first().click();
}

export async function middleOf(locator) {
  const box = await locator.boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
