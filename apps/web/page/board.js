import { draw, fill, make } from "./dom.js";
import { endOf, endsOf, fileOf, Geometry, rankOf } from "./geometry.js";
import { Pieces, put } from "./pieces.js";

/** @import { Place } from "./geometry.js" */

/** @type {Record<string, Place | undefined>} */
const KEY_STEPS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Shows the positions of one board, and lets the user choose among the moves that it is given. */
export class Board {
  geometry;
  #root;
  #look;
  #onMove;
  #pieces;
  /** @type {Map<string, HTMLButtonElement>} */
  #squares = new Map();
  #arrows;
  /** The button for a move of the picked piece that ends on no other cell, as an explosion does. */
  #special;
  /** The buttons for a pass, and for choosing among moves that have the same squares. */
  #options = make("div", { className: "options" });
  /** @type {Ply | undefined} */
  #ply;
  /** @type {Move[]} */
  #choices = [];
  /** @type {Move[]} */
  #lastMoves = [];
  #picked = "";
  /** The square whose moves the user is to choose among. */
  #target = "";
  /** @type {{ piece: SVGElement, from: string, wasPicked: boolean } | undefined} */
  #drag;

  /**
   * Draws the board in `root`, in place of any board that was there.
   * @param {HTMLElement} root
   * @param {BoardLook} look
   * @param {Side} bottom
   * @param {(move: string) => void} onMove
   */
  constructor(root, look, bottom, onMove) {
    const { width, height } = (this.geometry = new Geometry(look, bottom));
    this.#root = root;
    this.#look = look;
    this.#onMove = onMove;
    this.#pieces = new Pieces(root, this.geometry, look.piece, bottom);
    this.#arrows = draw("svg", { class: "arrows", viewBox: `0 0 ${width} ${height}` });
    this.#special = make("button", { className: "special primary" }, look.specialMove);
    this.#special.onclick = () => {
      this.#leaveSpecial();
      this.#play(this.#specialMove());
    };

    // Order the cells from the bottom left, which is where the keyboard's focus begins.
    const cells = bottom === "white" ? look.cells : [...look.cells].reverse();
    for (const name of cells) this.#addSquare(name, name === cells[look.files]);
    root.classList.toggle("hexagons", look.hexagons);
    root.style.setProperty("--width", String(width));
    root.style.setProperty("--height", String(height));
    root.replaceChildren(...this.#squares.values(), this.#arrows, this.#special, this.#options);

    root.onpointerdown = (event) => this.#press(event);
    root.onpointermove = (event) => this.#carry(event);
    root.onpointerup = (event) => this.#release(this.#nameUnder(event));
    root.onpointercancel = () => this.#release("");
    // A click must not take the focus, or the arrow keys would stop stepping through the game.
    root.onmousedown = (event) => event.preventDefault();
  }

