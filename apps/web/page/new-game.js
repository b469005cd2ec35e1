import { ask, askOnce, messageOf } from "./api.js";
import { button, find, make, part } from "./dom.js";
import { opponentFor, opponentsFor } from "./opponents.js";
import { usersGame } from "./session.js";
import { hasServer } from "./transport.js";

const FIRST_LEVEL = 2;
/** What each field of the size counts. */
const SIZES = { files: "files", ranks: "ranks", rows: "rows of pawns" };

/** @param {string} id */
const list = (id) => find(id, HTMLSelectElement);
/** @param {string} id */
const field = (id) => find(id, HTMLInputElement);

/**
 * @param {string} game
 * @returns {GameRecord}
 */
const emptyRecord = (game) => ({
  game,
  fen: "",
  moves: [],
  headers: [],
  comments: [],
  marks: [],
  variations: [],
  winner: "",
});

/** @param {Setup} setup */
export function firstSession(setup) {
  const game = setup.nets[0]?.game ?? "breakthrough";
  return usersGame(emptyRecord(game), "white", opponentFor(setup, game, { level: FIRST_LEVEL }));
}

function chosenGame() {
  const sized = list("game").value === "breakthrough";
  // Disable the size while it is hidden, or an invalid value in it would block the form.
  const size = find("size", HTMLFieldSetElement);
  size.hidden = size.disabled = !sized;
  const [files, ranks, rows] = Object.keys(SIZES).map((id) => field(id).valueAsNumber);
  return sized ? `breakthrough-${files}x${ranks}-${rows}` : list("game").value;
}

function faultOfSize() {
  for (const [id, unit] of Object.entries(SIZES)) {
    const { willValidate, validity, min, max } = field(id);
    if (willValidate && !validity.valid) return `a board takes ${min} to ${max} ${unit}.`;
  }
  return "";
}

/**
 * @param {Session} current
 * @param {View} shown
 * @param {(session: Session) => void} onStart
 */
export async function offerNewGame(current, shown, onStart) {
  const setup = await askOnce("setup");
  const dialog = find("new-game", HTMLDialogElement);
  let game = "";

  /** The server says whether there is such a board, and what it is called. */
  async function offerOpponents() {
    const asked = chosenGame();
    button("start").disabled = true;
    try {
      if (faultOfSize()) throw new Error(faultOfSize());
      const view = await ask("view", { record: emptyRecord(asked) });
      if (asked !== chosenGame()) return;
      game = view.game;
      const choices = opponentsFor(setup, game);
      const wish = game === current.record.game ? current.opponent : { level: FIRST_LEVEL };
      list("opponent").replaceChildren(
        ...choices.map(({ id, label }) => make("option", { value: id }, label)),
      );
      list("opponent").value = opponentFor(setup, game, wish).id;
      part("no-net").textContent =
        choices.length > 1 || !hasServer
          ? ""
          : `This board has no net yet. Train one in a minute: btzero train quick --set game=${game} --out runs/${game}, ` +
            `and then start btzero play --net runs/${game}`;
      button("start").disabled = false;
    } catch (error) {
      if (asked === chosenGame()) part("no-net").textContent = messageOf(error);
    }
  }

  const { about, board } = shown;
  list("game").replaceChildren(
    ...setup.games.map(({ name, title }) => make("option", { value: name }, title)),
  );
  list("game").value = about.name;
  if (about.name === "breakthrough") {
    field("files").value = String(board.files);
    field("ranks").value = String(board.ranks);
    field("rows").value = shown.game.split("-")[2] ?? "2";
  }
  list("level").replaceChildren(
    ...setup.levels.map((name, index) =>
      make("option", { value: String(index + 1) }, `${index + 1}. ${name}`),
    ),
  );
  list("level").value = String(current.opponent.level);
  list("colour").value = current.eitherSide ? "random" : current.human;
  list("game").oninput = part("size").oninput = offerOpponents;
  dialog.onsubmit = () => {
    const colour = list("colour").value;
    const human =
      colour === "white" || (colour === "random" && Math.random() < 0.5) ? "white" : "black";
    const wish = { id: list("opponent").value, level: Number(list("level").value) };
    const session = usersGame(emptyRecord(game), human, opponentFor(setup, game, wish));
    onStart({ ...session, eitherSide: colour === "random" });
  };
  await offerOpponents();
  dialog.showModal();
}
