import { showChance, showGraph, showLines } from "./analysis.js";
import { connection, Memo, messageOf } from "./api.js";
import { Board } from "./board.js";
import { button, make, part, setAvailable, setText } from "./dom.js";
import { showMoves } from "./moves.js";
import { inVariation, isUsersGame, plyOfGame, recordSoFar } from "./session.js";
import { mistakeAt, resultOf, statusOf } from "./status.js";
import { branchAt } from "./tree.js";
import { other, playerOf } from "./words.js";

/** @import { GameController } from "./game-controller.js" */

/** @param {About} about */
function showRules({ name, title, credit, rules }) {
  part("rules-title").textContent = title;
  part("rules-list").replaceChildren(...rules.filter(Boolean).map((rule) => make("li", {}, rule)));
  part("credit").textContent = credit && `${title}: ${credit}.`;
  part("tips").hidden = name !== "breakthrough";
}

/** @param {View} view */
function showName({ game, about, board }) {
  const name = game === about.name ? about.title : `${about.title} ${board.files}×${board.ranks}`;
  part("game-name").textContent = name;
  document.title = `${name} – btzero`;
}

/** Draws the whole page for a game, anew after each change. */
export class Screen {
  #controller;
  /** @type {{ board: Board, key: string } | undefined} */
  #drawn;
  #analyses;
  #reviews;
  /**
   * The session in which a hint was asked for. The hint goes as soon as the session changes.
   * @type {Session | undefined}
   */
  #hinted;

  /** @param {GameController} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#analyses = new Memo("analyse", () => this.show());
    this.#reviews = new Memo("review", () => this.show());
  }

  hint() {
    this.#hinted = this.#controller.session;
    this.show();
  }

  letGo() {
    this.#drawn?.board.letGo();
  }

  show() {
    const { session, view, ply, lastMoves, usersTurn } = this.#controller;
    const focused = document.querySelector(":focus-visible");
    const near = session.analysing && session.flipped ? other(session.human) : session.human;
    const bottom = view.board.turns ? near : "white";
    document.body.classList.toggle("analysing", session.analysing);
    document.body.classList.toggle("in-variation", inVariation(session));
    const board = this.#boardFor(view, bottom);
    board.show(ply, lastMoves, usersTurn ? ply.legal : []);
    for (const [id, side] of /** @type {const} */ ([
      ["near-player", bottom],
      ["far-player", other(bottom)],
    ])) {
      part(id).textContent = playerOf(session.record, side);
      part(id).className = `player ${side}`;
    }
    this.#showMessages();
    this.#showButtons();
    this.#showOpinions(board, bottom);
    // If the element with the keyboard's focus is gone, give the focus to the board.
    const focusIsLost = !document.querySelector(":focus")?.getClientRects().length;
    if (focused && focusIsLost) board.focus();
  }

  get #wantsAnalysis() {
    const { session } = this.#controller;
    return session.analysing || session === this.#hinted;
  }

  /** The review of the move that is shown, if that was a mistake. */
  get #mistake() {
    const { session } = this.#controller;
    if (!session.analysing || inVariation(session)) return undefined;
    const reviewed = this.#reviews.get(session.record)?.[session.ply];
    return reviewed?.judgement ? reviewed : undefined;
  }

  /** A hint, or the move that was better. It is shown with the status, which is always in view. */
  get #advice() {
    const { session } = this.#controller;
    const mistake = this.#mistake;
    if (mistake) return messageOf(`${mistake.judgement}: ${mistake.best} was better`);
    if (session.analysing || session !== this.#hinted || this.#analyses.failure) return "";
    const best = this.#analyses.get(recordSoFar(session))?.lines[0];
    return best ? `Hint: ${best.move}` : "Looking for a hint…";
  }

  #showMessages() {
    const controller = this.#controller;
    setText(part("status"), [statusOf(controller), this.#advice].filter(Boolean).join("\n"));
    setText(part("notes"), controller.ply.notes.join("; "));
    part("status").classList.toggle("over", resultOf(controller) !== "");
    const messages = [
      connection.message,
      controller.notice,
      this.#wantsAnalysis && this.#analyses.failure,
      controller.session.analysing && this.#reviews.failure,
    ];
    setText(part("notice"), messages.find(Boolean) || "");
  }

  /**
   * @param {View} view
   * @param {Side} bottom
   */
  #boardFor(view, bottom) {
    const key = `${view.game} ${bottom}`;
    if (this.#drawn?.key === key) return this.#drawn.board;
    const board = new Board(
      part("board"),
      view.board,
      bottom,
      (move) => void this.#controller.play(move),
    );
    const { width, height } = board.geometry;
    part("table").style.setProperty("--aspect", String(width / height));
    showRules(view.about);
    showName(view);
    this.#drawn = { board, key };
    return board;
  }

  #showButtons() {
    const { history, session, ply, atEnd, turn, usersTurn, undone } = this.#controller;
    button("mode-play").ariaPressed = String(!session.analysing);
    button("mode-analyse").ariaPressed = String(session.analysing);
    const available = {
      // Users can only go on with their own games. "Play from here" makes a copy of any other.
      "mode-play": isUsersGame(session),
      undo: undone,
      redo: history.future.length > 0,
      first: session.ply > 0,
      previous: session.ply > 0,
      next: !atEnd,
      last: !atEnd,
      hint: usersTurn,
      resign: turn,
      "play-on": ply.legal.length > 0,
      "main-line": session.path.length > 0,
      "delete-line": inVariation(session),
    };
    for (const [id, value] of Object.entries(available)) setAvailable(id, value);
  }

  /**
   * @param {Board} board
   * @param {Side} bottom
   */
  #showOpinions(board, bottom) {
    const controller = this.#controller;
    const { session, view } = controller;
    const { record, fault, analysing } = session;
    /** @type {import("./moves.js").GoTo} */
    const goTo = (path, ply) => {
      void controller.change(() => ({ path, ply }));
      // On a phone, the list of moves is far below the board.
      part("board").scrollIntoView({ block: "nearest" });
    };
    const analysis = this.#wantsAnalysis ? this.#analyses.get(recordSoFar(session)) : undefined;
    const review = analysing ? this.#reviews.get(record) : undefined;
    /** @param {number} ply */
    const mistake = (ply) => mistakeAt(view, review ?? [], ply);
    const inGame = !inVariation(session);
    const reviewed = inGame ? review?.[session.ply] : undefined;

    const better = view.plies[session.ply - 1]?.legal.find(
      ({ move }) => move === this.#mistake?.best,
    );
    board.showArrows(analysis?.lines.slice(0, analysing ? 3 : 1) ?? [], better);
    showChance(analysis?.lines[0]?.chance ?? reviewed?.chance, bottom);
    showLines(analysis, (move) => void controller.play(move));
    showGraph(review, plyOfGame(session), mistake, (ply) => goTo([], ply));
    const { line, before } = branchAt(record, session.path, session.ply);
    const remarks = [
      inGame && mistake(session.ply),
      line.comments[session.ply - before.length],
      inGame && session.ply === record.moves.length && messageOf(fault),
    ];
    setText(part("remark"), remarks.filter(Boolean).join("\n"));
    showMoves(view, session, review, goTo);
  }
}
