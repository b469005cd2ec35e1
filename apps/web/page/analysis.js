// Draws the analysis: the bar that shows the chance to win, the best lines and the graph.
import { draw, fill, find, make, part } from "./dom.js";
import { percent, standingOf } from "./words.js";

const GRAPH = { width: 340, height: 64, margin: 5 };
/** The rest of a line is folded away, so that a long line leaves room for the others. */
const PLIES_IN_VIEW = 10;

/**
 * @param {number | undefined} chance White's; while it is unknown, the bar stays where it was.
 * @param {Side} bottom
 */
export function showChance(chance, bottom) {
  const bar = part("chance-bar");
  bar.classList.toggle("from-black", bottom === "black");
  if (chance === undefined) return;
  bar.style.setProperty("--chance", String(chance));
  bar.title = bar.ariaLabel = `White's chance to win: ${percent(chance)}`;
}

/**
 * @param {Analysis | undefined} analysis
 * @param {(move: string) => void} onMove
 */
export function showLines(analysis, onMove) {
  const rows = analysis?.lines.map((line) => {
    const [head, rest] = [line.line.slice(0, PLIES_IN_VIEW), line.line.slice(PLIES_IN_VIEW)];
    const play = { onclick: () => onMove(line.move) };
    const row = make(
      "li",
      {},
      make("button", play, make("b", {}, standingOf(line)), head.join(" ")),
    );
    const more = make("summary", { title: "The rest of the line" }, `+${rest.length}`);
    if (rest.length > 0) row.append(make("details", {}, more, rest.join(" ")));
    return row;
  });
  // This is a button so that it can hold the keyboard's focus until the next lines come.
  const waiting = make("li", {}, make("button", { ariaDisabled: "true" }, "Thinking…"));
  fill(part("lines"), rows ?? [waiting]);
  part("analyst").textContent = analysis?.analyst ?? "";
}

/**
 * @param {Review | undefined} review
 * @param {number} shown
 * @param {(ply: number) => string} mistakeAt
 * @param {(ply: number) => void} onPly
 */
export function showGraph(review, shown, mistakeAt, onPly) {
  const graph = find("graph", SVGSVGElement);
  const { width, height, margin } = GRAPH;
  const plies = review ?? [];
  const step = width / Math.max(plies.length - 1, 1);
  /** @param {number} chance */
  const heightOf = (chance) => margin + (1 - chance) * (height - 2 * margin);
  const outline = plies.map(({ chance }, ply) => `${ply * step},${heightOf(chance)}`);
  if (plies[0] && plies.length === 1) outline.push(`${width},${heightOf(plies[0].chance)}`);
  const faults = plies.flatMap(({ chance, judgement }, ply) =>
    judgement
      ? [
          draw(
            "circle",
            { class: judgement, cx: ply * step, cy: heightOf(chance), r: 4 },
            draw("title", {}, mistakeAt(ply)),
          ),
        ]
      : [],
  );
  graph.replaceChildren(
    draw("polygon", { points: `0,${height} ${outline.join(" ")} ${review ? width : 0},${height}` }),
    draw("line", { class: "middle", x2: width, y1: height / 2, y2: height / 2 }),
    draw("line", { class: "cursor", x1: shown * step, x2: shown * step, y2: height }),
    ...faults,
  );
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    if (review) onPly(Math.round((((event.clientX - box.left) / box.width) * width) / step));
  };
}
