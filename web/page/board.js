import { draw, make } from "./dom.js";

const PAWN =
  "M50 14a14 14 0 0 1 9 25l7 7-8 4c1 11 7 17 14 23q3 3 3 9v3H25v-3q0-6 3-9c7-6 13-12 14-23l-8-4 7-7a14 14 0 0 1 9-25z";
/** @type {Record<string, [number, number] | undefined>} */
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{ x: number, y: number }} Place */
/** @typedef {{ width: number, height: number, bottom: Side }} Layout */

/** Shows positions, and lets the user choose among the moves that it is given. */
export class Board {
  #root;
  #onMove;
  /** @type {Layout} */
  #layout = { width: 0, height: 0, bottom: "white" };
  /** @type {Map<string, HTMLButtonElement>} */
  #squares = new Map();
  /** @type {Map<string, SVGElement>} */
  #pawns = new Map();
  #arrows = draw("svg", { class: "arrows" });
  /** @type {Ply | undefined} */
  #ply;
  /** @type {Move[]} */
  #choices = [];
  #picked = "";
  /** @type {{ pawn: SVGElement, from: string, wasPicked: boolean } | undefined} */
  #drag;

  /**
   * @param {HTMLElement} root
   * @param {(move: string) => void} onMove
   */
  constructor(root, onMove) {
    this.#root = root;
    this.#onMove = onMove;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#carry(event));
    root.addEventListener("pointerup", (event) => this.#release(this.#squareUnder(event)));
    root.addEventListener("pointercancel", () => this.#release(""));
    // A click must not take the focus, or the arrow keys would stop stepping through the game.
    root.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * @param {Layout} layout
   * @param {Ply} ply
   * @param {Move[]} choices
   */
  show(layout, ply, choices) {
    if (JSON.stringify(layout) !== JSON.stringify(this.#layout)) this.#build(layout);
    if (ply.fen !== this.#ply?.fen || choices.length === 0) this.#picked = "";
    this.#ply = ply;
    this.#choices = choices;
    this.#placePawns(ply.pieces);
    this.#markSquares();
  }

  /** @param {Move[]} moves Best first. */
  showArrows(moves) {
    const arrows = moves.map((move, rank) => {
      const [from, to] = [this.#placeOf(move.from), this.#placeOf(move.to)];
      const tip = Math.hypot(to.x - from.x, to.y - from.y);
      const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      const half = rank === 0 ? 0.09 : 0.055;
      return draw("path", {
        d: `M.25 ${half}H${tip - 0.36}v.15L${tip} 0L${tip - 0.36} ${-half - 0.15}v.15H.25z`,
        transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
        opacity: rank === 0 ? 0.8 : 0.4,
      });
    });
    this.#arrows.replaceChildren(...arrows);
  }

  /** @param {Layout} layout */
  #build(layout) {
    const { width, height } = (this.#layout = layout);
    this.#root.style.setProperty("--files", String(width));
    this.#root.style.setProperty("--ranks", String(height));
    this.#arrows.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#squares.clear();
    this.#pawns.clear();
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) this.#addSquare({ x, y });
    }
    this.#root.replaceChildren(...this.#squares.values(), this.#arrows);
  }

  /** @param {Place} place */
  #addSquare({ x, y }) {
    const name = this.#nameOf({ x, y });
    const { height } = this.#layout;
    const square = make("button", {
      className: "square",
      tabIndex: x === 0 && y === height - 2 ? 0 : -1,
    });
    square.dataset.square = name;
    if (x === 0) square.dataset.rank = name.slice(1);
    if (y === height - 1) square.dataset.file = name.slice(0, 1);
    square.classList.toggle("dark", (name.charCodeAt(0) + Number(name.slice(1))) % 2 === 0);
    // A click without a pointer comes from the keyboard, or from a screen reader.
    square.addEventListener("click", (event) => event.detail === 0 && this.#choose(name));
    square.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#choose("");
      const step = KEY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      const next = this.#squares.get(this.#nameOf({ x: x + step[0], y: y + step[1] }));
      if (!next) return;
      [square.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    });
    this.#squares.set(name, square);
  }

  /**
   * Between the screen's places and those that White sees, either way.
   * @param {Place} place
   */
  #turned({ x, y }) {
    const { width, height, bottom } = this.#layout;
    return bottom === "white" ? { x, y: height - 1 - y } : { x: width - 1 - x, y };
  }

  /** @param {Place} place */
  #nameOf(place) {
    const { x, y } = this.#turned(place);
    return String.fromCharCode(97 + x) + (y + 1);
  }

  /** @param {string} name */
  #placeOf(name) {
    return this.#turned({ x: name.charCodeAt(0) - 97, y: Number(name.slice(1)) - 1 });
  }

  /**
   * @param {SVGElement} pawn
   * @param {Place} place
   */
  #put(pawn, { x, y }) {
    pawn.style.setProperty("--x", String(x));
    pawn.style.setProperty("--y", String(y));
  }

