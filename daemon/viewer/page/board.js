/** @import { Sheet, Stroke } from "./history.js" */
/** @import { AnyMap } from "./kinds.js" */
/** @import { MapInfo } from "./wire.js" */
import { release } from "./api.js";
import { suggestEnds } from "./ends.js";
import { History, write } from "./history.js";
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
  history = new History();
  /** @type {Stroke | undefined} The version that `source` has. */
  #saved;
  /** Of the stored map that `source` names, when it was opened or saved. */
  revision = "";
  /** What an example is there to show, as in an address. */
  settings = "";

  /**
   * @param {AnyMap} map
   * @param {string} title
   * @param {string} source "map:NAME" or "example:NAME", or empty if no address can name it
   */
  constructor(map, title, source, ends = suggestEnds(map)) {
    this.map = map;
    this.title = title;
    this.source = source;
    this.start = ends.start;
    this.goal = ends.goal;
    map.layer = map.z(this.start);
  }

  /**
   * @param {string} name
   * @param {string[]} endNames by default, those that it was saved with
   */
  static async stored(name, endNames = JSON.parse(localStorage.getItem(`map:${name}`) ?? "[]")) {
    const { map, revision } = await download(name);
    const [start = -1, goal = -1] = endNames.map((end) => map.slotNamed(end));
    // Suggesting ends takes a flood of the whole map.
    const board = new Board(map, name, `map:${name}`, start >= 0 && goal >= 0 ? { start, goal } : undefined);
    board.#held = Promise.resolve({ name, revision });
    board.revision = revision;
    return board;
  }

  /**
   * @param {File[]} files
   * @param {[string, string][]} options
   * @param {AbortSignal} [signal]
   */
  static async fromFiles(files, options, signal) {
    const held = await readFiles(files, options, signal);
    try {
      const title = files.map((file) => file.name).join(" + ");
      const board = new Board((await download(held.name, signal)).map, title, "");
      board.#held = Promise.resolve(board.#keep(held));
      return board;
    } catch (error) {
      release(held.name);
      throw error;
    }
  }

  get isDrawnOn() {
    return this.history.version !== this.#saved;
  }

  get endNames() {
    return [this.start, this.goal].map((slot) => this.map.nameOf(slot));
  }

  /** @returns {Stroke} */
  newStroke() {
    return { ends: { start: this.start, goal: this.goal }, values: new Map() };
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
   * @param {Stroke} stroke
   * @param {Sheet} sheet
   * @param {number[]} keys
   * @param {number | undefined} value
   * @returns {number[]} the keys that changed
   */
  draw(stroke, sheet, keys, value) {
    const changed = keys.filter((key) => sheet.get(key) !== value);
    if (changed.length === 0) return changed;
    this.history.note(stroke);
    const before = stroke.values.get(sheet) ?? new Map();
    stroke.values.set(sheet, before);
    for (const key of changed) {
      if (!before.has(key)) before.set(key, sheet.get(key));
      write(sheet, key, value);
    }
    this.#held = undefined;
    return changed;
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const { version } = this.history;
    const stroke = this.history.step(way, this);
    if (this.history.version !== version) this.#held = undefined;
    return stroke;
  }

  /**
   * @param {string} name
   * @param {string | undefined} replaced the one revision that it may take the place of
   * @param {string | undefined} moves for the stored map's own rule
   * @param {AbortSignal} signal
   */
  async save(name, replaced, moves, signal) {
    const { version } = this.history;
    const stored = await put(this.map.content(moves), name, replaced, signal);
    this.map.moves = moves ?? this.map.moves;
    this.rest();
    this.#held = this.history.version === version ? Promise.resolve(stored) : undefined;
    this.#saved = version;
    this.revision = String(stored.revision);
    this.title = name;
    this.source = `map:${name}`;
    localStorage.setItem(this.source, JSON.stringify(this.endNames));
  }
}
