// What the page says about the position that is shown.
import { connection } from "./api.js";
import { inVariation, isUsersGame } from "./session.js";
import { nameOf, other, percent } from "./words.js";

/** @import { GameController } from "./game-controller.js" */

/**
 * For games in which a turn has several moves.
 * @param {GameController} controller
 */
function partOfTurn({ ply, lastMoves }) {
  const made = lastMoves.filter(({ side }) => side === ply.mover).length;
  const ofHowMany = made + ply.movesLeft > 1 ? ` (${made + 1} of ${made + ply.movesLeft})` : "";
  const count = ply.movesLeft > 0 ? ofHowMany : made > 0 ? " again" : "";
  return count + (ply.frozen.length > 0 ? `; ${ply.frozen.join(", ")} may not move` : "");
}

/**
 * How the line that is shown ends, or nothing if it is unfinished.
 * @param {GameController} controller
 */
export function resultOf({ session, view, atEnd }) {
  const { analysing, human, record, path } = session;
  if (!atEnd) return "";
  /** @param {Side | "draw"} side */
  const won = (side) => {
    if (side === "draw") return "Draw";
    return analysing ? `${nameOf(side)} wins` : side === human ? "You win" : "You lose";
  };
  if (view.ending) return `${won(view.ending.winner)}: ${view.ending.reason}.`;
  if (path.length > 0 || !record.winner) return "";
  if (record.winner === "draw") return "Draw, by the record.";
  const loser = other(record.winner);
  // On this page, a game can end early only by resignation.
  const gaveUp = loser === human && isUsersGame(session);
  const how = `${gaveUp && !analysing ? "you" : nameOf(loser)} resigned${gaveUp ? "" : " or forfeited"}`;
  return `${won(record.winner)}: ${how}.`;
}

/** @param {GameController} controller */
export function statusOf(controller) {
  const { session, ply, atEnd, turn, notice } = controller;
  const result = resultOf(controller);
  if (session.analysing) {
    const state = result || `${nameOf(ply.mover)} to move${partOfTurn(controller)}`;
    if (inVariation(session)) return `Variation. ${state}`;
    return atEnd && session.fault ? `The record breaks off. ${state}` : state;
  }
  if (result) return result;
  if (!atEnd) return "An earlier position";
  if (connection.lost) return "Waiting for the server";
  if (turn === session.human) return `Your move${partOfTurn(controller)}`;
  return notice ? "No reply; press Play to ask again" : "Thinking…";
}

/**
 * What the move that led to a ply gave away, or nothing for a sound one.
 * @param {View} view
 * @param {Review} review
 * @param {number} ply
 */
export function mistakeAt(view, review, ply) {
  const [played, before, after] = [view.moves[ply - 1], review[ply - 1], review[ply]];
  if (!played || !before || !after?.judgement) return "";
  const [from, to] = [before, after].map(({ chance }) =>
    percent(played.side === "white" ? chance : 1 - chance),
  );
  return (
    `${played.move}${after.mark} ${after.judgement}: ${nameOf(played.side)}'s chance falls ` +
    `from ${from} to ${to}; ${after.best} was better.`
  );
}
