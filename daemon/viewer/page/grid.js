/** @import { GridShape } from "./wire.js" */
import { amount, clamp, count } from "./numbers.js";

export const WALL = Infinity;

// The page numbers a map's nodes densely, as "slots". Positions are in cells, with y downwards.
export class Grid {
  kind = "squares";
  hasCells = true;
  // In pixels to a unit.
  largestScale = 160;

  /**
   * @param {GridShape} shape
   * @param {Float64Array<ArrayBuffer>} costs row by row
   */
  constructor(shape, costs) {
    this.shape = shape;
    this.width = shape.width;
    this.height = shape.height;
    this.size = costs.length;
    this.costs = costs;
    this.moves = shape.moves;
  }

  /** @param {number} id */
  slotOf(id) {
    return (id >>> 16) * this.width + (id & 0xffff);
  }

  /** @param {number} slot */
  idOf(slot) {
    return Math.floor(slot / this.width) * 0x10000 + (slot % this.width);
  }

  /** @param {number} slot */
  x(slot) {
    return (slot % this.width) + 0.5;
  }

  /** @param {number} slot */
  y(slot) {
    return Math.floor(slot / this.width) + 0.5;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    return clamp(Math.floor(y), 0, this.height - 1) * this.width + clamp(Math.floor(x), 0, this.width - 1);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {number} slot */
  isOpen(slot) {
    return this.costs[slot] !== WALL;
  }

  /** @param {number} slot */
  nameOf(slot) {
    return `${slot % this.width},${Math.floor(slot / this.width)}`;
  }

  /**
   * @param {string} name
   * @returns {number} -1 if there is no such cell
   */
  slotNamed(name) {
    const [x, y] = /^(\d+),(\d+)$/.exec(name)?.slice(1).map(Number) ?? [-1, -1];
    return this.contains(x, y) ? this.nearest(x, y) : -1;
  }

  /** @param {number} slot */
  describe(slot) {
    return `${this.nameOf(slot)} · ${this.isOpen(slot) ? `cost ${amount(this.costs[slot])}` : "wall"}`;
  }

  get summary() {
    return `${count(this.width)} × ${count(this.height)} cells`;
  }

  /** @param {string | undefined} moves another rule for the same cells */
  withMoves(moves) {
    return new Grid({ ...this.shape, moves: moves ?? this.moves }, this.costs);
  }

  /** @returns {(slot: number, visit: (next: number) => void) => void} for steps that every rule allows */
  neighbours() {
    const { width, size } = this;
    return (slot, visit) => {
      const x = slot % width;
      if (x > 0 && this.isOpen(slot - 1)) visit(slot - 1);
      if (x < width - 1 && this.isOpen(slot + 1)) visit(slot + 1);
      if (slot >= width && this.isOpen(slot - width)) visit(slot - width);
      if (slot + width < size && this.isOpen(slot + width)) visit(slot + width);
    };
  }
}
