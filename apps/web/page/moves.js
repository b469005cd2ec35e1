// The list of the game's moves, with each side line under the turn in which it leaves the game.
import { fill, make, part } from "./dom.js";
import { branchAt } from "./tree.js";
import { markText } from "./words.js";

/** @typedef {(path: number[], ply: number) => void} GoTo */

/**
 * A line as it is listed; `start` is the number of plies before it.
 * @typedef {{ line: NotedLine, played: PlayedLine, path: number[], start: number }} Listed
 */

/**
 * The side lines of a line. Each has as its `branch` the number of this line's plies before it.
 * @param {Listed} listed
 */
const sideLinesOf = ({ line, played, path, start }) =>
  line.variations.map((side, index) => ({
    line: side,
    played: /** @type {PlayedLine} */ (played.variations[index]),
    path: [...path, index],
    start: start + side.branch,
    branch: side.branch,
  }));

/** @typedef {(listed: Listed, index: number, text: string) => HTMLButtonElement} MoveButton */

/**
 * The elements of a side line: its moves, its comments, and its own side lines in parentheses.
 * @param {Listed} listed
 * @param {MoveButton} moveButton
 * @returns {(HTMLElement | string)[]}
 */
function sideLineParts(listed, moveButton) {
  const { line, played } = listed;
  const sideLines = sideLinesOf(listed);
  /** @param {number} plies */
  const sideLinesAfter = (plies) =>
    sideLines.filter(({ branch }) => Math.min(branch + 1, line.moves.length) === plies);
  /** @param {number} plies */
  const notesAfter = (plies) => [
    ...(line.comments[plies] ? [make("span", { className: "faint" }, line.comments[plies])] : []),
    ...sideLinesAfter(plies).flatMap((side) => ["(", ...sideLineParts(side, moveButton), ")"]),
  ];
  const moves = played.moves.flatMap(({ move, side, number }, index) => {
    const numbered = number !== played.moves[index - 1]?.number || sideLinesAfter(index).length > 0;
    const label = numbered ? `${number}${side === "white" ? "." : "…"} ${move}` : move;
    const button = moveButton(listed, index, label + markText(line.marks[index + 1]));
    // The arrow keys cannot enter a side line, so Tab must reach its first move.
    if (index === 0) button.tabIndex = 0;
    return [button, ...notesAfter(index + 1)];
  });
  return [...notesAfter(0), ...moves];
}

/**
 * @param {View} view
 * @param {Session} session
 * @param {Review | undefined} review
 * @param {GoTo} goTo
 */
export function showMoves(view, { record, path, ply, analysing }, review, goTo) {
  const shownLine = branchAt(record, path, ply).line;
  /** @type {MoveButton} */
  const moveButton = (listed, index, text) => {
    const after = listed.start + index + 1;
    const ariaCurrent = String(listed.line === shownLine && after === ply);
    // `fill` keeps the old buttons if the markup is unchanged, so the target must be in the markup.
    const value = [...listed.path, after].join();
    const onclick = () => goTo(listed.path, after);
    return make("button", { ariaCurrent, tabIndex: -1, value, onclick }, text);
  };
  const game = { line: record, played: view, path: [], start: 0 };
  const sideLines = analysing ? sideLinesOf(game) : [];
  const rows = [];
  /** @param {number} number */
  const sideLinesIn = (number) =>
    sideLines
      .filter(({ played }) => played.moves[0]?.number === number)
      .map((side) =>
        make(
          "li",
          { className: "variation", ariaLabel: "Variation" },
          ...sideLineParts(side, moveButton),
        ),
      );
  const lastNumber = view.moves.at(-1)?.number ?? 0;
  for (let number = 1; number <= lastNumber; ++number) {
    const turn = { white: make("span", {}), black: make("span", {}) };
    for (const [index, played] of view.moves.entries()) {
      if (played.number !== number) continue;
      const { judgement = "", mark = "" } = review?.[index + 1] ?? {};
      const own = markText(record.marks[index + 1]);
      const button = moveButton(game, index, played.move + (/^[!?]/.test(own) ? own : mark + own));
      button.className = judgement;
      turn[played.side].append(button);
    }
    rows.push(make("li", {}, make("span", {}, String(number)), turn.white, turn.black));
    rows.push(...sideLinesIn(number));
  }
  rows.push(...sideLinesIn(lastNumber + 1));
  const list = part("moves");
  fill(list, rows);

  // On a phone, scrollIntoView would scroll the board out of sight.
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
  const top = current?.offsetTop ?? 0;
  const lowest = top + (current?.offsetHeight ?? 0) - list.clientHeight;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, lowest));
}
