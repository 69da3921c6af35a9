import { Cells } from "./cells.js";
import { GridPainter } from "./grid_painter.js";
import { amount } from "./numbers.js";
import { DIRECTIONS } from "./overlay.js";

/** Square cells, which alone may be one-way or linked. */
export class Grid extends Cells {
  Painter = GridPainter;
  rules = ["4", "8", "8-one-side", "8-any", "any-angle"];
  tools = ["wall", "cost", "erase", "link", "one-way"];

  get needsMoreTools() {
    return this.overlay.arrows.size + this.overlay.links.size > 0;
  }

  /** @param {number} slot */
  describe(slot) {
    const arrow = this.overlay.arrows.get(slot);
    const links = [...this.overlay.eachLink()].filter(({ from }) => from === slot);
    return [
      super.describe(slot),
      ...(arrow === undefined ? [] : [`one-way ${DIRECTIONS[arrow].name}`]),
      ...links.map(({ to, cost }) => `link to ${this.nameOf(to)} for ${amount(cost)}`),
    ].join(" · ");
  }

  /** @returns {ReturnType<Cells["neighbours"]>} */
  neighbours() {
    const steps = super.neighbours();
    if (!this.needsMoreTools) return steps;
    const { arrows } = this.overlay;
    /** @type {Map<number, number[]>} */
    const exits = new Map();
    for (const { from, to } of this.overlay.eachLink()) exits.set(from, [...(exits.get(from) ?? []), to]);
    return (slot, visit) => {
      steps(slot, (next) => {
        const against = this.overlay.directionOf(next, slot);
        if (arrows.get(slot) !== against && arrows.get(next) !== against) visit(next);
      });
      for (const to of exits.get(slot) ?? []) visit(to);
    };
  }
}
