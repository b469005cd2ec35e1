// A record is a tree of lines, and is never changed in place. A path names one line, by its index
// among the side lines at each depth.

/**
 * @param {string[]} one
 * @param {string[]} another
 */
function sharedPlies(one, another) {
  const parting = one.findIndex((move, ply) => move !== another[ply]);
  return parting < 0 ? one.length : parting;
}

/**
 * A line, and the moves from the start of the game to where it begins.
 * @typedef {{ path: number[], line: NotedLine, before: string[] }} Branch
 */

/**
 * @param {NotedLine} record
 * @returns {Branch}
 */
const trunkOf = (record) => ({ path: [], line: record, before: [] });

/**
 * @param {Branch} parent
 * @returns {Branch[]}
 */
const branchesOf = ({ path, line, before }) =>
  line.variations.map((side, index) => ({
    path: [...path, index],
    line: side,
    before: [...before, ...line.moves.slice(0, side.branch)],
  }));

/**
 * @param {Branch} branch
 * @returns {Branch[]}
 */
const allFrom = (branch) => [branch, ...branchesOf(branch).flatMap(allFrom)];

/** @param {Branch} branch */
const movesOf = ({ line, before }) => [...before, ...line.moves];

/**
 * The lines that a path leads through: the game itself, and then each side line.
 * @param {NotedLine} record
 * @param {number[]} path
 */
function branchesAlong(record, path) {
  let branch = trunkOf(record);
  return [branch, ...path.map((index) => (branch = branchesOf(branch)[index] ?? branch))];
}

/**
 * Of the lines that a path leads through, the one that has the last move before this ply.
 * @param {NotedLine} record
 * @param {number[]} path
 * @param {number} ply
 */
export const branchAt = (record, path, ply) =>
  branchesAlong(record, path).findLast(({ before }) => before.length < ply) ?? trunkOf(record);

/**
 * All the moves from the start of the game to the end of a line, and what is said about them.
 * @param {NotedLine} record
 * @param {number[]} path
 * @returns {NotedLine}
 */
export function lineAlong(record, path) {
  const branches = branchesAlong(record, path);
  const moves = movesOf(branches.at(-1) ?? trunkOf(record));
  /** @param {"comments" | "marks"} kind */
  const textsOf = (kind) =>
    Array.from({ length: moves.length + 1 }, (_, ply) => {
      const own = branches.findLast(({ before }) => before.length < ply) ?? trunkOf(record);
      return own.line[kind][ply - own.before.length] ?? "";
    });
  return { moves, comments: textsOf("comments"), marks: textsOf("marks"), variations: [] };
}

/**
 * @template {NotedLine} Line
 * @param {Line} line
 * @param {number[]} path
 * @param {(line: NotedLine) => Partial<NotedLine>} change
 * @returns {Line}
 */
function changedAt(line, path, change) {
  if (path.length === 0) return { ...line, ...change(line) };
  const variations = line.variations.map((side, index) =>
    index === path[0] ? changedAt(side, path.slice(1), change) : side,
  );
  return { ...line, variations };
}

/**
 * Adds a line with these moves from the start, unless the record has it. Returns the record and the
 * line's path. The game's own moves never change. If several lines fit equally well, the one at
 * `preferred` is taken.
 * @param {GameRecord} record
 * @param {string[]} moves
 * @param {number[]} preferred
 */
export function withLine(record, moves, preferred = []) {
  /** @param {Branch} branch */
  const sharedBy = (branch) => sharedPlies(moves, movesOf(branch));
  const nearest = allFrom(trunkOf(record)).reduce(
    (best, branch) => (sharedBy(branch) > sharedBy(best) ? branch : best),
    branchAt(record, preferred, moves.length - 1),
  );
  const { path, line, before } = nearest;
  const rest = moves.slice(sharedBy(nearest));
  if (rest.length === 0) return { record, path };
  const branch = sharedBy(nearest) - before.length;
  if (path.length > 0 && branch === line.moves.length) {
    return { record: changedAt(record, path, () => ({ moves: [...line.moves, ...rest] })), path };
  }
  const side = { branch, moves: rest, comments: [], marks: [], variations: [] };
  return {
    record: changedAt(record, path, () => ({ variations: [...line.variations, side] })),
    path: [...path, line.variations.length],
  };
}

/**
 * @param {GameRecord} record
 * @param {number[]} path
 */
export const withoutLine = (record, path) =>
  changedAt(record, path.slice(0, -1), ({ variations }) => ({
    variations: variations.filter((_, index) => index !== path.at(-1)),
  }));

/**
 * The record with these moves in place of its own. The moves that it loses become a side line if
 * they have any comments, marks or side lines.
 * @param {GameRecord} record
 * @param {string[]} moves
 * @returns {GameRecord}
 */
export function withMoves(record, moves) {
  const kept = sharedPlies(moves, record.moves);
  const lost = {
    branch: kept,
    moves: record.moves.slice(kept),
    comments: ["", ...record.comments.slice(kept + 1)],
    marks: ["", ...record.marks.slice(kept + 1)],
    variations: record.variations
      .filter(({ branch }) => branch > kept)
      .map((side) => ({ ...side, branch: side.branch - kept })),
  };
  const noted = [...lost.comments, ...lost.marks, ...lost.variations].some(Boolean);
  return {
    ...record,
    moves,
    comments: record.comments.slice(0, kept + 1),
    marks: record.marks.slice(0, kept + 1),
    variations: [
      ...record.variations.filter(({ branch }) => branch <= kept),
      ...(noted ? [lost] : []),
    ],
    winner: "",
  };
}
