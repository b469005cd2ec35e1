import { ask, askOnce, messageOf, pause } from "./api.js";
import { afterMove, viewRequest, withGame, withoutShownLine } from "./session.js";
import { forgetGame, keepGame, keyOf, storeSession } from "./storage.js";
import { other } from "./words.js";

/** The opponent waits at least this long, since the user would not notice an instant reply. */
const LEAST_REPLY_MILLISECONDS = 350;

const NOT_KEPT = "This browser does not keep the game. Save it under FEN / PGN before you leave.";

/**
 * The session on the board, and those that Undo and Redo bring back, the nearest last.
 * @typedef {{ session: Session, past: Session[], future: Session[] }} History
 */

/** The game on the board, what the user does to it, and the opponent's replies. */
export class GameController {
  /** @type {History} */
  history;
  view;
  /** Why the last thing that the user did has failed. */
  notice = "";
  #onChange;
  /** Changes wait their turn, and each starts from the result of the last. */
  #changes = Promise.resolve();
  /** @type {GameRecord | undefined} */
  #replyingTo;

  /**
   * @param {Session} session
   * @param {View} view
   * @param {() => void} onChange
   */
  constructor(session, view, onChange) {
    this.history = { session, past: [], future: [] };
    this.view = view;
    this.#onChange = onChange;
  }

  get session() {
    return this.history.session;
  }

  get ply() {
    return /** @type {Ply} */ (this.view.plies[this.session.ply]);
  }

  get atEnd() {
    return this.session.ply === this.view.plies.length - 1;
  }

  /** Who is to move at the end of the game, unless it is over. */
  get turn() {
    return this.view.ending || this.session.record.winner
      ? undefined
      : this.view.plies.at(-1)?.mover;
  }

  get usersTurn() {
    return this.session.analysing || (this.atEnd && this.turn === this.session.human);
  }

  /** The moves of the last side to move before the position that is shown: a turn may have two. */
  get lastMoves() {
    const moves = this.view.plies
      .slice(0, this.session.ply + 1)
      .flatMap(({ played }) => played ?? []);
    return moves.slice(moves.findLastIndex(({ side }) => side !== moves.at(-1)?.side) + 1);
  }

  /** The session as it would be after Undo, or undefined if nothing can be undone. */
  get undone() {
    const { session, past } = this.history;
    const { record, human, ply, analysing } = session;
    if (analysing) return past.at(-1) ?? (ply > 0 ? { ...session, ply: ply - 1 } : undefined);
    const resigned = record.winner !== "" && !this.view.ending;
    const kept = resigned
      ? record.moves.length
      : this.view.moves.findLastIndex(({ side }) => side === human);
    return kept < 0 ? undefined : { ...session, ...withGame(session, record.moves.slice(0, kept)) };
  }

  /**
   * Makes a change that does not go into Undo's history.
   * @param {(session: Session) => Partial<Session>} change
   */
  change(change) {
    return this.#update((history) => {
      const { record, analysing } = history.session;
      const session = { ...history.session, ...change(history.session) };
      const outdated = session.record !== record || session.analysing !== analysing;
      return outdated ? { session, past: [], future: [] } : { ...history, session };
    });
  }

  /**
   * Puts another game on the board. The one that was there stays among the earlier games.
   * @param {(session: Session) => Session} replace
   */
  replace(replace) {
    return this.#update(
      ({ session }) => ({ session: replace(session), past: [], future: [] }),
      () => true,
    );
  }

  undo() {
    return this.#update(
      (history) => {
        const { session, past, future } = history;
        if (!this.undone) return history;
        return {
          session: { ...this.undone, flipped: session.flipped },
          past: past.slice(0, -1),
          future: [...future, session],
        };
      },
      // A finished game stays among the earlier games, even if its moves are taken back.
      () => !this.session.analysing && this.view.winner !== "",
    );
  }

  redo() {
    return this.#update((history) => {
      const { session, past, future } = history;
      const next = future.at(-1);
      if (!next) return history;
      return {
        session: { ...next, flipped: session.flipped },
        past: [...past, session],
        future: future.slice(0, -1),
      };
    });
  }

  /** @param {unknown} error */
  report(error) {
    this.notice = messageOf(error);
    this.#onChange();
  }

  /** @param {string} move */
  play(move) {
    const from = this.ply.fen;
    return this.#edit((session) => (this.ply.fen === from ? afterMove(session, move) : null));
  }

  deleteLine() {
    return this.#edit(withoutShownLine);
  }

  resign() {
    return this.change(({ record, human }) =>
      this.turn ? { record: { ...record, winner: other(human) } } : {},
    );
  }

  /**
   * Makes a change that Undo can take back. If `edit` returns null, nothing changes.
   * @param {(session: Session) => Partial<Session> | null} edit
   */
  #edit(edit) {
    return this.#update((history) => {
      const { session, past } = history;
      const next = edit(session);
      if (!next) return history;
      return { session: { ...session, ...next }, past: [...past, session], future: [] };
    });
  }

  /**
   * @param {(history: History) => History} update
   * @param {() => boolean} keepsOld Whether the game as it was stays among the earlier games.
   */
  #update(update, keepsOld = () => false) {
    this.#changes = this.#changes.then(async () => {
      try {
        const old = { session: this.session, winner: this.view.winner, kept: keepsOld() };
        const next = update(this.history);
        const request = viewRequest(next.session);
        if (JSON.stringify(request) !== JSON.stringify(viewRequest(this.session))) {
          this.view = await askOnce("view", request);
        }
        const ply = Math.max(0, Math.min(next.session.ply, this.view.plies.length - 1));
        this.history = { ...next, session: { ...next.session, ply } };
        this.notice = "";
        this.#store(old);
        void this.#reply();
      } catch (error) {
        this.notice = messageOf(error);
      }
      this.#onChange();
    });
    return this.#changes;
  }

  /** @param {{ session: Session, winner: View["winner"], kept: boolean }} old */
  #store(old) {
    storeSession(this.session);
    // Store the old game again, since another tab may have played on from it or deleted it.
    if (old.kept) keepGame(old.session, old.winner, Date.now() - 1);
    const changed = keyOf(old.session.record) !== keyOf(this.session.record);
    if (!keepGame(this.session, this.view.winner) && changed) this.notice = NOT_KEPT;
    if (changed && !old.kept) forgetGame(old.session.record);
  }

  async #reply() {
    const { record, human, opponent, analysing } = this.session;
    if (analysing || this.turn !== other(human) || this.#replyingTo === record) return;
    this.#replyingTo = record;
    const isStillWanted = () => {
      if (this.#replyingTo === record) this.#replyingTo = undefined;
      return this.session.record === record && !this.session.analysing;
    };
    try {
      const { id, label, level } = opponent;
      const request = { record, opponent: id, label, level };
      const [{ move }] = await Promise.all([ask("move", request), pause(LEAST_REPLY_MILLISECONDS)]);
      await this.change((now) => {
        if (!isStillWanted()) return {};
        return { ...withGame(now, [...record.moves, move]), ply: now.ply + (this.atEnd ? 1 : 0) };
      });
    } catch (error) {
      if (isStillWanted()) this.report(error);
    }
  }
}
