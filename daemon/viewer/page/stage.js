/** @import { Board } from "./board.js" */
/** @import { Run } from "./run.js" */
/** @import { Query } from "./settings.js" */
/** @import { Heuristic } from "./wire.js" */
import { Camera } from "./camera.js";
import { find, setText } from "./dom.js";
import { FieldRun } from "./field_run.js";
import { FleetRun } from "./fleet_run.js";
import { clamp } from "./numbers.js";
import { Pane } from "./pane.js";
import { PathRun } from "./path_run.js";
import { Player } from "./player.js";
import { usesHeuristic } from "./settings.js";

export const MAX_PANES = 4;

/** What the page can show. */
const RUNS = { path: PathRun, reach: FieldRun, flow: FieldRun, fleet: FleetRun };

// While the user draws or drags, the old picture stays this long for the new one to arrive whole.
const PATIENCE_MS = 150;

/** The panes, side by side on one board, one view and one clock. */
export class Stage {
  element = find("#stage", HTMLElement);
  player = new Player(() => this.redraw());
  /** @type {Pane[]} */
  panes = [];
  /** @type {Query} What the panes have in common. */
  query = { subject: "path", options: {}, agents: 0 };
  /** The node under the pointer or the keyboard's cursor, or -1, and the pane that it is in. */
  cursor = -1;
  /** @type {Pane | undefined} */
  cursorPane;

  /** @type {Run[]} */
  #runs = [];
  #isFrameDue = false;
  #lastFrame = 0;
  #isRefreshing = false;
  #isStale = false;
  #inspector = find("#inspector", HTMLElement);
  #layer = find("#layer", HTMLInputElement);
  #sizes = new ResizeObserver(() => this.redraw());

  /**
   * @param {Board} board
   * @param {Heuristic[]} heuristics
   * @param {() => void} changed called when the query or the map has
   */
  constructor(board, heuristics, changed) {
    this.board = board;
    this.camera = new Camera(board.map);
    this.heuristics = heuristics;
    this.changed = changed;
    this.#layer.addEventListener("input", () => this.showLayer(this.#layer.valueAsNumber));
  }

  /** @param {number} layer */
  showLayer(layer) {
    const { map } = this.board;
    map.layer = clamp(layer, 0, map.depth - 1);
    if (this.cursor >= 0) this.cursor = map.nearest(map.x(this.cursor), map.y(this.cursor));
    this.redraw();
  }

  /** @param {Board} board */
  setBoard(board, { keepsView = false } = {}) {
    if (board !== this.board) this.board.rest();
    const [old, { map }] = [this.board.map, board];
    this.board = board;
    if (keepsView && map.width === old.width && map.height === old.height && map.size === old.size) {
      this.camera.map = Object.assign(map, { layer: old.layer });
      return;
    }
    this.camera = new Camera(map);
    this.cursor = -1;
    this.player.forgetSpeed();
  }

  /** @param {string[]} heuristics one for each pane */
  setPanes(heuristics) {
    this.panes = heuristics.slice(0, MAX_PANES).map((name) => new Pane(this.heuristics, name));
    this.cursorPane = this.panes[0];
    this.#sizes.disconnect();
    for (const pane of this.panes) {
      this.#sizes.observe(pane.canvas);
      pane.choice.addEventListener("change", () => this.play());
      pane.close.addEventListener("click", () => {
        this.setPanes(this.panes.filter((other) => other !== pane).map(({ choice }) => choice.value));
        this.play();
      });
    }
    this.element.dataset.panes = String(this.panes.length);
    this.element.replaceChildren(...this.panes.map((pane) => pane.element));
  }

  /** Searches, and plays the search from its beginning. */
  play() {
    this.#search();
    this.#showRuns();
    if (matchMedia("(prefers-reduced-motion)").matches) this.player.seek(Infinity);
    else this.player.restart();
  }

  /**
   * Searches and shows the end at once, as often as the daemon can keep up with.
   * @param {number[]} drawn cells that have changed
   */
  async refresh(drawn = []) {
    for (const pane of this.panes) for (const slot of drawn) pane.shown?.painter.update(slot);
    this.player.seek(Infinity);
    this.#isStale = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isStale) {
      this.#isStale = false;
      this.#search();
      const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
      await Promise.race([patience, Promise.all(this.#runs.map((run) => run.done))]);
      this.#showRuns();
      // An upload, and a plugin's tables for it, cannot be cancelled, so they must not pile up.
      await Promise.all(this.#runs.map((run) => run.begun));
    }
    this.#isRefreshing = false;
  }

  #search() {
    if (this.query.subject !== "path" && this.panes.length > 1) this.setPanes([""]);
    for (const run of this.#runs) run.cancel();
    this.#runs = this.panes.map(({ choice }) => {
      choice.disabled = !usesHeuristic(this.query.options);
      const heuristic = choice.disabled ? "" : choice.value;
      const query = { ...this.query, options: { ...this.query.options, heuristic } };
      return new RUNS[query.subject](this.board, query, () => this.redraw()).begin();
    });
    this.changed();
  }

  #showRuns() {
    this.panes.forEach((pane, at) => pane.show(this.#runs[at]));
    this.redraw();
  }

  redraw() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    this.#lastFrame = performance.now();
    requestAnimationFrame(() => this.#frame());
  }

  #frame() {
    this.#isFrameDue = false;
    const runs = this.panes.flatMap(({ shown }) => shown?.run ?? []);
    // A search of the map before may be shown until the next arrives, but not through this map's camera.
    if (runs.length === 0 || runs[0].board !== this.board) return;
    const now = performance.now();
    const length = Math.max(...runs.map((run) => run.steps));
    const isWhole = runs.every((run) => run.isWhole);
    this.player.tick((now - this.#lastFrame) / 1000, length, isWhole, runs[0].slowest);

    const moved = this.panes.map((pane) => pane.approach(this.player.time));
    for (const pane of this.panes) pane.writeFigures();
    this.camera.resize(this.panes[0].canvas.clientWidth, this.panes[0].canvas.clientHeight);
    for (const pane of this.panes) pane.draw(this.camera, this.cursor);
    setText(this.#inspector, this.cursor < 0 ? "" : (this.cursorPane?.describe(this.cursor) ?? ""));
    const { depth, layer } = this.board.map;
    find("#layers", HTMLElement).hidden = depth === 1;
    Object.assign(this.#layer, { max: depth - 1, value: layer });
    setText(find("#layer-value", HTMLElement), String(layer));

    if (this.player.isPlaying || moved.includes(true)) this.redraw();
    this.#lastFrame = now;
  }
}