  /**
   * A pawn that is new on a square comes from the nearest one that was left, so any step is animated.
   * @param {Record<string, Side>} pieces
   */
  #placePawns(pieces) {
    const spare = [...this.#pawns].filter(
      ([name, pawn]) => !pawn.classList.contains(pieces[name] ?? "none"),
    );
    for (const [name] of spare) this.#pawns.delete(name);
    for (const [name, side] of Object.entries(pieces)) {
      if (this.#pawns.has(name)) continue;
      const place = this.#placeOf(name);
      /** @param {[string, SVGElement]} entry */
      const distance = ([from]) =>
        Math.hypot(this.#placeOf(from).x - place.x, this.#placeOf(from).y - place.y);
      const [nearest] = spare
        .filter(([, pawn]) => pawn.classList.contains(side))
        .sort((a, b) => distance(a) - distance(b));
      if (nearest) spare.splice(spare.indexOf(nearest), 1);
      const pawn =
        nearest?.[1] ??
        draw("svg", { class: `pawn ${side}`, viewBox: "0 0 100 100" }, draw("path", { d: PAWN }));
      this.#put(pawn, place);
      if (!nearest) this.#root.append(pawn);
      this.#pawns.set(name, pawn);
    }
    for (const [, pawn] of spare) {
      pawn.classList.add("taken");
      setTimeout(() => pawn.remove(), 250);
    }
  }

  #markSquares() {
    for (const [name, square] of this.#squares) {
      const side = this.#ply?.pieces[name];
      const reachable = this.#moveTo(name) !== undefined;
      const last = this.#ply?.played;
      square.classList.toggle("occupied", side !== undefined);
      square.classList.toggle("reachable", reachable);
      square.classList.toggle(
        "movable",
        this.#choices.some((move) => move.from === name),
      );
      square.classList.toggle("last", name === last?.from || name === last?.to);
      square.ariaPressed = String(name === this.#picked);
      square.ariaLabel = `${name}${side ? `, ${side} pawn` : ""}${reachable ? ", within reach" : ""}`;
    }
  }

  /** @param {string} name */
  #moveTo(name) {
    return this.#choices.find((move) => move.from === this.#picked && move.to === name);
  }

  /**
   * Moves the picked pawn there, or picks the one that is there, or lets go.
   * @param {string} name
   */
  #choose(name) {
    const move = this.#moveTo(name);
    this.#picked = !move && this.#choices.some(({ from }) => from === name) ? name : "";
    if (move) this.#choices = [];
    this.#markSquares();
    if (move) this.#onMove(move.move);
  }

  /** @param {PointerEvent} event */
  #placeUnder(event) {
    const box = this.#root.getBoundingClientRect();
    return {
      x: ((event.clientX - box.left) / box.width) * this.#layout.width,
      y: ((event.clientY - box.top) / box.height) * this.#layout.height,
    };
  }

  /** @param {PointerEvent} event */
  #squareUnder(event) {
    const { x, y } = this.#placeUnder(event);
    return this.#nameOf({ x: Math.floor(x), y: Math.floor(y) });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const name = this.#squareUnder(event);
    const wasPicked = name === this.#picked;
    this.#choose(name);
    const pawn = this.#pawns.get(this.#picked);
    if (!pawn) return;
    this.#drag = { pawn, from: name, wasPicked };
    this.#root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (!this.#drag || !event.isPrimary) return;
    const { x, y } = this.#placeUnder(event);
    this.#drag.pawn.classList.add("dragged");
    this.#put(this.#drag.pawn, { x: x - 0.5, y: y - 0.5 });
  }

  /** @param {string} name */
  #release(name) {
    if (!this.#drag) return;
    const { pawn, from, wasPicked } = this.#drag;
    this.#drag = undefined;
    const moves = this.#moveTo(name) !== undefined;
    // The position may have changed under the pointer.
    const home = [...this.#pawns].find(([, each]) => each === pawn)?.[0] ?? from;
    pawn.classList.remove("dragged");
    this.#put(pawn, this.#placeOf(moves ? name : home));
    if (moves) this.#choose(name);
    else if (name !== from || wasPicked) this.#choose("");
  }
}
