// A grid's classes, one-way cells and links, to and from the text that docs/passages.md describes.

/** @import { Cells } from "./cells.js" */

export const DIRECTIONS = [
  { name: "left", sign: "<", dx: -1, dy: 0 },
  { name: "right", sign: ">", dx: 1, dy: 0 },
  { name: "up", sign: "^", dx: 0, dy: -1 },
  { name: "down", sign: "v", dx: 0, dy: 1 },
];

const RUNS_PER_LINE = 16;

export class Overlay {
  /** @type {Map<number, number>} By slot, a position in DIRECTIONS. */
  arrows = new Map();
  /** @type {Map<number, number>} Costs, by keyOf. */
  links = new Map();
  /** @type {{line: string, cost: number}[]} */
  #classes = [];
  /** Each cell's class as it came, from 1. */
  #cells = new Uint16Array();

  /**
   * @param {Cells} grid
   * @param {string} text
   */
  constructor(grid, text) {
    this.grid = grid;
    let filled = 0;
    for (const line of text.split("\n")) {
      const [keyword, ...words] = line.split(" ");
      const numbers = words.map((word) => (word === "inf" ? Infinity : Number(word)));
      const slotFrom = (/** @type {number} */ at) => grid.slotAt(numbers[at], numbers[at + 1]);
      if (keyword === "class") this.#classes.push({ line, cost: numbers[0] });
      if (keyword === "link") this.links.set(this.keyOf(slotFrom(0), slotFrom(2)), numbers[4]);
      if (keyword === "one-way") {
        const direction = DIRECTIONS.findIndex(({ name }) => name === words[3]);
        for (let at = 0; at < numbers[2]; at++) this.arrows.set(slotFrom(0) + at, direction);
      }
      if (keyword === "cells") {
        if (filled === 0) this.#cells = new Uint16Array(grid.size);
        for (let at = 0; at < numbers.length; at += 2)
          this.#cells.fill(numbers[at + 1], filled, (filled += numbers[at]));
      }
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  keyOf(from, to) {
    return from * this.grid.size + to;
  }

  *eachLink() {
    const { size } = this.grid;
    for (const [key, cost] of this.links) yield { key, from: Math.floor(key / size), to: key % size, cost };
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {number} -1 unless they share a side
   */
  directionOf(from, to) {
    const [across, down] = [this.grid.x(to) - this.grid.x(from), this.grid.y(to) - this.grid.y(from)];
    return DIRECTIONS.findIndex(({ dx, dy }) => dx === across && dy === down);
  }

  /** Empty if there is nothing to say. */
  text() {
    const placeOf = (/** @type {number} */ slot) => `${this.grid.column(slot)} ${this.grid.row(slot)}`;
    const arrows = [...this.arrows].sort(([one], [other]) => one - other);
    const lines = [
      ...this.#classes.map(({ line }) => line),
      ...this.#classLines(),
      ...arrows.map(([slot, direction]) => `one-way ${placeOf(slot)} 1 ${DIRECTIONS[direction].name}`),
      ...[...this.eachLink()].map(({ from, to, cost }) => `link ${placeOf(from)} ${placeOf(to)} ${cost}`),
    ];
    return lines.length > 0 ? `${lines.join("\n")}\nend\n` : "";
  }

  /** A cell that has been given another cost has no class, as after an edit. */
  *#classLines() {
    const cells = this.#cells.map((number, slot) =>
      this.#classes[number - 1]?.cost === this.grid.costs[slot] ? number : 0,
    );
    const runs = [];
    for (let first = 0, end = 0; first < cells.length; first = end) {
      while (cells[end] === cells[first]) end++;
      runs.push(`${end - first} ${cells[first]}`);
    }
    for (let at = 0; at < runs.length; at += RUNS_PER_LINE)
      yield `cells ${runs.slice(at, at + RUNS_PER_LINE).join(" ")}`;
  }
}
