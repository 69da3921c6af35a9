/** @import { Camera, Point } from "./camera.js" */
/** @import { Pen } from "./marks.js" */
/** @import { Moment } from "./run.js" */
/** @import { Method, Options, Result } from "./wire.js" */
import { drawFrame, drawPath, pointsOf } from "./marks.js";
import { amount, count, duration, sumOf } from "./numbers.js";
import { OPEN } from "./replay.js";
import { Run } from "./run.js";
import { MOVES, usesHeuristic } from "./settings.js";
import { MAX_EVENTS } from "./trace.js";
import { verdictOn } from "./verdict.js";

/** @typedef {Result & {line: Point[]}} Answer */

// The solver's own tolerance for equal costs.
const RELATIVE_TOLERANCE = 1e-9;
const READING_MS = 20;
const LONGEST_PAUSE_MS = 100;
const TIMINGS = 3;
const NOISY_MICROS = 5000;

/** @type {Record<string, string | undefined>} */
const TITLES = { ALGORITHM_ASTAR: "A*", ALGORITHM_JPS: "Jump points", ALGORITHM_INDEX: "Index" };

/** A search for a path with one heuristic: its trace as it arrives, then its answer. */
export class PathRun extends Run {
  /** @type {Method | undefined} */
  method;
  /** @type {Answer | undefined} */
  answer;
  /** @type {Answer | undefined} An exact method's answer, when this one comes with no guarantee. */
  cheapest;
  /** @type {Answer | undefined} The answer with eight moves, beside an any-angle one. */
  stepped;
  /** @type {number | undefined} */
  micros;
  /** A longer search is played as far as a trace goes, and then shows its answer. */
  isTraceCut = false;

  #nextPause = performance.now() + READING_MS;

  /** How much more the path costs than a cheapest one. */
  get excess() {
    const [cost, least] = [this.answer?.cost ?? 0, this.cheapest?.cost ?? Infinity];
    return cost > least * (1 + RELATIVE_TOLERANCE) ? cost - least : 0;
  }

  async work() {
    const { options } = this.query;
    const answer = (await this.#search(options, usesHeuristic(options))) ?? (await this.#search(options));
    this.answer = answer;
    if (answer?.outcome === "OUTCOME_FOUND") {
      if (!answer.optimal) this.cheapest = await this.#search({ moves: options.moves, world: options.world });
      if (this.method?.moves === MOVES["any-angle"]) this.stepped = await this.#search({ moves: MOVES[8] });
    }
    this.isWhole = true;
    this.changed();
    this.micros = await this.#time();
  }

  /** Recording a trace takes longer than searching, so this goes without. A short search is mostly noise. */
  async #time() {
    const times = [];
    do times.push((await this.#search(this.query.options))?.micros ?? 0);
    while (times.length < TIMINGS && Math.min(...times) < NOISY_MICROS);
    return Math.min(...times);
  }

  /** A stream that always has more would otherwise keep the browser from drawing. */
  async #letDraw() {
    if (document.hidden || performance.now() < this.#nextPause) return;
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, LONGEST_PAUSE_MS);
    });
    this.#nextPause = performance.now() + READING_MS;
  }

  /**
   * @param {Options} options
   * @returns {Promise<Answer | undefined>} nothing if the trace was cut
   */
  async #search(options, trace = false) {
    const { map } = this;
    const request = { from: map.placeOf(this.start), to: [map.placeOf(this.goal)], options, trace };
    const parts = [];
    for await (const { reply, columns } of this.replies(
      "StreamSearch",
      request,
      (it) => it.started?.revision,
    )) {
      this.method ??= reply.started?.method;
      this.title = TITLES[this.method?.algorithm ?? ""] ?? "";
      this.heuristic = this.method?.heuristic ?? "";
      parts.push(reply.progress?.pathPart ?? reply.result?.path ?? {});
      if (reply.result) {
        const line = pointsOf(
          map,
          parts.flatMap((part) => part.line ?? []),
        );
        const slots = parts.flatMap((part) => part.nodes ?? []).map((id) => map.slotOf(id));
        return { ...reply.result, line: line.length > 0 ? line : map.lineThrough(slots) };
      }
      if (!trace) continue;
      this.trace.append(columns);
      this.changed();
      this.isTraceCut = this.trace.events >= MAX_EVENTS;
      if (this.isTraceCut) break;
      await this.#letDraw();
    }
    return undefined;
  }

  verdict() {
    return verdictOn(this);
  }

  /** @param {Moment} moment */
  figures({ replay }) {
    const { answer, micros } = this;
    const total = Number(answer?.expanded ?? 0);
    return [
      { name: "Cost", words: answer?.cost === undefined ? "–" : amount(answer.cost) },
      {
        name: "Expanded",
        words: count(replay.steps),
        rest: total > replay.steps ? `of ${count(total)}` : "",
      },
      { name: "Open", words: count(replay.open) },
      {
        name: "Time",
        words: micros === undefined ? "–" : duration(micros),
        title: "The solver's time for this search, without a trace",
      },
    ];
  }

  /**
   * A trace holds the estimate only as a part of f.
   * @param {number} event
   * @param {number} decimals for a usual size; larger numbers get fewer, and smaller ones more
   * @returns {[string, string][]}
   */
  numbersAt(event, decimals) {
    const [f, g] = [this.trace.f[event], this.trace.g[event]];
    const weight =
      this.method?.algorithm === "ALGORITHM_GREEDY" ? undefined : (this.query.options.weight ?? 1);
    const sum = sumOf({ f, g }, weight, f >= 1000 ? decimals - 1 : f < 1 ? decimals + 2 : decimals);
    return Object.entries({ F: sum.f, G: sum.g, H: sum.h });
  }

  /**
   * @param {number} slot
   * @param {Moment} moment
   */
  describe(slot, { replay }) {
    const event = replay.eventOf(slot);
    if (event < 0) return [];
    const parent = this.trace.parents[event];
    return [
      replay.stateOf(slot) === OPEN ? "open" : "closed",
      ...this.numbersAt(event, 2).map((number) => number.join(" ")),
      parent === slot ? "the start" : `from ${this.map.nameOf(parent)}`,
    ];
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Moment} moment
   */
  draw(pen, camera, { replay }) {
    if (this.answer && replay.position === this.trace.events) {
      const beside = this.excess > 0 ? this.cheapest : this.stepped;
      if (beside) drawPath(pen, camera, beside.line, "beside");
      drawPath(pen, camera, this.answer.line, "final");
    } else {
      drawPath(pen, camera, this.map.lineThrough(replay.bestPath().reverse()), "so far");
      if (replay.current >= 0) drawFrame(pen, camera, replay.current, "path");
    }
  }
}
