/** @import { GraphShape } from "./wire.js" */
import { Graph } from "./graph.js";
import { clamp } from "./numbers.js";

// Of a degree, that is about a centimetre.
const SIGNIFICANT_DIGITS = 10;

/**
 * A graph whose arcs may bend, and whose routes may begin and end anywhere along them. Such a spot has a slot beyond
 * those of the nodes, and is named by its position in the world.
 */
export class Streets extends Graph {
  isWorld = true;
  /** @type {[number, number][]} */
  #spots = [];
  #plan;
  #bends;
  /** @type {Map<number, number>} The arcs that bend, by their ends. */
  #bent = new Map();

  /**
   * @param {GraphShape} shape
   * @param {(field: string) => ArrayBuffer} list
   * @param {string[]} names
   */
  constructor(shape, list, names) {
    super(shape, list, names);
    this.credit = shape.streets?.credit ?? "";
    this.#plan = new Uint8Array(list("streetPlan"));
    const [points, ends] = [new Float64Array(list("bends")), new BigUint64Array(list("bendEnds"))];
    let at = 0;
    this.#bends = Array.from(ends, (end, arc) => {
      const bends = [];
      for (; at < end; at++) bends.push(this.pointAt(points[2 * at], points[2 * at + 1]));
      if (bends.length > 0) this.#bent.set(this.lists.tails[arc] * this.size + this.lists.heads[arc], arc);
      return bends;
    });
  }

  get needsMoreTools() {
    return true;
  }

  /** @param {number} arc */
  bendsOf(arc) {
    return this.#bends[arc] ?? super.bendsOf(arc);
  }

  /** @param {number[]} slots */
  lineThrough(slots) {
    return super.lineThrough(slots).flatMap((point, at) => {
      const arc = this.#bent.get(slots[at - 1] * this.size + slots[at]);
      return arc === undefined ? [point] : [...this.bendsOf(arc), point];
    });
  }

  /** @param {number} slot */
  x(slot) {
    return slot < this.size ? this.xs[slot] : this.pointAt(...this.#spots[slot - this.size])[0];
  }

  /** @param {number} slot */
  y(slot) {
    return slot < this.size ? this.ys[slot] : this.pointAt(...this.#spots[slot - this.size])[1];
  }

  /** @param {number} slot */
  placeOf(slot) {
    if (slot < this.size) return super.placeOf(slot);
    const [x, y] = this.#spots[slot - this.size];
    return { x, y };
  }

  /** @param {number} slot */
  nameOf(slot) {
    return slot < this.size ? super.nameOf(slot) : this.#spots[slot - this.size].join();
  }

  /** @param {string} name */
  slotNamed(name) {
    const node = super.slotNamed(name);
    const [x, y, ...rest] = name.split(",").map(parseFloat);
    if (node >= 0 || !Number.isFinite(x + y) || rest.length > 0) return node;
    return this.size + this.#spots.push([x, y]) - 1;
  }

  /**
   * The nearest spot on an open street.
   * @param {number} x
   * @param {number} y
   */
  endNear(x, y) {
    const { xs, ys, lists } = this;
    let [bestX, bestY, least] = [x, y, Infinity];
    let [fromX, fromY] = [0, 0];
    /** @type {(toX: number, toY: number) => void} */
    const tryUpTo = (toX, toY) => {
      const [dx, dy] = [toX - fromX, toY - fromY];
      const share = clamp(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const squared = (fromX + share * dx - x) ** 2 + (fromY + share * dy - y) ** 2;
      if (squared < least) [bestX, bestY, least] = [fromX + share * dx, fromY + share * dy, squared];
      [fromX, fromY] = [toX, toY];
    };
    lists.tails.forEach((tail, arc) => {
      if (lists.weights[arc] === Infinity) return;
      [fromX, fromY] = [xs[tail], ys[tail]];
      for (const [bendX, bendY] of this.bendsOf(arc)) tryUpTo(bendX, bendY);
      tryUpTo(xs[lists.heads[arc]], ys[lists.heads[arc]]);
    });
    return this.slotNamed(
      this.positionOf(bestX, bestY)
        .map((at) => at.toPrecision(SIGNIFICANT_DIGITS))
        .join(),
    );
  }

  content() {
    const content = super.content();
    return { ...content, lists: { ...content.lists, streetPlan: this.#plan } };
  }
}
