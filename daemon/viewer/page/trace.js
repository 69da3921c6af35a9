/** @import { AnyMap } from "./kinds.js" */
/** @import { Columns } from "./wire.js" */

// About 300 MB.
export const MAX_EVENTS = 8_000_000;

/**
 * @template {Uint8Array | Uint32Array | Float64Array} List
 * @param {List} list
 * @param {number} size
 * @returns {List}
 */
function grown(list, size) {
  if (size <= list.length) return list;
  const Kind = /** @type {new (size: number) => List} */ (list.constructor);
  // Room that is never written costs nothing, and each copy holds up a frame.
  const larger = new Kind(Math.min(8 * size, size + 2 ** 22));
  larger.set(list);
  return larger;
}

/** Every event of a search so far, by column. A "step" is one expansion with the openings that follow it. */
export class Trace {
  events = 0;
  expanded = new Uint8Array();
  slots = new Uint32Array();
  parents = new Uint32Array();
  g = new Float64Array();
  f = new Float64Array();
  /** For each event, 1 + the event before it at the same node, or 0. It lets a replay run backwards. */
  earlier = new Uint32Array();

  steps = 0;
  /** For each step, its expansion. */
  expansions = new Uint32Array();
  /** For each step, the expansion up to then that came nearest to the goal. */
  nearest = new Uint32Array();

  #latest;
  #leastSquared = Infinity;
  #nearestEvent = 0;

  /**
   * @param {AnyMap} map
   * @param {number} goal
   */
  constructor(map, goal) {
    this.map = map;
    this.goal = goal;
    this.#latest = new Uint32Array(map.size);
  }

  /** @param {Columns} columns */
  append({ expanded, nodes, parents, g, f }) {
    if (!expanded || !nodes || !parents || !g || !f) return;
    const [first, added] = [this.events, expanded.byteLength];
    this.#reserve(added);
    this.events += added;
    this.expanded.set(new Uint8Array(expanded), first);
    this.slots.set(new Uint32Array(nodes), first);
    this.parents.set(new Uint32Array(parents), first);
    this.g.set(new Float64Array(g), first);
    this.f.set(new Float64Array(f), first);

    const { map } = this;
    const [goalX, goalY, goalZ] = [map.x(this.goal), map.y(this.goal), map.z(this.goal)];
    for (let event = first; event < this.events; event++) {
      const slot = map.slotOf(this.slots[event]);
      this.slots[event] = slot;
      this.parents[event] = map.slotOf(this.parents[event]);
      this.earlier[event] = this.#latest[slot];
      this.#latest[slot] = event + 1;
      if (!this.expanded[event]) continue;
      const squared = (map.x(slot) - goalX) ** 2 + (map.y(slot) - goalY) ** 2 + (map.z(slot) - goalZ) ** 2;
      if (squared < this.#leastSquared) [this.#leastSquared, this.#nearestEvent] = [squared, event];
      this.expansions[this.steps] = event;
      this.nearest[this.steps++] = this.#nearestEvent;
    }
  }

  /** @param {number} added */
  #reserve(added) {
    const size = this.events + added;
    this.expanded = grown(this.expanded, size);
    this.slots = grown(this.slots, size);
    this.parents = grown(this.parents, size);
    this.g = grown(this.g, size);
    this.f = grown(this.f, size);
    this.earlier = grown(this.earlier, size);
    this.expansions = grown(this.expansions, this.steps + added);
    this.nearest = grown(this.nearest, this.steps + added);
  }

  /**
   * How many events have happened after so many steps.
   * @param {number} steps
   */
  eventsAfter(steps) {
    return steps < this.steps ? this.expansions[steps] : this.events;
  }
}
