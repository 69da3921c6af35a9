// Where the start and the goal stand when a map opens.

/** @import { AnyMap } from "./kinds.js" */

/**
 * @param {AnyMap} map
 * @returns {(from: number) => Uint32Array} what a node can reach, and no earlier call has. The next call overwrites it.
 */
function floodsOn(map) {
  const [marks, queue] = [new Uint8Array(map.size), new Uint32Array(map.size)];
  const eachNeighbour = map.neighbours();
  let count = 0;
  const visit = (/** @type {number} */ slot) => {
    if (marks[slot] || !map.isOpen(slot)) return;
    marks[slot] = 1;
    queue[count++] = slot;
  };
  const nothing = queue.subarray(0, 0);
  return (from) => {
    count = 0;
    visit(from);
    for (let at = 0; at < count; at++) eachNeighbour(queue[at], visit);
    return count > 0 ? queue.subarray(0, count) : nothing;
  };
}

/**
 * @param {AnyMap} map
 * @param {number} slot
 */
export const reachedFrom = (map, slot) => floodsOn(map)(slot);

/**
 * The nodes of the largest part of a map, all of which the first can reach.
 * @param {AnyMap} map
 */
function largestPart(map) {
  const flood = floodsOn(map);
  let largest = new Uint32Array();
  for (let slot = 0; slot < map.size; slot++) {
    const part = flood(slot);
    if (part.length > largest.length) largest = part.slice();
  }
  return largest;
}

/**
 * Two ends that a path joins, towards opposite corners.
 * @param {AnyMap} map
 */
export function suggestEnds(map) {
  /** @type {(slots: Uint32Array, remoteness: (slot: number) => number) => number} */
  const nearest = (slots, remoteness) => {
    let [best, least] = [0, Infinity];
    for (const slot of slots) {
      const away = remoteness(slot);
      if (away < least) [best, least] = [slot, away];
    }
    return best;
  };
  /** @type {(share: number) => (slot: number) => number} */
  const from = (share) => (slot) =>
    (map.x(slot) - share * map.width) ** 2 +
    (map.y(slot) - share * map.height) ** 2 +
    (map.z(slot) - share * map.depth) ** 2;

  const part = largestPart(map);
  let start = nearest(part, from(0.15));
  let reached = reachedFrom(map, start);
  // A one-way street may lead nowhere.
  if (reached.length < part.length / 2) [start, reached] = [part[0], part];
  return { start, goal: nearest(reached.subarray(Math.min(1, reached.length - 1)), from(0.85)) };
}
