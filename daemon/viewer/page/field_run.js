/** @import { Camera, Point } from "./camera.js" */
/** @import { Pen } from "./marks.js" */
/** @import { Moment, Verdict } from "./run.js" */
import { addLine, pointsOf } from "./marks.js";
import { amount, brief, count, countOf } from "./numbers.js";
import { ink, ramp, shadeOf } from "./palette.js";
import { joined } from "./records.js";
import { Run } from "./run.js";
import { MAX_EVENTS } from "./trace.js";

const HEAT = ramp("near", "midway", "far");

/**
 * Every node's cost from the start, or to the goal. The daemon lists them cheapest first, each with its next step,
 * which makes a trace of nothing but expansions.
 */
export class FieldRun extends Run {
  isToGoal = this.query.subject === "flow";
  title = this.isToGoal ? "Costs to G" : "Costs from S";
  /** @type {Run["ends"]} */
  ends = [this.isToGoal ? "goal" : "start"];
  arrowScale = 13;
  /** @type {Point[][]} The streets within a limit, cut where it runs out. */
  #stretches = [];

  async work() {
    const { map, query } = this;
    const end = this.isToGoal ? { to: [map.placeOf(this.goal)] } : { from: map.placeOf(this.start) };
    const request = { ...end, options: query.options, steps: true };
    const chunks = [];
    let size = 0;
    for await (const { reply, columns } of this.replies("Reach", request, ({ revision }) => revision)) {
      chunks.push(columns);
      size += new Uint32Array(columns.nodes ?? new ArrayBuffer(0)).length;
      if (size > MAX_EVENTS)
        throw new Error(`the viewer draws fields of up to ${count(MAX_EVENTS)} nodes; set a max cost`);
      if (query.options.maxCost === undefined) continue;
      for (const { line } of reply.stretches ?? []) this.#stretches.push(pointsOf(map, line));
    }
    const [nodes, steps] = [
      new Uint32Array(joined(chunks, "nodes")),
      new Int32Array(joined(chunks, "steps")),
    ];
    const parents = nodes.map((node, at) => nodes[steps[at]] ?? node).buffer;
    const [expanded, costs] = [new Uint8Array(size).fill(1).buffer, joined(chunks, "costs")];
    this.trace.append({ expanded, nodes: nodes.buffer, parents, g: costs, f: costs });
  }

  /** @returns {Verdict} */
  verdict() {
    const { maxCost } = this.query.options;
    if (this.steps === 0 && this.#stretches.length === 0)
      return { kind: "bad", words: "Nothing is within reach" };
    const limit = maxCost === undefined ? "reach" : `a cost of ${amount(maxCost)}`;
    return { kind: "good", words: `${countOf(this.steps, "node")} within ${limit}` };
  }

  /** @param {Moment} moment */
  figures({ replay: { steps } }) {
    return [
      { name: "Cost", words: steps > 0 ? amount(this.trace.g[steps - 1]) : "–", title: "The highest so far" },
      { name: "Reached", words: count(steps), rest: this.steps > steps ? `of ${count(this.steps)}` : "" },
    ];
  }

  /** @param {number} event */
  colourOf(event) {
    return HEAT[shadeOf(this.trace.g[event] / this.trace.g[this.steps - 1])];
  }

  /**
   * @param {number} event
   * @returns {[string, string][]}
   */
  numbersAt(event) {
    return [["", brief(this.trace.g[event])]];
  }

  /**
   * @param {number} slot
   * @param {Moment} moment
   */
  describe(slot, { replay }) {
    const event = replay.eventOf(slot);
    if (event < 0) return [];
    const [cost, next] = [amount(this.trace.g[event]), this.trace.parents[event]];
    const by = next === slot ? "" : `, by ${this.map.nameOf(next)}`;
    return [`${cost} ${this.isToGoal ? "to the goal" : "from the start"}${by}`];
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Moment} moment
   */
  draw(pen, camera, { replay }) {
    if (replay.steps < this.steps) return;
    pen.save();
    pen.beginPath();
    for (const line of this.#stretches) addLine(pen, camera, line);
    pen.globalCompositeOperation = "destination-over";
    pen.lineJoin = pen.lineCap = "round";
    [pen.strokeStyle, pen.lineWidth] = [ink("within-reach"), 13];
    pen.stroke();
    pen.restore();
  }
}
