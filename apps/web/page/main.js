import { ask, askOnce, connection, messageOf } from "./api.js";
import { absorbSecondClick, button, find, isAvailable, part, setText } from "./dom.js";
import { Exchange } from "./exchange.js";
import { GameController } from "./game-controller.js";
import { firstSession, offerNewGame } from "./new-game.js";
import { opponentFor } from "./opponents.js";
import { Screen } from "./screen.js";
import { plyOfGame, recordSoFar, usersGame, viewRequest } from "./session.js";
import { storedTab } from "./storage.js";

/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/** @param {GameController} controller */
async function playFromHere(controller) {
  absorbSecondClick();
  const setup = await askOnce("setup");
  await controller.replace((session) =>
    usersGame(
      recordSoFar(session),
      controller.ply.mover,
      opponentFor(setup, session.record.game, session.opponent),
    ),
  );
}

/**
 * @param {GameController} controller
 * @param {Screen} screen
 * @param {Exchange} exchange
 * @returns {Record<string, () => unknown>}
 */
const actionsOf = (controller, screen, exchange) => ({
  "open-new": () =>
    offerNewGame(
      controller.session,
      controller.view,
      (session) => void controller.replace(() => session),
    ),
  "open-exchange": () => exchange.open(),
  "open-rules": () => find("rules", HTMLDialogElement).showModal(),
  "mode-play": () =>
    controller.change(() => ({ analysing: false, variation: null, ply: Infinity })),
  "mode-analyse": () => controller.change(() => ({ analysing: true })),
  undo: () => controller.undo(),
  redo: () => controller.redo(),
  first: () => controller.change(() => ({ ply: 0 })),
  previous: () => controller.change(({ ply }) => ({ ply: ply - 1 })),
  next: () => controller.change(({ ply }) => ({ ply: ply + 1 })),
  last: () => controller.change(() => ({ ply: Infinity })),
  "take-back": () => controller.takeBack(),
  hint: () => screen.hint(),
  resign: () => controller.resign(),
  flip: () => controller.change(({ flipped }) => ({ flipped: !flipped })),
  "main-line": () => controller.change((session) => ({ variation: null, ply: plyOfGame(session) })),
  "play-on": () => playFromHere(controller),
});

/**
 * The id of the button that the keys stand for.
 * @param {KeyboardEvent} event
 */
function buttonFor({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey) return undefined;
  if ((ctrlKey || metaKey) && key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return metaKey ? undefined : KEYS[key];
}

/** A stored game that this server refuses, as it may lack those rules, is kept for Undo. */
async function firstView() {
  const session = firstSession(await ask("setup"));
  const fresh = { session, earlier: [], later: [] };
  /** @param {Tab} tab */
  const withView = async (tab, notice = "") => ({
    tab,
    view: await ask("view", viewRequest(tab.session)),
    notice,
  });
  const tab = storedTab() ?? fresh;
  return withView(tab).catch((error) =>
    withView(
      { ...tab, session, earlier: [...tab.earlier, tab.session] },
      `the game of this tab cannot be shown: ${error.message}`,
    ),
  );
}

async function start() {
  connection.addEventListener("change", () => {
    for (const place of document.querySelectorAll(".connection"))
      setText(place, connection.message);
    // Until there is a screen to do so.
    setText(part("notice"), connection.message);
  });
  void connection.watch();
  const { tab, view, notice } = await firstView();
  /** @type {GameController} */
  const controller = new GameController(tab, view, () => screen.show());
  const screen = new Screen(controller);
  const exchange = new Exchange(controller);
  connection.addEventListener("change", () => {
    screen.show();
    // The opponent's reply may have been lost.
    if (!connection.lost) void controller.change(() => ({}));
  });

  for (const [id, action] of Object.entries(actionsOf(controller, screen, exchange))) {
    button(id).onclick = async () => {
      if (!isAvailable(button(id))) return;
      await Promise.resolve(action()).catch((error) => controller.report(error));
    };
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", absorbSecondClick);
  }
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") screen.letGo();
    const id = buttonFor(event);
    if (!id) return;
    event.preventDefault();
    button(id).click();
  });
  await controller.change(() => ({}));
  if (notice) controller.report(notice);
}

part("not-started").remove();
start().catch((error) => setText(part("notice"), messageOf(error)));
