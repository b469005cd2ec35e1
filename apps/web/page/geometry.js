/** @typedef {{ x: number, y: number }} Place */

/** The distance between two columns of hexagons, and how far their corners stick out. */
const HEXAGON_PITCH = Math.sqrt(3) / 2;
const HEXAGON_OVERHANG = 1 / Math.sqrt(3) - 0.5;

/** @param {string} name */
export const fileOf = (name) => name.charCodeAt(0) - 97;
/** @param {string} name */
export const rankOf = (name) => Number(name.slice(1)) - 1;

/**
 * The squares on which a move can be shown to end. A move off the board may have several.
 * @param {Move} move
 */
export const endsOf = ({ to, exits }) => (exits?.length ? exits : [to]);
/** @param {Move} move */
export const endOf = (move) => endsOf(move)[0] ?? move.to;

/** Where a board's cells lie on the screen. The unit is a cell's height. */
export class Geometry {
  #look;
  #bottom;

  /**
   * @param {BoardLook} look
   * @param {Side} bottom
   */
  constructor(look, bottom) {
    this.#look = look;
    this.#bottom = bottom;
    this.width = look.hexagons
      ? (look.files - 1) * HEXAGON_PITCH + 1 + 2 * HEXAGON_OVERHANG
      : look.files;
    this.height = look.ranks;
  }

  /**
   * The top left corner of the unit square around a cell's middle.
   * @param {string} name
   * @returns {Place}
   */
  placeOf(name) {
    const { files, ranks, hexagons } = this.#look;
    const column = this.#bottom === "white" ? fileOf(name) : files - 1 - fileOf(name);
    const row = this.#bottom === "white" ? ranks - 1 - rankOf(name) : rankOf(name);
    if (!hexagons) return { x: column, y: row };
    return {
      x: HEXAGON_OVERHANG + column * HEXAGON_PITCH,
      y: row + (column - (files - 1) / 2) / 2,
    };
  }

  /**
   * The one among `names` that is at that point, or "".
   * @param {Place} point
   * @param {string[]} names
   */
  nameAt(point, names = this.#look.cells) {
    /** @param {string} name */
    const distance = (name) => {
      const { x, y } = this.placeOf(name);
      const across = [point.x - x - 0.5, point.y - y - 0.5].map(Math.abs);
      return this.#look.hexagons ? Math.hypot(...across) : Math.max(...across);
    };
    const [nearest = ""] = [...names].sort((a, b) => distance(a) - distance(b));
    return distance(nearest) <= 0.5 + (this.#look.hexagons ? HEXAGON_OVERHANG : 0) ? nearest : "";
  }

  /**
   * The next cell in a direction of the screen, or "".
   * @param {string} name
   * @param {Place} step
   */
  beside(name, step) {
    const { x, y } = this.placeOf(name);
    // A hexagon has no neighbour straight to its side, so go up to the left and down to the right.
    const slant = this.#look.hexagons ? step.x / 4 : 0;
    const point = { x: x + 0.5 + step.x * 0.9, y: y + 0.5 + step.y };
    return (
      this.nameAt({ ...point, y: point.y + slant }) || this.nameAt({ ...point, y: point.y - slant })
    );
  }
}
