/** What a record calls the user. */
export const USER = "You";

/** @param {Side} side */
export const nameOf = (side) => (side === "white" ? "White" : "Black");

/**
 * @param {Side} side
 * @returns {Side}
 */
export const other = (side) => (side === "white" ? "black" : "white");

/**
 * What the record calls the player of that side.
 * @param {GameRecord} record
 * @param {Side} side
 */
export const playerOf = (record, side) =>
  record.headers.find(([name]) => name === nameOf(side))?.[1] || nameOf(side);

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** @param {Analysis["lines"][0]} line */
export function standingOf({ chance, winsIn, drawn }) {
  if (drawn) return "Draw";
  if (winsIn !== null) return `${winsIn > 0 ? "White" : "Black"} wins in ${Math.abs(winsIn)}`;
  return chance >= 0.5 ? `White ${percent(chance)}` : `Black ${percent(1 - chance)}`;
}
