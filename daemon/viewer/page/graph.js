/** @import { Point } from "./camera.js" */
/** @import { GraphShape, Place } from "./wire.js" */
import { GraphPainter } from "./graph_painter.js";
import { countOf } from "./numbers.js";

const MARGIN = 0.3;

/** @type {readonly Point[]} */
const STRAIGHT = [];

/** @param {Float64Array} values */
function rangeOf(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return { low, high, span: high - low };
}

/** Nodes with positions, and arcs between them. */
export class Graph {
  Painter = GraphPainter;
  hasCells = false;
  largestScale = 5000;
  /** @type {string[]} */
  rules = [];
  /** @type {string[]} */
  tools = [];
  /** @type {string | undefined} */
  moves;
  depth = 1;
  layer = 0;
  isWorld = false;
  /** To be shown with the map. */
  credit = "";
  /** From the world to the page: the position at the top left, and units to one of the world's along each axis. */
  #frame;

  /**
   * @param {GraphShape} shape
   * @param {(field: string) => ArrayBuffer} list
   * @param {string[]} names empty when the nodes are numbered
   */
  constructor(shape, list, names) {
    const lists = {
      xs: new Float64Array(list("xs")),
      ys: new Float64Array(list("ys")),
      tails: new Uint32Array(list("tails")),
      heads: new Uint32Array(list("heads")),
      weights: new Float64Array(list("weights")),
      removedNodes: new Uint32Array(list("removedNodes")),
      removedArcs: new Uint32Array(list("removedArcs")),
    };
    this.shape = shape;
    this.lists = lists;
    this.names = names;
    this.size = lists.xs.length;
    this.removed = new Set(lists.removedNodes);

    const [across, up] = [rangeOf(lists.xs), rangeOf(lists.ys)];
    const latitude = ((up.low + up.high) / 2) * (Math.PI / 180);
    const squeeze = shape.coordinates === "COORDINATES_GEOGRAPHIC" ? Math.cos(latitude) : 1;
    const scale = Math.sqrt(this.size) / (Math.max(across.span * squeeze, up.span) || 1);
    this.#frame = { left: across.low, top: up.high, across: squeeze * scale, down: -scale };
    this.xs = lists.xs.map((x) => this.pointAt(x, 0)[0]);
    this.ys = lists.ys.map((y) => this.pointAt(0, y)[1]);
    this.width = this.pointAt(across.high, 0)[0] + MARGIN;
    this.height = this.pointAt(0, up.low)[1] + MARGIN;
  }

  get needsMoreTools() {
    return false;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  pointAt(x, y) {
    const { left, top, across, down } = this.#frame;
    return [(x - left) * across + MARGIN, (y - top) * down + MARGIN];
  }

  /**
   * The reverse of pointAt.
   * @param {number} x
   * @param {number} y
   */
  positionOf(x, y) {
    const { left, top, across, down } = this.#frame;
    return [(x - MARGIN) / across + left, (y - MARGIN) / down + top];
  }

  /** @param {number} _arc */
  bendsOf(_arc) {
    return STRAIGHT;
  }

  /**
   * @param {number[]} slots
   * @returns {Point[]}
   */
  lineThrough(slots) {
    return slots.map((slot) => [this.x(slot), this.y(slot)]);
  }

  /** @param {number} id */
  slotOf(id) {
    return id;
  }

  /**
   * @param {number} slot
   * @returns {Place}
   */
  placeOf(slot) {
    return { id: slot };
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

  /**
   * @param {number} x
   * @param {number} y
   */
  endNear(x, y) {
    return this.nearest(x, y);
  }

  z() {
    return 0;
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

  /** @returns {import("./kinds.js").Content} */
  content() {
    return { shape: { graph: this.shape }, lists: this.lists, names: this.names };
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
