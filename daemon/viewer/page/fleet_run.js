/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./marks.js" */
/** @import { Moment, Verdict } from "./run.js" */
/** @import { FleetPlan } from "./wire.js" */
import { reachedFrom } from "./ends.js";
import { addLine } from "./marks.js";
import { clamp, count, countOf, duration } from "./numbers.js";
import { FONT } from "./palette.js";
import { randomFrom } from "./random.js";
import { Run } from "./run.js";
import { percent } from "./verdict.js";

// A number of attempts gives the same plan every time, unless the time runs out first.
const EFFORT = { iterations: 200, seconds: 3 };
const MOST_TRAILS = 60;
const NUMBERED_RADIUS = 8;

/** @param {number} agent */
const inkOf = (agent) => `oklch(${agent % 2 ? 0.62 : 0.48} 0.15 ${250 + agent * 137.5})`;

/** A plan for many agents. Agent 0 goes from the start to the goal, and the others between places drawn by lot. */
export class FleetRun extends Run {
  title = "Fleet";
  slowest = 4;
  /** @type {FleetPlan} */
  #plan = {};
  /** @type {number[][]} A slot for each step, until the agent has arrived for good. */
  #paths = [];

  /**
   * Each agent has lots of its own, so that a new wall moves only those whose places it takes.
   * @param {Uint32Array} places
   * @param {number} first
   * @param {number} seed
   */
  #drawLots(places, first, seed) {
    const isFree = new Uint8Array(this.map.size);
    for (const slot of places) isFree[slot] = 1;
    return Array.from({ length: this.query.agents }, (_, agent) => {
      const random = randomFrom(Math.imul(agent + seed, 0x9e3779b1) ^ (agent << 13));
      let slot = first;
      while (agent > 0 && !isFree[slot]) slot = Math.floor(random() * this.map.size);
      isFree[slot] = 0;
      return this.map.placeOf(slot);
    });
  }

  async work() {
    const { map, query } = this;
    const places = reachedFrom(
      map,
      map.isWorld ? map.nearest(map.x(this.start), map.y(this.start)) : this.start,
    );
    if (places.length <= query.agents) {
      throw new Error(
        `the start reaches ${countOf(places.length, "place")}, which is too few for ${countOf(query.agents, "agent")}`,
      );
    }
    const [starts, goals] = [this.#drawLots(places, this.start, 1), this.#drawLots(places, this.goal, 1e6)];
    const agents = starts.map((from, agent) => ({ from, to: goals[agent] }));
    const request = { agents, options: query.options, finalOnly: true, ...EFFORT };
    /** @type {number[]} */
    let nodes = [];
    for await (const { reply } of this.replies("PlanFleet", request, ({ plan }) => plan?.revision)) {
      nodes = nodes.concat(reply.paths?.nodes ?? []);
      this.#plan = reply.plan ?? {};
    }
    // A plan that was refused for being of another revision may have left nodes before these.
    const lengths = this.#plan.pathLengths ?? [];
    let at = nodes.length - lengths.reduce((sum, length) => sum + length, 0);
    this.#paths = lengths.map((length) => nodes.slice(at, (at += length)).map((id) => map.slotOf(id)));
  }

  get steps() {
    return this.#plan.makespan ?? 0;
  }

  /** @returns {Verdict} */
  verdict() {
    const { outcome, reason, optimal, cost, lowerBound } = this.#plan;
    if (outcome !== "OUTCOME_FOUND") return { kind: "bad", words: reason || "No plan was found in time" };
    const gap = `within ${percent(Number(cost) / Number(lowerBound) - 1)} of the best`;
    return { kind: "good", words: `✓ No collisions · ${optimal ? "the cheapest plan" : gap}` };
  }

  /** @param {Moment} moment */
  figures({ time }) {
    const [{ cost = 0, firstMicros }, step] = [this.#plan, Math.min(Math.floor(time), this.steps)];
    if (this.#paths.length === 0) return [{ name: "Cost", words: "–" }];
    return [
      { name: "Cost", words: count(Number(cost)), title: "The steps and waits of all agents" },
      { name: "Step", words: count(step), rest: `of ${count(this.steps)}` },
      { name: "Arrived", words: count(this.#paths.filter((path) => path.length - 1 <= step).length) },
      { name: "Time", words: duration(firstMicros ?? 0), title: "The solver's time to a first plan" },
    ];
  }

  /**
   * @param {number} slot
   * @param {Moment} moment
   */
  describe(slot, { time }) {
    const agent = this.#paths.findIndex((path) => path[Math.min(Math.round(time), path.length - 1)] === slot);
    if (agent < 0) return [];
    const path = this.#paths[agent];
    return [`agent ${agent}`, `at ${this.map.nameOf(path[path.length - 1])} from step ${path.length - 1}`];
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Moment} moment
   */
  draw(pen, camera, { time }) {
    const { map } = this;
    const radius = clamp(camera.scale * 0.36, 2.5, map.hasCells ? 40 : 9);
    const [step, share] = [Math.floor(time), time % 1];
    const agents = this.#paths.map((path) => {
      const ahead = path.slice(Math.min(step, path.length - 1));
      const [from, to = from] = map.lineThrough(ahead.slice(0, 2));
      const [x, y] = [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * share);
      return { x, y, ahead, goal: path[path.length - 1] };
    });
    pen.save();
    [pen.lineWidth, pen.lineJoin] = [clamp(radius / 5, 1, 3), "round"];
    agents.forEach(({ x, y, ahead, goal }, agent) => {
      pen.beginPath();
      if (agents.length <= MOST_TRAILS) addLine(pen, camera, [[x, y], ...map.lineThrough(ahead.slice(1))]);
      if (camera.isInLayer(goal))
        pen.rect(camera.x(goal) - radius, camera.y(goal) - radius, 2 * radius, 2 * radius);
      [pen.strokeStyle, pen.globalAlpha] = [inkOf(agent), 0.4];
      pen.stroke();
    });
    [pen.font, pen.textAlign, pen.textBaseline] = [`600 ${radius * 1.1}px ${FONT}`, "center", "middle"];
    agents.forEach(({ x, y, ahead }, agent) => {
      const [left, top] = camera.toScreen(x, y);
      pen.beginPath();
      pen.arc(left, top, radius, 0, 2 * Math.PI);
      [pen.fillStyle, pen.globalAlpha] = [inkOf(agent), camera.isInLayer(ahead[0]) ? 1 : 0.15];
      pen.fill();
      pen.fillStyle = "#fff";
      if (radius >= NUMBERED_RADIUS) pen.fillText(String(agent), left, top + radius * 0.06, 1.7 * radius);
    });
    pen.restore();
  }
}
