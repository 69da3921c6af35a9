/** @import { MapInfo } from "./wire.js" */
import { Board } from "./board.js";
import { find } from "./dom.js";
import { exampleBoard, EXAMPLES } from "./examples.js";

/**
 * @param {string} source as in Board.source
 * @param {string[]} [endNames]
 */
export async function boardFrom(source, endNames) {
  const name = source.slice(source.indexOf(":") + 1);
  return source.startsWith("map:") ? Board.stored(name, endNames) : exampleBoard(name);
}

/** The list of maps. Drawings and dropped files stay in it, so that looking at another map loses nothing. */
export class Picker {
  element = find("#map", HTMLSelectElement);
  /** @type {MapInfo[]} */
  stored = [];
  /** @type {Board[]} Every board that has been unsaved, by its number. */
  #kept = [];
  #listed = "";

  get hasDrawings() {
    return this.#kept.some((board) => board.isDrawnOn);
  }

  /**
   * @param {Board} board
   * @returns {number} -1 unless it is unsaved
   */
  numberOf(board) {
    if (board.source && !board.isDrawnOn) return -1;
    return this.#kept.includes(board) ? this.#kept.indexOf(board) : this.#kept.push(board) - 1;
  }

  /**
   * @param {number} number
   * @returns {Board | undefined}
   */
  kept(number) {
    return this.#kept[number];
  }

  async chosen() {
    const { value } = this.element;
    return value.startsWith("unsaved:") ? this.#kept[Number(value.split(":")[1])] : boardFrom(value);
  }

  /** @param {Board} current */
  show(current) {
    const at = this.numberOf(current);
    const unsaved = this.#kept.filter((board) => this.numberOf(board) >= 0);
    const names = new Set(this.stored.map(({ name }) => name));
    if (current.source.startsWith("map:")) names.add(current.title);
    const groups = Object.entries({
      "Not saved": unsaved.map((board) => [
        board.isDrawnOn ? `${board.title} (drawn on)` : board.title,
        `unsaved:${this.numberOf(board)}`,
      ]),
      Stored: [...names].map((name) => [name, `map:${name}`]),
      Examples: [...EXAMPLES].map(([name, { title }]) => [title, `example:${name}`]),
    }).filter(([, entries]) => entries.length > 0);

    // Rebuilding would close the list under the user's pointer.
    if (this.#listed !== JSON.stringify(groups)) {
      this.#listed = JSON.stringify(groups);
      this.element.replaceChildren();
      for (const [label, entries] of groups) {
        const group = Object.assign(document.createElement("optgroup"), { label });
        for (const [title, value] of entries) group.append(new Option(title, value));
        this.element.append(group);
      }
    }
    // While another map loads, the list keeps the user's choice.
    if (!document.body.classList.contains("loading"))
      this.element.value = at < 0 ? current.source : `unsaved:${at}`;
  }
}
