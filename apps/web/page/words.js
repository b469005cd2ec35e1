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

/**
 * One line for a list of games. One without players is known by its title, or its first moves.
 * @param {GameRecord} record
 */
export function summaryOf(record) {
  const { headers, comments, moves, winner } = record;
  const named = headers.some(([name, value]) => ["White", "Black"].includes(name) && value !== "?");
  const title = headers.find(([name]) => name === "Event")?.[1] || comments[0]?.slice(0, 60);
  const opening = moves.slice(0, 4).join(" ") + (moves.length > 4 ? "…" : "");
  const players = `${playerOf(record, "white")} – ${playerOf(record, "black")}`;
  const result = { white: "1–0", black: "0–1", draw: "½–½", "": "unfinished" }[winner];
  const plies = moves.length === 1 ? "1 ply" : `${moves.length} plies`;
  return `${named ? players : title || opening || "A position"}: ${result}, ${plies}`;
}

/**
 * The signs of PGN's numbered glyphs.
 * @type {Record<string, string | undefined>}
 */
// prettier-ignore
const GLYPHS = {
  $1: "!", $2: "?", $3: "!!", $4: "??", $5: "!?", $6: "?!", $7: "□", $10: "=", $13: "∞",
  $14: "+=", $15: "=+", $16: "±", $17: "∓", $18: "+-", $19: "-+",
};

/** What follows a move that has these marks. */
export function markText(marks = "") {
  const text = marks.replace(/\$\d+/g, (glyph) => GLYPHS[glyph] ?? glyph);
  return /^[^!?]/.test(text) ? ` ${text}` : text;
}

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** @param {Analysis["lines"][0]} line */
export function standingOf({ chance, winsIn, drawn }) {
  if (drawn) return "Draw";
  if (winsIn !== null) return `${winsIn > 0 ? "White" : "Black"} wins in ${Math.abs(winsIn)}`;
  return chance >= 0.5 ? `White ${percent(chance)}` : `Black ${percent(1 - chance)}`;
}
