/**
 * Something of a map that can be drawn on, such as its costs or its links.
 * @typedef {object} Sheet
 * @property {(key: number) => number | undefined} get
 * @property {(key: number, value: number) => unknown} set
 * @property {(key: number) => unknown} delete
 */

/**
 * All that one undo takes back. It holds what the board does not have just now, so swapping the two undoes it, and
 * swapping again redoes it.
 * @typedef {object} Stroke
 * @property {{start: number, goal: number}} ends
 * @property {Map<Sheet, Map<number, number | undefined>>} values
 */

/** @param {Stroke} stroke */
const changesMap = (stroke) => stroke.values.size > 0;

/**
 * @param {Sheet} sheet
 * @param {number} key
 * @param {number | undefined} value
 */
export const write = (sheet, key, value) => (value === undefined ? sheet.delete(key) : sheet.set(key, value));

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
   * @param {{start: number, goal: number}} board
   * @returns {Stroke | undefined}
   */
  step(way, board) {
    const [from, to] = way === "undo" ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const stroke = from.pop();
    if (!stroke) return undefined;
    to.push(stroke);
    const { start, goal } = board;
    Object.assign(board, stroke.ends);
    stroke.ends = { start, goal };
    for (const [sheet, values] of stroke.values) {
      for (const [key, value] of values) {
        values.set(key, sheet.get(key));
        write(sheet, key, value);
      }
    }
    return stroke;
  }
}
