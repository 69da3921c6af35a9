/** @import { AnyMap } from "./transfer.js" */

/**
 * All that one undo takes back. It holds what the board does not have just now, so swapping the two undoes it, and
 * swapping again redoes it.
 * @typedef {object} Stroke
 * @property {{start: number, goal: number}} ends
 * @property {Map<number, number>} costs by slot
 */

/** @param {Stroke} stroke */
const changesMap = (stroke) => stroke.costs.size > 0;

/** The strokes that a board has had, and those that were undone. */
export class History {
  /** @type {Stroke[]} */
  #done = [];
  /** @type {Stroke[]} */
  #undone = [];

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Equal versions mean equal maps, once each stroke is finished. */
  get version() {
    return this.#done.findLast(changesMap);
  }

  /** @param {Stroke} stroke one that has just changed something, perhaps not for the first time */
  note(stroke) {
    if (this.#done.at(-1) !== stroke) this.#done.push(stroke);
    this.#undone = [];
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {{map: AnyMap, start: number, goal: number}} board
   * @returns {number[]} the slots that changed
   */
  step(way, board) {
    const [from, to] = way === "undo" ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const stroke = from.pop();
    if (!stroke) return [];
    to.push(stroke);
    const { map, start, goal } = board;
    Object.assign(board, stroke.ends);
    stroke.ends = { start, goal };
    for (const [slot, cost] of stroke.costs) {
      if (!map.costs) break;
      stroke.costs.set(slot, map.costs[slot]);
      map.costs[slot] = cost;
    }
    return [...stroke.costs.keys()];
  }
}
