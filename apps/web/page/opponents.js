import { opponentsName, sessionOf } from "./session.js";
import { other, playerOf, USER } from "./words.js";

const BASELINE = { id: "baseline", label: "Alpha-beta baseline" };

/**
 * @param {Setup} setup
 * @param {string} game
 */
export const opponentsFor = (setup, game) => [
  ...setup.nets.filter((net) => net.game === game),
  BASELINE,
];

/**
 * The opponent with that id if it plays this game, and otherwise the best one that does.
 * @param {Setup} setup
 * @param {string} game
 * @param {{ id?: string, level: number }} wish
 * @returns {Opponent}
 */
export function opponentFor(setup, game, { id, level }) {
  const choices = opponentsFor(setup, game);
  const chosen = choices.find((each) => each.id === id) ?? choices[0] ?? BASELINE;
  return { id: chosen.id, level, label: chosen.label };
}

/**
 * A session for a loaded record. If that names the user and the opponent, they get those sides.
 * @param {Setup} setup
 * @param {GameRecord} record
 * @param {Opponent} lastOpponent
 */
export function sessionOfRecord(setup, record, lastOpponent) {
  const human = playerOf(record, "black") === USER ? "black" : "white";
  const named = opponentsFor(setup, record.game)
    .flatMap(({ id, label }) => setup.levels.map((_, index) => ({ id, label, level: index + 1 })))
    .find((opponent) => opponentsName(opponent) === playerOf(record, other(human)));
  return sessionOf(record, human, named ?? opponentFor(setup, record.game, lastOpponent));
}
