// Where the start and the goal stand when a map opens.

/** @import { AnyMap } from "./transfer.js" */

/**
 * Marks what can be reached from a node and is not marked yet.
 * @param {(slot: number, visit: (next: number) => void) => void} eachNeighbour
 * @param {number} from
 * @param {Uint8Array} marks
 * @param {Uint32Array} queue which receives them
 */
function flood(eachNeighbour, from, marks, queue) {
  let count = 0;
  const visit = (/** @type {number} */ slot) => {
    if (!marks[slot]) [marks[slot], queue[count++]] = [1, slot];
  };
  visit(from);
  for (let at = 0; at < count; at++) eachNeighbour(queue[at], visit);
  return queue.slice(0, count);
}

/**
 * The nodes of the largest part of a map, all of which the first can reach.
 * @param {AnyMap} map
 */
export function largestPart(map) {
  const [marks, queue] = [new Uint8Array(map.size), new Uint32Array(map.size)];
  const eachNeighbour = map.neighbours();
  let largest = new Uint32Array();
  for (let slot = 0; slot < map.size; slot++) {
    if (marks[slot] || !map.isOpen(slot)) continue;
    const part = flood(eachNeighbour, slot, marks, queue);
    if (part.length > largest.length) largest = part;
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
    (map.x(slot) - share * map.width) ** 2 + (map.y(slot) - share * map.height) ** 2;
  /** @param {number} slot */
  const reach = (slot) => flood(map.neighbours(), slot, new Uint8Array(map.size), new Uint32Array(map.size));

  const part = largestPart(map);
  let start = nearest(part, from(0.15));
  let reached = reach(start);
  // A one-way street may lead nowhere.
  if (reached.length < part.length / 2) [start, reached] = [part[0], part];
  return { start, goal: nearest(reached.subarray(Math.min(1, reached.length - 1)), from(0.85)) };
}
