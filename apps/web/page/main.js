import { ask, askOnce, connection, messageOf } from "./api.js";
import { absorbSecondClick, button, find, isAvailable, part, setText } from "./dom.js";
import { offerEarlierGames, offerLastGame } from "./earlier-games.js";
import { Exchange } from "./exchange.js";
import { GameController } from "./game-controller.js";
import { firstSession, offerNewGame } from "./new-game.js";
import { opponentFor } from "./opponents.js";
import { Screen } from "./screen.js";
import { plyOfGame, recordSoFar, usersGame, viewRequest } from "./session.js";
import { keepGame, storedSession } from "./storage.js";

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
  "open-earlier": () => offerEarlierGames(controller),
  "open-rules": () => find("rules", HTMLDialogElement).showModal(),
  "mode-play": () => controller.change(() => ({ analysing: false, path: [], ply: Infinity })),
  "mode-analyse": () => controller.change(() => ({ analysing: true })),
  undo: () => controller.undo(),
  redo: () => controller.redo(),
  first: () => controller.change(() => ({ ply: 0 })),
  previous: () => controller.change(({ ply }) => ({ ply: ply - 1 })),
  next: () => controller.change(({ ply }) => ({ ply: ply + 1 })),
  last: () => controller.change(() => ({ ply: Infinity })),
  hint: () => screen.hint(),
  resign: () => controller.resign(),
  flip: () => controller.change(({ flipped }) => ({ flipped: !flipped })),
  "main-line": () => controller.change((session) => ({ path: [], ply: plyOfGame(session) })),
  "delete-line": () => controller.deleteLine(),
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

/**
 * Loads the tab's stored game, or a new one. A server may lack the stored game's rules, and that
 * game is then kept among the earlier games.
 */
async function firstView() {
  const fresh = firstSession(await ask("setup"));
  /** @param {Session} session */
  const withView = async (session, notice = "") => ({
    session,
    view: await ask("view", viewRequest(session)),
    notice,
  });
  const stored = storedSession() ?? fresh;
  return withView(stored).catch((error) => {
    keepGame(stored, stored.record.winner);
    const notice = `the game of this tab is under Earlier games, as it cannot be shown: ${error.message}`;
    return withView(fresh, notice);
  });
}

async function start() {
  connection.addEventListener("change", () => {
    for (const place of document.querySelectorAll(".connection"))
      setText(place, connection.message);
    // Show it here too, for as long as the page is still loading.
    setText(part("loading"), connection.message || "Loading…");
  });
  void connection.watch();
  const { session, view, notice } = await firstView();
  /** @type {GameController} */
  const controller = new GameController(session, view, () => {
    withdrawOffer();
    screen.show();
  });
  const withdrawOffer = offerLastGame(controller);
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
  document.body.classList.remove("loading");
  await controller.change(() => ({}));
  if (notice) controller.report(notice);
}

start().catch((error) => setText(part("loading"), messageOf(error)));
