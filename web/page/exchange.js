// Copying and pasting FEN and PGN.
import { ask, messageOf } from "./api.js";
import { button, find, make, part } from "./dom.js";
import { opponentFor } from "./new-game.js";
import { playerOf } from "./words.js";

/** @import { Table } from "./table.js" */

const dialog = () => find("exchange", HTMLDialogElement);

/**
 * @param {Table} table
 * @param {Answers["read"][0]} game
 */
async function open(table, { record, fault }) {
  const setup = await ask("setup");
  dialog().close();
  await table.change((session) => ({
    record,
    variation: null,
    ply: record.moves.length,
    opponent: opponentFor(setup, record.game, session.opponent),
    analysing: true,
    flipped: false,
  }));
  if (fault) table.report(`only part of it could be read: ${fault}`);
}

/** @param {Table} table */
async function load(table) {
  try {
    const text = find("pasted", HTMLTextAreaElement).value;
    const games = await ask("read", { text, game: table.session.record.game });
    const usable = games.filter(({ record, fault }) => !fault || record.moves.length > 0);
    if (!usable[0]) throw new Error(games[0]?.fault);
    if (games.length === 1) return await open(table, usable[0]);
    part("exchange-message").textContent = `There are ${games.length} games. Choose one:`;
    const rows = games.map((game, index) => {
      const { record } = game;
      const label = `${index + 1}. ${playerOf(record, "white")} – ${playerOf(record, "black")}, ${record.moves.length} plies`;
      return make(
        "li",
        {},
        make(
          "button",
          { onclick: () => open(table, game).catch((error) => table.report(error)) },
          label,
        ),
      );
    });
    part("found").replaceChildren(...rows);
  } catch (error) {
    part("found").replaceChildren();
    part("exchange-message").textContent = messageOf(error);
  }
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} source
 * @param {string} what
 */
async function copy(source, what) {
  source.select();
  const copied = await navigator.clipboard.writeText(source.value).then(
    () => true,
    () => false,
  );
  part("exchange-message").textContent = copied
    ? `The ${what} is copied.`
    : `The ${what} is selected; copy it by hand.`;
}

/**
 * @param {Table} table
 * @param {string} pasted Loaded at once, unless it is empty.
 */
export function offerExchange(table, pasted = "") {
  const [fen, pgn] = [find("fen", HTMLInputElement), find("pgn", HTMLTextAreaElement)];
  fen.value = table.ply.fen;
  pgn.value = table.view.pgn;
  find("pasted", HTMLTextAreaElement).value = pasted;
  part("exchange-message").textContent = "";
  part("found").replaceChildren();
  button("copy-fen").onclick = () => copy(fen, "FEN");
  button("copy-pgn").onclick = () => copy(pgn, "PGN");
  button("load").onclick = () => load(table);
  dialog().showModal();
  if (pasted) void load(table);
}
