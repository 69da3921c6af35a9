/** @import { CellShape } from "./wire.js" */
import { Cells } from "./cells.js";
import { HexPainter } from "./hex_painter.js";
import { count } from "./numbers.js";

/** Between lines of hexes whose centres are 1 apart. */
const PITCH = Math.sqrt(3) / 2;
/** From a hex's centre to its corners. */
const RADIUS = 1 / Math.sqrt(3);

/** Rows, or else columns, of which every other is shoved along by half a cell. */
export class Hexes extends Cells {
  Painter = HexPainter;

  /**
   * @param {CellShape} shape
   * @param {Float64Array<ArrayBuffer>} costs
   */
  constructor(shape, costs, overlay = "") {
    super(shape, costs, overlay);
    this.isInRows = Boolean(shape.moves?.endsWith("ROWS"));
    this.shovedParity = shape.moves?.includes("ODD") ? 1 : 0;
    const across = (/** @type {number} */ lines) => (lines - 1) * PITCH + 2 * RADIUS;
    this.width = this.isInRows ? this.columns + 0.5 : across(this.columns);
    this.height = this.isInRows ? across(this.rows) : this.rows + 0.5;
    /** Of a hex, from its centre. */
    this.corners = [0, 1, 2, 3, 4, 5].map((corner) => {
      const angle = ((corner + (this.isInRows ? 0.5 : 0)) * Math.PI) / 3;
      return [RADIUS * Math.cos(angle), RADIUS * Math.sin(angle)];
    });
    /** The distances between columns and between rows. */
    this.pitches = this.isInRows ? [1, PITCH] : [PITCH, 1];
  }

  /** @param {number} line */
  #middleOfFirst(line) {
    return line % 2 === this.shovedParity ? 1 : 0.5;
  }

  /** @param {number} slot */
  x(slot) {
    const column = this.column(slot);
    return this.isInRows ? column + this.#middleOfFirst(this.row(slot)) : RADIUS + column * PITCH;
  }

  /** @param {number} slot */
  y(slot) {
    const row = this.row(slot);
    return this.isInRows ? RADIUS + row * PITCH : row + this.#middleOfFirst(this.column(slot));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    /** @type {Set<number>} */
    const around = new Set();
    this.addAround(super.nearest(x / this.pitches[0], y / this.pitches[1]), 1, around);
    const distance = (/** @type {number} */ slot) => Math.hypot(this.x(slot) - x, this.y(slot) - y);
    return [...around].reduce((best, slot) => (distance(slot) < distance(best) ? slot : best));
  }

  /**
   * @param {number[]} from
   * @param {number[]} to
   * @param {number} reach
   */
  cellsAlong([x, y], [toX, toY], reach) {
    // Hexes that do not touch are a side's length apart, which is more than a half.
    const samples = Math.ceil(2 * Math.hypot(toX - x, toY - y)) || 1;
    /** @type {Set<number>} */
    const cells = new Set();
    for (let at = 0; at <= samples; at++) {
      const [hereX, hereY] = [x + ((toX - x) * at) / samples, y + ((toY - y) * at) / samples];
      if (this.contains(hereX, hereY)) this.addAround(this.nearest(hereX, hereY), reach, cells);
    }
    return [...cells];
  }

  get summary() {
    return `${count(this.columns)} × ${count(this.rows)} hexes`;
  }

  /** @returns {ReturnType<Cells["neighbours"]>} */
  neighbours() {
    const straight = super.neighbours();
    return (slot, visit) => {
      straight(slot, visit);
      const [column, row] = [this.column(slot), this.row(slot)];
      const along = (this.isInRows ? row : column) % 2 === this.shovedParity ? 1 : -1;
      // At an edge, these come to cells that are visited already.
      for (const aside of [-1, 1]) {
        visit(
          this.isInRows ? this.slotAt(column + along, row + aside) : this.slotAt(column + aside, row + along),
        );
      }
    };
  }
}
