/** @import { Point } from "./camera.js" */
/** @import { Sheet } from "./history.js" */
/** @import { CellShape, Place } from "./wire.js" */
import { amount, clamp, count } from "./numbers.js";
import { Overlay } from "./overlay.js";

export const WALL = Infinity;

/**
 * @param {number} size
 * @param {(slot: number) => number} isWall
 */
export function costsOf(size, isWall) {
  const costs = new Float64Array(size);
  for (let slot = 0; slot < size; slot++) costs[slot] = isWall(slot) ? WALL : 1;
  return costs;
}

/**
 * The costs in a map's lists, where it has a byte for each wall or a number for each cell.
 * @param {CellShape} shape
 * @param {(field: string) => ArrayBuffer} list
 */
export function costsIn(shape, list) {
  if (shape.weighted) return new Float64Array(list("costs"));
  const walls = new Uint8Array(list("walls"));
  return costsOf(walls.length, (slot) => walls[slot]);
}

/** What squares, hexes and voxels have in common: rows of cells, each a wall or with a cost. */
export class Cells {
  hasCells = true;
  largestScale = 160;
  /** @type {string[]} */
  rules = [];
  tools = ["wall", "cost", "erase"];
  depth = 1;
  layer = 0;
  isWorld = false;
  credit = "";
  /** @type {Sheet} */
  ground = {
    get: (slot) => this.costs[slot],
    set: (slot, cost) => (this.costs[slot] = cost),
    delete: (slot) => (this.costs[slot] = 1),
  };

  /**
   * @param {CellShape} shape
   * @param {Float64Array<ArrayBuffer>} costs row by row
   */
  constructor(shape, costs, overlay = "") {
    this.shape = shape;
    this.columns = this.width = shape.width;
    this.rows = this.height = shape.height;
    this.size = costs.length;
    this.costs = costs;
    this.moves = shape.moves;
    /** @type {Overlay} */
    this.overlay = new Overlay(this, overlay);
  }

  get needsMoreTools() {
    return false;
  }

  /** @param {number} slot */
  column(slot) {
    return slot % this.columns;
  }

  /** @param {number} slot */
  row(slot) {
    return Math.floor(slot / this.columns);
  }

  /**
   * In the layer that is shown. Beyond the map, it is the nearest cell.
   * @param {number} column
   * @param {number} row
   */
  slotAt(column, row) {
    const line = this.layer * this.rows + clamp(row, 0, this.rows - 1);
    return line * this.columns + clamp(column, 0, this.columns - 1);
  }

  /** @param {number} id */
  slotOf(id) {
    return (id >>> 16) * this.columns + (id & 0xffff);
  }

  /**
   * @param {number} slot
   * @returns {Place}
   */
  placeOf(slot) {
    return { id: this.row(slot) * 0x10000 + this.column(slot) };
  }

  /** @param {number} slot */
  x(slot) {
    return this.column(slot) + 0.5;
  }

  /** @param {number} slot */
  y(slot) {
    return this.row(slot) + 0.5;
  }

  /** @param {number} _slot */
  z(_slot) {
    return 0;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  pointAt(x, y) {
    return [x + 0.5, y + 0.5];
  }

  /**
   * @param {number[]} slots
   * @returns {Point[]}
   */
  lineThrough(slots) {
    return slots.map((slot) => [this.x(slot), this.y(slot), this.z(slot)]);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    return this.slotAt(Math.floor(x), Math.floor(y));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  endNear(x, y) {
    return this.nearest(x, y);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /**
   * The cells under a line, in order. They share sides, so no diagonal move slips through a wall.
   * @param {number[]} from
   * @param {number[]} to
   * @param {number} reach cells on either side
   */
  cellsAlong(from, to, reach) {
    let [x, y] = from.map(Math.floor);
    const [toX, toY] = to.map(Math.floor);
    const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
    /** @type {Set<number>} */
    const cells = new Set();
    for (;;) {
      if (this.contains(x, y)) this.addAround(this.slotAt(x, y), reach, cells);
      if (x === toX && y === toY) return [...cells];
      if (y === toY || Math.abs(toX - x) * down > Math.abs(toY - y) * across) x += Math.sign(toX - x);
      else y += Math.sign(toY - y);
    }
  }

  /**
   * @param {number} slot
   * @param {number} reach
   * @param {Set<number>} cells
   */
  addAround(slot, reach, cells) {
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++)
        cells.add(this.slotAt(this.column(slot) + dx, this.row(slot) + dy));
    }
  }

  /** @param {number} slot */
  isOpen(slot) {
    return this.costs[slot] !== WALL;
  }

  /** @param {number} slot */
  nameOf(slot) {
    return `${this.column(slot)},${this.row(slot)}`;
  }

  /** @param {string} name */
  slotNamed(name) {
    const [x, y, z = 0] = name.split(",").map(Number);
    const slot = (z * this.rows + y) * this.columns + x;
    return Number.isInteger(slot) && slot >= 0 && slot < this.size && this.nameOf(slot) === name ? slot : -1;
  }

  /** @param {number} slot */
  describe(slot) {
    return `${this.nameOf(slot)} · ${this.isOpen(slot) ? `cost ${amount(this.costs[slot])}` : "wall"}`;
  }

  get summary() {
    return `${count(this.columns)} × ${count(this.rows)} cells`;
  }

  /** @returns {(slot: number, visit: (next: number) => void) => void} for steps that every rule allows */
  neighbours() {
    return (slot, visit) => {
      const [column, row] = [this.column(slot), this.row(slot)];
      if (column > 0) visit(slot - 1);
      if (column < this.columns - 1) visit(slot + 1);
      if (row > 0) visit(slot - this.columns);
      if (row < this.rows - 1) visit(slot + this.columns);
    };
  }

  /** A byte for each cell, or nothing if some cell has a cost of its own. */
  walls() {
    const { costs } = this;
    const walls = new Uint8Array(costs.length);
    for (let slot = 0; slot < costs.length; slot++) {
      if (costs[slot] === WALL) walls[slot] = 1;
      else if (costs[slot] !== 1) return undefined;
    }
    return walls;
  }

  /**
   * @param {string | undefined} moves
   * @returns {import("./kinds.js").Content}
   */
  content(moves = this.moves) {
    const [walls, overlay] = [this.walls(), new TextEncoder().encode(this.overlay.text())];
    return {
      shape: { grid: { ...this.shape, moves, weighted: !walls, hasOverlay: overlay.length > 0 } },
      lists: walls ? { walls, overlay } : { costs: this.costs, overlay },
    };
  }
}