  /**
   * @param {Ply} ply
   * @param {Move[]} lastMoves
   * @param {Move[]} choices
   */
  show(ply, lastMoves, choices) {
    if (ply.fen !== this.#ply?.fen || choices.length === 0) this.#picked = this.#target = "";
    this.#lastMoves = lastMoves;
    this.#ply = ply;
    this.#choices = choices;
    this.#pieces.show(ply);
    this.#markSquares();
  }

  focus() {
    [...this.#squares.values()].find(({ tabIndex }) => tabIndex === 0)?.focus();
  }

  letGo() {
    this.#leaveSpecial();
    this.#choose("");
  }

  /**
   * @param {Move[]} moves Best first.
   * @param {Move} [better] What the last move should have been.
   */
  showArrows(moves, better) {
    const arrows = [...moves, better].flatMap((move, rank) => {
      if (!move?.to) return [];
      const bold = rank === 0 || move === better;
      const from = this.geometry.placeOf(move.from || move.to);
      const to = this.geometry.placeOf(endOf(move));
      const tip = Math.hypot(to.x - from.x, to.y - from.y);
      const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      const half = bold ? 0.09 : 0.055;
      const arrow = `M.25 ${half}H${tip - 0.36}v.15L${tip} 0L${tip - 0.36} ${-half - 0.15}v.15H.25z`;
      const ring = "M-.5 0a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0M-.4 0a.4.4 0 1 1 .8 0a.4.4 0 1 1-.8 0";
      return draw("path", {
        d: tip > 0 ? arrow : ring,
        transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
        opacity: bold ? 0.8 : 0.4,
        class: move === better ? "better" : "next",
      });
    });
    this.#arrows.replaceChildren(...arrows);
  }

  /**
   * @param {string} name
   * @param {boolean} focusable
   */
  #addSquare(name, focusable) {
    const square = make("button", { className: "square", tabIndex: focusable ? 0 : -1 });
    const { hexagons } = this.#look;
    const place = this.geometry.placeOf(name);
    put(square, place);
    square.dataset.square = name;
    square.dataset.shade = String((fileOf(name) + rankOf(name)) % (hexagons ? 3 : 2));
    if (!hexagons && place.x === 0) square.dataset.rank = name.slice(1);
    if (!hexagons && place.y === this.geometry.height - 1) square.dataset.file = name.slice(0, 1);
    // A click without a pointer comes from the keyboard, or from a screen reader.
    square.addEventListener("click", (event) => event.detail === 0 && this.#choose(name));
    square.addEventListener("keydown", (event) => {
      const step = KEY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#squares.get(this.geometry.beside(name, step))?.focus();
    });
    // Tab comes back to the square that it left.
    square.addEventListener("focus", () => {
      for (const each of this.#squares.values()) each.tabIndex = each === square ? 0 : -1;
    });
    this.#squares.set(name, square);
  }

  #markSquares() {
    const { piece, kinds, obstacle } = this.#look;
    for (const [name, square] of this.#squares) {
      const side = this.#ply?.pieces[name];
      const closed = this.#ply?.obstacles.includes(name) ?? false;
      const reachable = this.#movesTo(name).some((move) => endsOf(move).includes(name));
      const frozen = this.#ply?.frozen.includes(name) ?? false;
      square.classList.toggle("occupied", side !== undefined);
      square.classList.toggle("closed", closed);
      square.classList.toggle("reachable", reachable);
      square.classList.toggle(
        "movable",
        this.#choices.some((move) => move.from === name),
      );
      square.classList.toggle(
        "last",
        this.#lastMoves.some(({ from, to }) => name === from || name === to),
      );
      square.classList.toggle("frozen", frozen);
      square.ariaPressed = String(name === this.#picked);
      square.ariaLabel = [
        name,
        side && `${side} ${kinds[this.#ply?.kinds[name] ?? ""] ?? piece}`,
        closed && obstacle,
        frozen && "may not move",
        reachable && "within reach",
      ]
        .filter(Boolean)
        .join(", ");
    }
    this.#special.hidden = !this.#specialMove();
    this.#offer(this.#target ? this.#movesTo(this.#target) : this.#choices.filter(({ to }) => !to));
  }

  /** @param {Move[]} moves */
  #offer(moves) {
    const buttons = moves.map((move) => {
      const label = this.#look.kinds[move.piece ?? ""] ?? move.move;
      const onclick = () => this.#play(move);
      return make("button", { className: "primary", value: move.move, onclick }, label);
    });
    fill(this.#options, buttons);
  }

  /**
   * The picked piece's moves to this cell. If no piece is picked, the moves that place one there.
   * @param {string} name
   */
  #movesTo(name) {
    return this.#choices.filter(
      (move) =>
        move.from === this.#picked &&
        name !== move.from &&
        [...endsOf(move), ...(move.namesakes ?? [])].includes(name),
    );
  }

  #specialMove() {
    return this.#choices.find(
      ({ from, to }) => from && from === this.#picked && (to === from || !this.#squares.has(to)),
    );
  }

  /** Moves the focus from the special move's button, which is about to be hidden, to its piece. */
  #leaveSpecial() {
    if (document.activeElement === this.#special) this.#squares.get(this.#picked)?.focus();
  }

  /** @param {Move | undefined} move */
  #play(move) {
    if (!move) return;
    this.#picked = this.#target = "";
    this.#choices = [];
    this.#markSquares();
    this.#onMove(move.move);
  }

  /**
   * Handles a click on a cell: moves the picked piece there, picks the piece there, or puts the
   * picked piece down.
   * @param {string} name
   */
  #choose(name) {
    const moves = this.#movesTo(name);
    this.#target = moves.some(({ piece }) => piece !== moves[0]?.piece) ? name : "";
    if (!this.#target) {
      if (moves.length > 0) return this.#play(moves[0]);
      this.#picked = this.#choices.some(({ from }) => from === name) ? name : "";
    }
    this.#markSquares();
  }

  /** @param {PointerEvent} event */
  #pointUnder(event) {
    const box = this.#root.getBoundingClientRect();
    return {
      x: ((event.clientX - box.left) / box.width) * this.geometry.width,
      y: ((event.clientY - box.top) / box.height) * this.geometry.height,
    };
  }

  /**
   * A piece may also be dragged to where it leaves the board.
   * @param {PointerEvent} event
   */
  #nameUnder(event) {
    const names = [...this.#look.cells, ...this.#choices.flatMap(endsOf).filter(Boolean)];
    return this.geometry.nameAt(this.#pointUnder(event), names);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const onButton =
      event.target === this.#special || this.#options.contains(/** @type {Node} */ (event.target));
    if (event.button !== 0 || !event.isPrimary || onButton) return;
    const name = this.#nameUnder(event);
    const wasPicked = name === this.#picked;
    const ends = this.#movesTo(name).length > 0;
    this.#choose(name);
    const piece = this.#pieces.byCell.get(this.#picked);
    if (!piece || ends) return;
    this.#drag = { piece, from: name, wasPicked };
    this.#root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (!this.#drag || !event.isPrimary) return;
    const { x, y } = this.#pointUnder(event);
    this.#drag.piece.classList.add("dragged");
    put(this.#drag.piece, { x: x - 0.5, y: y - 0.5 });
  }

  /** @param {string} name */
  #release(name) {
    if (!this.#drag) return;
    const { piece, from, wasPicked } = this.#drag;
    this.#drag = undefined;
    const moves = this.#movesTo(name).length > 0;
    // The position may have changed under the pointer.
    const home = [...this.#pieces.byCell].find(([, each]) => each === piece)?.[0] ?? from;
    piece.classList.remove("dragged");
    put(piece, this.geometry.placeOf(moves ? name : home));
    if (moves) this.#choose(name);
    else if (name !== from || wasPicked) this.#choose("");
  }
}
