/** @import { Board, Held } from "./board.js" */
/** @import { Method, Options, Result } from "./wire.js" */
import { Code, hasCode, stream } from "./api.js";
import { wordsOf } from "./dom.js";
import { sumOf } from "./numbers.js";
import { message } from "./records.js";
import { usesHeuristic } from "./settings.js";
import { Trace } from "./trace.js";

/** @typedef {Result & {slots: number[]}} Answer */

// About 300 MB. A longer search is played this far, and then shows its answer.
const MAX_EVENTS = 8_000_000;
// The solver's own tolerance for equal costs.
const RELATIVE_TOLERANCE = 1e-9;
const READING_MS = 20;
const LONGEST_PAUSE_MS = 100;
const TIMINGS = 3;
const NOISY_MICROS = 5000;

class MapChanged extends Error {}

/** One query with one heuristic: its trace as it arrives, then its answer. */
export class Run {
  /** @type {Method | undefined} */
  method;
  /** @type {Answer | undefined} */
  answer;
  /** @type {Answer | undefined} An exact method's answer, when this one comes with no guarantee. */
  cheapest;
  /** @type {number | undefined} */
  micros;
  error = "";
  isTraceCut = false;
  /** Whether the answer, and the cheapest one if it is needed, have come. */
  isJudged = false;
  isDone = false;

  #stop = new AbortController();
  #markBegun = () => {};
  /** @type {Promise<void>} Kept once the daemon has begun to search, or never will. */
  begun = new Promise((resolve) => (this.#markBegun = resolve));
  #nextPause = performance.now() + READING_MS;

  /**
   * @param {Board} board
   * @param {Options} options
   * @param {() => void} changed
   */
  constructor(board, options, changed) {
    this.board = board;
    this.start = board.start;
    this.goal = board.goal;
    this.options = options;
    this.changed = changed;
    this.trace = new Trace(board.map, board.goal);
    this.done = this.#run()
      .catch((error) => {
        if (!this.#stop.signal.aborted) this.error = wordsOf(error);
      })
      .finally(() => {
        this.isDone = true;
        this.#markBegun();
        changed();
      });
  }

  cancel() {
    this.#stop.abort();
  }

  /** How much more the path costs than a cheapest one. */
  get excess() {
    const [cost, least] = [this.answer?.cost ?? 0, this.cheapest?.cost ?? Infinity];
    return cost > least * (1 + RELATIVE_TOLERANCE) ? cost - least : 0;
  }

  /**
   * F, G and H in words. A trace holds the estimate only as a part of f.
   * @param {number} event
   * @param {number} decimals for a usual size; larger numbers get fewer, and smaller ones more
   */
  sumAt(event, decimals) {
    const [f, g] = [this.trace.f[event], this.trace.g[event]];
    const weight = this.method?.algorithm === "ALGORITHM_GREEDY" ? undefined : (this.options.weight ?? 1);
    return sumOf({ f, g }, weight, f >= 1000 ? decimals - 1 : f < 1 ? decimals + 2 : decimals);
  }

  async #run() {
    const traced = await this.#search(this.options, usesHeuristic(this.options));
    const answer = traced ?? (await this.#search(this.options, false));
    if (!answer) return;
    this.answer = answer;
    if (answer.outcome === "OUTCOME_FOUND" && !answer.optimal) {
      this.cheapest = await this.#search({ moves: this.options.moves }, false);
    }
    this.isJudged = true;
    this.changed();
    this.micros = await this.#time();
  }

  /** Recording a trace takes longer than searching, so this goes without. A short search is mostly noise. */
  async #time() {
    const times = [];
    do times.push((await this.#search(this.options, false))?.micros ?? 0);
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
   * What is searched is always what is shown: if the daemon's map has changed or expired, the page sends its own.
   * @param {Options} options
   * @param {boolean} trace
   */
  async #search(options, trace) {
    const held = this.board.held();
    try {
      return await this.#searchOn(await held, options, trace);
    } catch (error) {
      this.#stop.signal.throwIfAborted();
      if (!(error instanceof MapChanged) && !hasCode(error, Code.notFound)) throw error;
      this.board.forget(held);
      return this.#searchOn(await this.board.held(), options, trace);
    }
  }

  /**
   * @param {Held} held
   * @param {Options} options
   * @param {boolean} trace
   * @returns {Promise<Answer | undefined>}
   */
  async #searchOn(held, options, trace) {
    const { map } = this.board;
    const request = {
      map: { name: held.name },
      from: { id: map.idOf(this.start) },
      to: [{ id: map.idOf(this.goal) }],
      options,
      encoding: "ENCODING_PACKED",
      trace,
    };
    const parts = [];
    for await (const { reply, columns } of stream("StreamSearch", [message(request)], this.#stop.signal)) {
      if (reply.started && reply.started.revision !== String(held.revision))
        throw new MapChanged("the map has changed");
      this.#markBegun();
      this.method ??= reply.started?.method;
      parts.push((reply.progress?.pathPart ?? reply.result?.path)?.nodes ?? []);
      if (reply.result) return { ...reply.result, slots: parts.flat().map((id) => map.slotOf(id)) };
      if (!trace) continue;
      this.trace.append(columns);
      this.changed();
      this.isTraceCut = this.trace.events >= MAX_EVENTS;
      if (this.isTraceCut) break;
      await this.#letDraw();
    }
    return undefined;
  }
}
