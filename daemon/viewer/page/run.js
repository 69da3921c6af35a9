/** @import { Board, Held } from "./board.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./marks.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Query } from "./settings.js" */
/** @import { Responses } from "./wire.js" */
import { Code, hasCode, stream } from "./api.js";
import { wordsOf } from "./dom.js";
import { DETAIL_SCALE } from "./marks.js";
import { message } from "./records.js";
import { Trace } from "./trace.js";

/** @typedef {{name: string, words: string, rest?: string, title?: string}} Figure */
/** @typedef {{kind: "waiting" | "good" | "dearer" | "bad", words: string}} Verdict */
/** @typedef {{replay: Replay, time: number}} Moment what has been played, and the clock with its fraction */

class MapChanged extends Error {}

/**
 * One question to the daemon, and how its answer is shown: each thing that the page can show extends it. The map's
 * painter draws the trace, and the run itself draws the rest.
 */
export class Run {
  error = "";
  /** Whether all that there is to play has come. */
  isWhole = false;
  /** What answered, in words, and the heuristic that it used. */
  title = "";
  heuristic = "";
  /** @type {("start" | "goal")[]} Those that the question has. */
  ends = ["start", "goal"];
  /** Steps a second, unless the user sets a speed. */
  slowest = 12;
  /** From this many pixels a cell, each points to its parent. */
  arrowScale = DETAIL_SCALE;
  /** @type {Promise<void>} */
  done = Promise.resolve();

  #stop = new AbortController();
  #markBegun = () => {};
  /** @type {Promise<void>} Kept once the daemon has begun to answer, or never will. */
  begun = new Promise((resolve) => (this.#markBegun = resolve));

  /**
   * @param {Board} board
   * @param {Query} query
   * @param {() => void} changed
   */
  constructor(board, query, changed) {
    this.board = board;
    this.map = board.map;
    this.start = board.start;
    this.goal = board.goal;
    this.query = query;
    this.changed = changed;
    this.trace = new Trace(board.map, board.goal);
  }

  begin() {
    this.done = this.work()
      .catch((error) => {
        if (!this.#stop.signal.aborted) this.error = wordsOf(error);
      })
      .finally(() => {
        this.isWhole = true;
        this.#markBegun();
        this.changed();
      });
    return this;
  }

  cancel() {
    this.#stop.abort();
  }

  /**
   * The replies to a call. What is searched is always what is shown: if the daemon's map has changed or expired, the
   * page sends its own.
   * @template {"StreamSearch" | "Reach" | "PlanFleet"} Method
   * @param {Method} method
   * @param {object} fields
   * @param {(reply: Responses[Method]) => string | undefined} revisionIn which the first reply must have
   */
  async *replies(method, fields, revisionIn) {
    for (let isFirstTry = true; ; isFirstTry = false) {
      const holding = this.board.held();
      try {
        /** @type {Held} */
        const { name, revision } = await holding;
        const request = message({ ...fields, map: { name }, encoding: "ENCODING_PACKED" });
        for await (const part of stream(method, [request], this.#stop.signal)) {
          if ((revisionIn(part.reply) ?? `${revision}`) !== `${revision}`)
            throw new MapChanged("the map has changed");
          this.#markBegun();
          yield part;
        }
        return;
      } catch (error) {
        this.#stop.signal.throwIfAborted();
        if (!isFirstTry || !(error instanceof MapChanged || hasCode(error, Code.notFound))) throw error;
        this.board.forget(holding);
      }
    }
  }

  async work() {}

  /** How long it plays. */
  get steps() {
    return this.trace.steps;
  }

  /** @returns {Verdict} once it is whole and has not failed */
  verdict() {
    return { kind: "good", words: "" };
  }

  /**
   * @param {Moment} _moment
   * @returns {Figure[]}
   */
  figures(_moment) {
    return [];
  }

  /**
   * A closed node's colour, or 0 to leave that to the painter.
   * @param {number} _event
   */
  colourOf(_event) {
    return 0;
  }

  /**
   * Up to three numbers for a node, each with its letter: the first matters most.
   * @param {number} _event
   * @param {number} _decimals
   * @returns {[string, string][]}
   */
  numbersAt(_event, _decimals) {
    return [];
  }

  /**
   * @param {number} _slot
   * @param {Moment} _moment
   * @returns {string[]}
   */
  describe(_slot, _moment) {
    return [];
  }

  /**
   * @param {Pen} _pen
   * @param {Camera} _camera
   * @param {Moment} _moment
   */
  draw(_pen, _camera, _moment) {}
}
