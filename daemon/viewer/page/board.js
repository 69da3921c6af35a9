/** @import { AnyMap } from "./transfer.js" */
/** @import { MapInfo } from "./wire.js" */
import { release } from "./api.js";
import { download, put, readFiles, upload } from "./transfer.js";

/** @typedef {MapInfo} Held a map in the daemon that equals the page's copy */

/**
 * The page's copy of a map, with the ends of the query. Drawing changes this copy alone, and searches then run on
 * an unnamed upload of it.
 */
export class Board {
  /** @type {Promise<Held> | undefined} */
  #held;
  /** The upload to release when it is replaced. */
  #uploaded = "";
  /** @type {Map<number, number>[]} For each stroke, the costs that it covered. */
  #strokes = [];

  /**
   * @param {AnyMap} map
   * @param {string} title
   * @param {string} source "map:NAME" or "example:NAME", or empty if no address can name it
   */
  constructor(map, title, source) {
    this.map = map;
    this.title = title;
    this.source = source;
    const [start, goal] = map.suggestEnds();
    this.start = start;
    this.goal = goal;
  }

  /** @param {string} name */
  static async stored(name) {
    const { map, revision } = await download(name);
    const board = new Board(map, name, `map:${name}`);
    board.#held = Promise.resolve({ name, revision });
    return board;
  }

  /**
   * @param {File[]} files
   * @param {[string, string][]} options
   */
  static async fromFiles(files, options) {
    const held = await readFiles(files, options);
    try {
      const title = files.map((file) => file.name).join(" + ");
      const board = new Board((await download(held.name)).map, title, "");
      board.#held = Promise.resolve(board.#keep(held));
      return board;
    } catch (error) {
      release(held.name);
      throw error;
    }
  }

  get isDrawnOn() {
    return this.#strokes.length > 0;
  }

  /** What to search. */
  held() {
    if (this.#held) return this.#held;
    /** @type {Promise<Held>} */
    const uploading = upload(this.map).then((info) => {
      // Drawn on meanwhile, so the search that waits for this one has been replaced too.
      if (this.#held !== uploading) release(info.name);
      return this.#held === uploading ? this.#keep(info) : info;
    });
    uploading.catch(() => this.forget(uploading));
    return (this.#held = uploading);
  }

  /**
   * Says that the daemon's map has changed or gone.
   * @param {Promise<Held>} held
   */
  forget(held) {
    if (this.#held === held) this.#held = undefined;
  }

  /** Gives back the daemon's memory. The board stays usable. */
  rest() {
    if (!this.#uploaded) return;
    release(this.#uploaded);
    this.#uploaded = "";
    this.#held = undefined;
  }

  /** @param {MapInfo} info */
  #keep(info) {
    if (this.#uploaded) release(this.#uploaded);
    this.#uploaded = info.name;
    return info;
  }

  /**
   * @param {number[]} slots
   * @param {number} cost
   * @param {Map<number, number>} stroke the same for all that one undo takes back
   * @returns {number[]} the slots that changed
   */
  draw(slots, cost, stroke) {
    const { costs } = this.map;
    if (!costs) return [];
    const changed = slots.filter((slot) => costs[slot] !== cost && slot !== this.start && slot !== this.goal);
    if (changed.length === 0) return changed;
    if (this.#strokes.at(-1) !== stroke) this.#strokes.push(stroke);
    for (const slot of changed) {
      if (!stroke.has(slot)) stroke.set(slot, costs[slot]);
      costs[slot] = cost;
    }
    this.#held = undefined;
    return changed;
  }

  /** @returns {number[]} the slots that changed */
  undo() {
    const stroke = this.#strokes.pop();
    if (!stroke || !this.map.costs) return [];
    for (const [slot, cost] of stroke) this.map.costs[slot] = cost;
    this.#held = undefined;
    return [...stroke.keys()];
  }

  /**
   * @param {string} name
   * @param {boolean} replace
   */
  async save(name, replace) {
    const stored = await put(this.map, name, replace);
    this.rest();
    this.#held = Promise.resolve(stored);
    this.#strokes = [];
    this.title = name;
    this.source = `map:${name}`;
  }
}
