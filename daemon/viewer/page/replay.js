/** @import { Trace } from "./trace.js" */

export const UNSEEN = 0;
export const OPEN = 1;
export const CLOSED = 2;

// A longer jump takes several frames, so that the page stays alive.
const EVENTS_PER_FRAME = 150_000;

/** The state of every node at one moment of a trace. */
export class Replay {
  /** Events that have happened. */
  position = 0;
  steps = 0;
  open = 0;
  /** @type {number[]} */
  #opened = [];

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** For each slot, 1 + its latest event, or 0. */
    this.latest = new Uint32Array(trace.map.size);
  }

  /** @param {number} slot */
  stateOf(slot) {
    const latest = this.latest[slot];
    return latest === 0 ? UNSEEN : OPEN + this.trace.expanded[latest - 1];
  }

  /**
   * @param {number} slot
   * @returns {number} -1 for an unseen node
   */
  eventOf(slot) {
    return this.latest[slot] - 1;
  }

  /**
   * Moves some or all of the way to a step.
   * @param {number} step
   * @param {(slot: number) => void} changed
   * @returns {boolean} whether it moved
   */
  approach(step, changed) {
    const { trace } = this;
    const distance = trace.eventsAfter(step) - this.position;
    const forwards = distance > 0;
    for (let left = Math.min(Math.abs(distance), EVENTS_PER_FRAME); left > 0; left--) {
      const event = forwards ? this.position++ : --this.position;
      const slot = trace.slots[event];
      if (this.stateOf(slot) === OPEN) this.open--;
      this.latest[slot] = forwards ? event + 1 : trace.earlier[event];
      if (this.stateOf(slot) === OPEN) {
        this.open++;
        this.#opened.push(slot);
      }
      this.steps += forwards ? trace.expanded[event] : -trace.expanded[event];
      changed(slot);
    }
    if (distance !== 0) this.#opened = this.#opened.filter((slot) => this.stateOf(slot) === OPEN);
    return distance !== 0;
  }

  /** The open nodes, some of them more than once. */
  get frontier() {
    return this.#opened;
  }

  /** The node that was expanded last, or -1. */
  get current() {
    return this.steps === 0 ? -1 : this.trace.slots[this.trace.expansions[this.steps - 1]];
  }

  /** The way to the expanded node that is nearest to the goal, from its end backwards. */
  bestPath() {
    if (this.steps === 0) return [];
    const { slots, parents, nearest } = this.trace;
    const path = [slots[nearest[this.steps - 1]]];
    for (let slot = path[0]; path.length <= this.steps; path.push(slot)) {
      const parent = parents[this.#cheapestEventOf(slot)];
      if (parent === slot) break;
      slot = parent;
    }
    return path;
  }

  /**
   * Where turns matter, a node comes again for each way of arriving, and its latest parent may lead in a circle.
   * @param {number} slot
   */
  #cheapestEventOf(slot) {
    const { earlier, g } = this.trace;
    let cheapest = this.eventOf(slot);
    for (let event = cheapest; event >= 0; event = earlier[event] - 1) {
      if (g[event] < g[cheapest]) cheapest = event;
    }
    return cheapest;
  }
}
