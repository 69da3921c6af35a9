/** @import { MapInfo } from "./wire.js" */
import { ask } from "./api.js";
import { Board } from "./board.js";
import { find } from "./dom.js";
import { exampleBoard, EXAMPLES } from "./examples.js";

/** @param {string} source as in Board.source */
export async function boardFrom(source) {
  const name = source.slice(source.indexOf(":") + 1);
  return source.startsWith("map:") ? Board.stored(name) : exampleBoard(name);
}

/** The list of maps. Drawings and dropped files stay in it, so that looking at another map loses nothing. */
export class Picker {
  element = find("#map", HTMLSelectElement);
  /** @type {MapInfo[]} */
  #stored = [];
  /** @type {Board[]} */
  #unsaved = [];
  #listed = "";

  get hasDrawings() {
    return this.#unsaved.some((board) => board.isDrawnOn);
  }

  async fetchStored() {
    this.#stored = await ask("maps");
  }

  async chosen() {
    const { value } = this.element;
    return value.startsWith("unsaved:") ? this.#unsaved[Number(value.split(":")[1])] : boardFrom(value);
  }

  /** @param {Board} current */
  show(current) {
    this.#unsaved = [...new Set([...this.#unsaved, current])].filter(
      (board) => board.isDrawnOn || !board.source,
    );
    const names = new Set(this.#stored.map(({ name }) => name));
    if (current.source.startsWith("map:")) names.add(current.title);
    const groups = Object.entries({
      "Not saved": this.#unsaved.map(({ title, isDrawnOn }, at) => [
        isDrawnOn ? `${title} (drawn on)` : title,
        `unsaved:${at}`,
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
    const at = this.#unsaved.indexOf(current);
    this.element.value = at < 0 ? current.source : `unsaved:${at}`;
  }
}
