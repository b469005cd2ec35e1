import { draw } from "./dom.js";
import { endOf } from "./geometry.js";

/** @import { Geometry, Place } from "./geometry.js" */

const DISC = "M50 18a32 32 0 1 1 0 64a32 32 0 1 1 0-64zM50 32a18 18 0 1 1 0 36a18 18 0 1 1 0-36z";
/** @type {Record<string, string | undefined>} */
const OUTLINES = {
  pawn: "M50 14a14 14 0 0 1 9 25l7 7-8 4c1 11 7 17 14 23q3 3 3 9v3H25v-3q0-6 3-9c7-6 13-12 14-23l-8-4 7-7a14 14 0 0 1 9-25z",
  plane:
    "M50 12q7 6 7 26l30 18v10l-30-8-2 16 10 8v6l-15-3-15 3v-6l10-8-2-16-30 8V56l30-18q0-20 7-26z",
  missile: "M50 10q13 12 13 30v20l12 14v14l-14-8H39l-14 8V74l12-14V40q0-18 13-30z",
};
const POINTED = ["plane", "missile"];

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Place} place
 */
export function put(element, { x, y }) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
}

/** The pieces on a board, which glide from each position to the next. */
export class Pieces {
  /** @type {Map<string, SVGElement>} */
  byCell = new Map();
  #root;
  #geometry;
  #kind;
  #bottom;

  /**
   * @param {HTMLElement} root
   * @param {Geometry} geometry
   * @param {string} kind
   * @param {Side} bottom
   */
  constructor(root, geometry, kind, bottom) {
    this.#root = root;
    this.#geometry = geometry;
    this.#kind = kind;
    this.#bottom = bottom;
  }

  /**
   * Shows a position. A piece that is new on a cell glides there from the nearest cell that was
   * vacated, which animates any kind of move.
   * @param {Ply} ply
   */
  show({ pieces, kinds, played }) {
    const spare = [...this.byCell].filter(
      ([name, piece]) => !piece.classList.contains(pieces[name] ?? "none"),
    );
    for (const [name] of spare) this.byCell.delete(name);
    for (const [name, side] of Object.entries(pieces)) {
      const place = this.#geometry.placeOf(name);
      const standing = this.byCell.get(name);
      // It may have been dropped elsewhere, for a move that then failed.
      if (standing && !standing.classList.contains("dragged")) put(standing, place);
      if (standing) continue;
      /** @param {[string, SVGElement]} entry */
      const distance = ([from]) => {
        const { x, y } = this.#geometry.placeOf(from);
        return Math.hypot(x - place.x, y - place.y);
      };
      const [nearest] = spare
        .filter(([, piece]) => piece.classList.contains(side))
        .sort((a, b) => distance(a) - distance(b));
      if (nearest) spare.splice(spare.indexOf(nearest), 1);
      const piece = nearest?.[1] ?? this.#draw(side);
      put(piece, place);
      if (!nearest) this.#root.append(piece);
      this.byCell.set(name, piece);
    }
    for (const [name, piece] of this.byCell) {
      const letter = piece.querySelector("text");
      if (letter) letter.textContent = kinds[name] ?? "";
    }
    for (const [name, piece] of spare) {
      if (name === played?.from) this.#seeOff(piece, played);
      piece.classList.add("taken");
      setTimeout(() => piece.remove(), 250);
    }
  }

  /** @param {Side} side */
  #draw(side) {
    const turned = POINTED.includes(this.#kind) && side !== this.#bottom;
    const outline = draw("path", {
      d: OUTLINES[this.#kind] ?? DISC,
      transform: `rotate(${turned ? 180 : 0} 50 50)`,
    });
    const letter = draw("text", { x: 50, y: 60 });
    return draw("svg", { class: `piece ${side}`, viewBox: "0 0 100 100" }, outline, letter);
  }

  /**
   * For a piece that its own move took off the board.
   * @param {SVGElement} piece
   * @param {Move} move
   */
  #seeOff(piece, move) {
    const end = this.#geometry.placeOf(endOf(move));
    put(piece, end);
    if (move.from !== move.to) return;
    const blast = draw("svg", { class: "blast" });
    put(blast, end);
    this.#root.append(blast);
    setTimeout(() => blast.remove(), 500);
  }
}
