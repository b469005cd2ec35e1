// The dialog that copies, saves, pastes and opens FEN and PGN.
import { ask, messageOf, MOST_BYTES, tooLarge } from "./api.js";
import { button, find, make, part } from "./dom.js";
import { sessionOfRecord } from "./opponents.js";
import { isUsersGame, opponentsName } from "./session.js";
import { storedFound, storeFound } from "./storage.js";
import { other, playerOf, summaryOf, USER } from "./words.js";

/** @import { GameController } from "./game-controller.js" */

const dialog = () => find("exchange", HTMLDialogElement);
const fenField = () => find("fen", HTMLInputElement);
const pgnField = () => find("pgn", HTMLTextAreaElement);
const pastedField = () => find("pasted", HTMLTextAreaElement);

/** @param {string} message */
const say = (message) => (part("exchange-message").textContent = message);

/** @param {ReadGame} game */
const isUsable = ({ record, fault }) => !fault || record.moves.length > 0;

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} source
 * @param {string} what
 */
async function copy(source, what) {
  try {
    await navigator.clipboard.writeText(source.value);
    say(`The ${what} is copied.`);
  } catch {
    source.focus();
    source.select();
    say(`The ${what} is selected; copy it by hand.`);
  }
}

/** @param {View} view */
function save({ game, pgn }) {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  make("a", { href, download: `${game}.pgn` }).click();
  URL.revokeObjectURL(href);
}

/**
 * Reads a file as one character for each byte, and leaves it to the server to find the encoding.
 * @param {File} file
 */
async function bytesOf(file) {
  if (file.size > MOST_BYTES) throw tooLarge();
  return Array.from(new Uint8Array(await file.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  ).join("");
}

/**
 * What the user should know about a game that has just been loaded.
 * @param {Session} session
 * @param {string[]} caveats
 */
function caveatOf(session, caveats) {
  const { record, fault, human, opponent } = session;
  if (fault) return `only part of it could be read: ${fault}`;
  if (caveats[0])
    return caveats[0] + (caveats.length > 1 ? ` (and ${caveats.length - 1} more)` : "");
  if (record.winner || playerOf(record, human) !== USER || isUsersGame(session)) return "";
  return (
    `"${playerOf(record, other(human))}" is not on this server. ` +
    `Play from here goes on against "${opponentsName(opponent)}".`
  );
}

/** @param {ReadGame[]} games */
function countOf(games) {
  const faulty = games.flatMap(({ fault }, index) => (fault ? [{ fault, number: index + 1 }] : []));
  const [first, ...others] = faulty;
  const count = `There are ${games.length} games. Choose one.`;
  if (!first) return count;
  const more =
    others.length > 0 ? ` Also faulty: ${others.map(({ number }) => number).join(", ")}.` : "";
  return `${count} Game ${first.number} has a fault: ${first.fault}.${more}`;
}

export class Exchange {
  #controller;

  /** @param {GameController} controller */
  constructor(controller) {
    this.#controller = controller;
    const picker = find("file", HTMLInputElement);
    button("copy-fen").onclick = () => copy(fenField(), "FEN");
    button("copy-pgn").onclick = () => copy(pgnField(), "PGN");
    button("save-pgn").onclick = () => save(controller.view);
    button("load").onclick = () => this.#load(pastedField().value);
    button("open-file").onclick = () => picker.click();
    picker.onchange = () => {
      if (picker.files?.[0]) void this.#load(picker.files[0]);
      // Without this, choosing the same file again would do nothing.
      picker.value = "";
    };
    document.addEventListener("paste", (event) => {
      if (event.target !== pastedField() || !dialog().open) this.#take(event, event.clipboardData);
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (event.dataTransfer?.files[0]) event.preventDefault();
      if (event.target !== pastedField() || event.defaultPrevented) {
        this.#take(event, event.dataTransfer);
      }
    });
    this.#list(storedFound());
  }

  open() {
    fenField().value = this.#controller.ply.fen;
    pgnField().value = this.#controller.view.pgn;
    say("");
    if (!dialog().open) dialog().showModal();
  }

  /**
   * Loads what is pasted or dropped, unless another dialog is open.
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  #take(event, data) {
    // Word processors copy a picture of the text along with it.
    const file = [...(data?.files ?? [])].find(({ type }) => !type.startsWith("image/"));
    const source = file ?? data?.getData("text");
    if (!source || document.querySelector("dialog[open]:not(#exchange)")) return;
    event.preventDefault();
    if (typeof source === "string") pastedField().value = source;
    this.open();
    void this.#load(source);
  }

  /** @param {string | File} source */
  async #load(source) {
    try {
      const content =
        typeof source === "string" ? { text: source } : { file: await bytesOf(source) };
      const games = await ask("read", { ...content, game: this.#controller.session.record.game });
      const usable = games.find(isUsable);
      if (!usable) throw new Error(games[0]?.fault);
      if (games.length === 1) return await this.#show(usable);
      storeFound(games);
      this.#list(games);
      pastedField().value = "";
      say(countOf(games));
      part("found").querySelector("button")?.focus();
      // The message may be covering the list.
      part("found").scrollIntoView();
    } catch (error) {
      say(messageOf(error));
    }
  }

  /**
   * Lists the games of a file. The list stays until another file replaces it.
   * @param {ReadGame[]} games
   */
  #list(games) {
    const rows = games.map((game, index) => {
      const { record, fault } = game;
      const choose = () => this.#show(game).catch((error) => say(messageOf(error)));
      const row = make(
        "button",
        { onclick: choose, disabled: !isUsable(game) },
        `${index + 1}. ${summaryOf(record)}`,
      );
      if (fault) row.append(make("span", { className: "fault" }, messageOf(fault)));
      return make("li", {}, row);
    });
    part("found").replaceChildren(...rows);
  }

  /** @param {ReadGame} game */
  async #show({ record, fault, caveats }) {
    const controller = this.#controller;
    const setup = await ask("setup");
    // The user may have closed the dialog while the server was away.
    if (!dialog().open) return;
    dialog().close();
    pastedField().value = "";
    const session = sessionOfRecord(setup, record, controller.session.opponent);
    await controller.replace(() => ({ ...session, fault, analysing: true }));
    if (controller.session.record === record)
      controller.report(caveatOf(controller.session, caveats));
  }
}
