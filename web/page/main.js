import { ask, messageOf } from "./api.js";
import { button, find, part } from "./dom.js";
import { offerExchange } from "./exchange.js";
import { firstSession, offerNewGame, sessionOf } from "./new-game.js";
import { Screen } from "./screen.js";
import { shownRecord, storedSession, Table, withMoves } from "./table.js";

/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/** @param {Session} session */
function backToTheGame({ record, variation, ply }) {
  const parting = (variation ?? []).findIndex((move, index) => move !== record.moves[index]);
  return { variation: null, ply: parting < 0 ? ply : Math.min(ply, parting) };
}

/**
 * @param {Table} table
 * @param {Screen} screen
 * @returns {Record<string, () => unknown>}
 */
const actionsOf = (table, screen) => ({
  "open-new": () =>
    offerNewGame(table.session, table.view, (session) => void table.change(() => session)),
  "open-exchange": () => offerExchange(table),
  "open-rules": () => find("rules", HTMLDialogElement).showModal(),
  "mode-play": () => table.change(() => ({ analysing: false, variation: null, ply: Infinity })),
  "mode-analyse": () => table.change(() => ({ analysing: true })),
  first: () => table.change(() => ({ ply: 0 })),
  previous: () => table.change(({ ply }) => ({ ply: ply - 1 })),
  next: () => table.change(({ ply }) => ({ ply: ply + 1 })),
  last: () => table.change(() => ({ ply: Infinity })),
  "take-back": () => table.takeBack(),
  hint: () => screen.hint(),
  resign: () => table.resign(),
  flip: () => table.change(({ flipped }) => ({ flipped: !flipped })),
  "main-line": () => table.change(backToTheGame),
  "play-on": () =>
    table.change((session) => {
      const record = shownRecord(session);
      return sessionOf(
        withMoves(record, record.moves.slice(0, session.ply)),
        table.ply.mover,
        session.opponent,
      );
    }),
});

/** @param {Session} session */
const withView = async (session) => ({
  session,
  view: await ask("view", { record: shownRecord(session) }),
});

async function start() {
  const fresh = firstSession(await ask("setup"));
  const { session, view } = await withView(storedSession() ?? fresh).catch(() => withView(fresh));
  /** @type {Table} */
  const table = new Table(session, view, () => screen.show());
  const screen = new Screen(table);

  for (const [id, action] of Object.entries(actionsOf(table, screen))) {
    button(id).onclick = () => Promise.resolve(action()).catch((error) => table.report(error));
  }
  for (const close of document.querySelectorAll("dialog .close")) {
    close.addEventListener("click", () => close.closest("dialog")?.close());
  }
  const inDialog = () => document.querySelector("dialog[open]") !== null;
  document.addEventListener("keydown", (event) => {
    const id = KEYS[event.key];
    if (!id || event.defaultPrevented || event.altKey || event.metaKey || inDialog()) return;
    event.preventDefault();
    button(id).click();
  });
  document.addEventListener("paste", (event) => {
    if (inDialog()) return;
    event.preventDefault();
    offerExchange(table, event.clipboardData?.getData("text"));
  });
  await table.change(() => ({}));
}

start().catch((error) => (part("notice").textContent = messageOf(error)));
