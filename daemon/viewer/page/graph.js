/** @import { GraphShape } from "./wire.js" */
import { countOf } from "./numbers.js";

/**
 * @typedef {object} GraphLists
 * @property {Float64Array<ArrayBuffer>} xs
 * @property {Float64Array<ArrayBuffer>} ys
 * @property {Uint32Array<ArrayBuffer>} tails
 * @property {Uint32Array<ArrayBuffer>} heads
 * @property {Float64Array<ArrayBuffer>} weights
 * @property {Uint32Array<ArrayBuffer>} removedNodes
 * @property {Uint32Array<ArrayBuffer>} removedArcs
 */

/** @param {Float64Array} values */
function rangeOf(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return { low, high, span: high - low };
}

// It answers the same questions as a Grid. Positions are scaled so that neighbours are about 1 apart.
export class Graph {
  kind = "graph";
  hasCells = false;
  largestScale = 5000;
  costs = undefined;
  /** @type {string | undefined} */
  moves;

  /**
   * @param {GraphShape} shape
   * @param {GraphLists} lists
   * @param {string[]} names empty when the nodes are numbered
   */
  constructor(shape, lists, names) {
    this.shape = shape;
    this.lists = lists;
    this.names = names;
    this.size = lists.xs.length;
    this.removed = new Set(lists.removedNodes);

    const [across, up] = [rangeOf(lists.xs), rangeOf(lists.ys)];
    const latitude = ((up.low + up.high) / 2) * (Math.PI / 180);
    const squeeze = shape.coordinates === "COORDINATES_GEOGRAPHIC" ? Math.cos(latitude) : 1;
    const scale = Math.sqrt(this.size) / (Math.max(across.span * squeeze, up.span) || 1);
    const margin = 0.3;
    this.xs = lists.xs.map((x) => (x - across.low) * squeeze * scale + margin);
    this.ys = lists.ys.map((y) => (up.high - y) * scale + margin);
    this.width = across.span * squeeze * scale + 2 * margin;
    this.height = up.span * scale + 2 * margin;
  }

  /** @param {number} id */
  slotOf(id) {
    return id;
  }

  /** @param {number} slot */
  idOf(slot) {
    return slot;
  }

  /** @param {number} slot */
  x(slot) {
    return this.xs[slot];
  }

  /** @param {number} slot */
  y(slot) {
    return this.ys[slot];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    let [best, least] = [0, Infinity];
    for (let slot = 0; slot < this.size; slot++) {
      const squared = (this.xs[slot] - x) ** 2 + (this.ys[slot] - y) ** 2;
      if (squared < least && this.isOpen(slot)) [best, least] = [slot, squared];
    }
    return best;
  }

  contains() {
    return true;
  }

  /** @param {number} slot */
  isOpen(slot) {
    return !this.removed.has(slot);
  }

  /** @param {number} slot */
  nameOf(slot) {
    return this.shape.firstNumber === undefined ? this.names[slot] : String(this.shape.firstNumber + slot);
  }

  /**
   * @param {string} name
   * @returns {number} -1 if there is no such node
   */
  slotNamed(name) {
    if (this.shape.firstNumber === undefined) return this.names.indexOf(name);
    const slot = /^\d+$/.test(name) ? Number(name) - this.shape.firstNumber : -1;
    return slot >= 0 && slot < this.size ? slot : -1;
  }

  /** @param {number} slot */
  describe(slot) {
    return this.nameOf(slot);
  }

  get summary() {
    const arcs = this.lists.tails.length - this.lists.removedArcs.length;
    return `${countOf(this.size - this.removed.size, "node")}, ${countOf(arcs, "arc")}`;
  }

  withMoves() {
    return this;
  }

  /** @returns {(slot: number, visit: (next: number) => void) => void} */
  neighbours() {
    const { tails, heads, weights } = this.lists;
    const [first, next] = [new Int32Array(this.size).fill(-1), new Int32Array(tails.length)];
    for (let arc = 0; arc < tails.length; arc++) {
      if (weights[arc] !== Infinity) [next[arc], first[tails[arc]]] = [first[tails[arc]], arc];
    }
    return (slot, visit) => {
      for (let arc = first[slot]; arc >= 0; arc = next[arc]) visit(heads[arc]);
    };
  }
}
