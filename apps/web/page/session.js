// A session is a game, together with how it is played and shown. It is never changed in place.
import { branchAt, lineAlong, withLine, withMoves, withoutLine } from "./tree.js";
import { nameOf, other, playerOf, USER } from "./words.js";

/**
 * The record up to the position that is shown, without side lines.
 * @param {Session} session
 * @returns {GameRecord}
 */
export function recordSoFar({ record, path, ply }) {
  const { moves, comments, marks } = lineAlong(record, path);
  return {
    ...record,
    moves: moves.slice(0, ply),
    comments: comments.slice(0, ply + 1),
    marks: marks.slice(0, ply + 1),
    variations: [],
    winner: "",
  };
}

/**
 * The ply that is shown, or in a side line the last that is part of the game.
 * @param {Session} session
 */
export const plyOfGame = ({ record, path, ply }) =>
  Math.min(ply, record.variations[path[0] ?? -1]?.branch ?? ply);

/** @param {Session} session */
export const inVariation = (session) => plyOfGame(session) < session.ply;

/** @param {Opponent} opponent */
export const opponentsName = ({ label, level }) => `${label}, level ${level}`;

/**
 * True if the record names the user and the opponent, so that more moves can go under its names.
 * @param {Session} session
 */
export const isUsersGame = ({ record, human, opponent }) =>
  playerOf(record, human) === USER && playerOf(record, other(human)) === opponentsName(opponent);

/**
 * @param {GameRecord} record
 * @param {Side} human
 * @param {Opponent} opponent
 * @returns {Session}
 */
export const sessionOf = (record, human, opponent) => ({
  record,
  fault: "",
  open: record.moves.length === 0 && record.headers.length === 0 && !record.winner,
  path: [],
  ply: record.moves.length,
  human,
  eitherSide: false,
  opponent,
  analysing: false,
  flipped: false,
});

/**
 * A session in which the user plays on from the end of the record.
 * @param {GameRecord} record
 * @param {Side} human
 * @param {Opponent} opponent
 */
export function usersGame(record, human, opponent) {
  /** @type {[string, string][]} */
  const headers = [
    [nameOf(human), USER],
    [nameOf(other(human)), opponentsName(opponent)],
  ];
  if (human === "black") headers.reverse();
  return sessionOf({ ...record, headers }, human, opponent);
}

/**
 * @param {Session} session
 * @param {string[]} moves
 * @returns {Partial<Session>}
 */
export const withGame = ({ record }, moves) => ({
  record: withMoves(record, moves),
  fault: "",
  path: [],
  ply: moves.length,
});

/**
 * The changes to a session after a move. In analysis, a move starts a side line, unless it
 * continues a game that began as a bare position.
 * @param {Session} session
 * @param {string} move
 * @returns {Partial<Session>}
 */
export function afterMove(session, move) {
  const { record, open, path, ply, analysing } = session;
  const moves = [...recordSoFar(session).moves, move];
  const continues = open && ply === record.moves.length && !inVariation(session);
  if (!analysing || continues) return withGame(session, moves);
  if (lineAlong(record, path).moves[ply] === move) return { ply: ply + 1 };
  return { ...withLine(record, moves, path), ply: ply + 1 };
}

/**
 * The changes to a session that delete the side line in which the shown move lies.
 * @param {Session} session
 * @returns {Partial<Session>}
 */
export function withoutShownLine({ record, path, ply }) {
  const shown = branchAt(record, path, ply);
  if (shown.path.length === 0) return {};
  return {
    record: withoutLine(record, shown.path),
    path: shown.path.slice(0, -1),
    ply: shown.before.length,
  };
}

/**
 * What the server needs for a `View`.
 * @param {Session} session
 */
export const viewRequest = ({ record, path }) => ({ record, shown: lineAlong(record, path).moves });
