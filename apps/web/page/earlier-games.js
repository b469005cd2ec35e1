// The dialog of earlier games, and a new tab's offer of the last.
import { button, find, make, part } from "./dom.js";
import { forgetGame, isBlank, keptGames, keyOf } from "./storage.js";
import { summaryOf } from "./words.js";

/** @import { GameController } from "./game-controller.js" */

const dialog = () => find("earlier", HTMLDialogElement);

/** @param {GameController} controller */
export function offerEarlierGames(controller) {
  const onBoard = keyOf(controller.session.record);
  const games = keptGames().filter(({ session }) => keyOf(session.record) !== onBoard);
  const rows = games.map(({ session, winner, time }) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const choose = () => {
      dialog().close();
      void controller.replace(() => session);
    };
    const forget = () => {
      forgetGame(session.record);
      offerEarlierGames(controller);
    };
    const about = make("span", { className: "faint" }, `${session.record.game}, ${when}`);
    return make(
      "li",
      {},
      make(
        "button",
        { className: "game", onclick: choose },
        summaryOf({ ...session.record, winner }),
        about,
      ),
      make("button", { onclick: forget }, "Delete"),
    );
  });
  part("earlier-list").replaceChildren(...rows);
  part("no-earlier").hidden = rows.length > 0;
  if (!dialog().open) dialog().showModal();
  dialog().querySelector("button")?.focus();
}

/**
 * If the board is blank and the last game was left unfinished, offers that game. Returns a function
 * that withdraws the offer once the board has changed.
 * @param {GameController} controller
 */
export function offerLastGame(controller) {
  const { record } = controller.session;
  const [last] = isBlank(record) ? keptGames() : [];
  if (last && !last.winner) {
    button("last-game").hidden = false;
    button("last-game").onclick = () => controller.replace(() => last.session);
  }
  return () => (button("last-game").hidden ||= controller.session.record !== record);
}
