/** @import { Camera } from "./camera.js" */
/** @import { Figure, Run, Verdict } from "./run.js" */
/** @import { Heuristic } from "./wire.js" */
import { find, setText } from "./dom.js";
import { drawCredit, drawEnd, drawFrame } from "./marks.js";
import { Replay } from "./replay.js";

/**
 * Draws a map with what has been played of a trace: first what goes below a run's own marks, then what goes above.
 * @typedef {object} Painter
 * @property {(slot: number) => void} update
 * @property {(pen: CanvasRenderingContext2D, camera: Camera) => void} drawBelow
 * @property {(pen: CanvasRenderingContext2D, camera: Camera) => void} drawAbove
 */

/**
 * @param {Run} run
 * @returns {Verdict}
 */
function verdictOf(run) {
  if (run.error) return { kind: "bad", words: run.error };
  return run.isWhole ? run.verdict() : { kind: "waiting", words: "Searching…" };
}

const template = find("#pane", HTMLTemplateElement);

/** One run: its picture and its figures. */
export class Pane {
  /** @type {{run: Run, replay: Replay, painter: Painter, time: number} | undefined} */
  shown;

  /**
   * @param {Heuristic[]} heuristics
   * @param {string} chosen empty for the daemon's choice
   */
  constructor(heuristics, chosen) {
    this.element = find(".pane", HTMLElement, document.importNode(template.content, true));
    this.canvas = find("canvas", HTMLCanvasElement, this.element);
    this.choice = find("select", HTMLSelectElement, this.element);
    this.close = find(".close", HTMLButtonElement, this.element);
    this.heuristics = heuristics;
    for (const { name, description = "" } of heuristics) {
      this.choice.append(Object.assign(new Option(name, name), { title: description }));
    }
    // An address may name one that is not loaded. The daemon then says so.
    if (chosen && !heuristics.some(({ name }) => name === chosen))
      this.choice.append(new Option(chosen, chosen));
    this.choice.value = chosen;
  }

  /** @param {Run} run */
  show(run) {
    if (this.shown?.run === run) return;
    const replay = new Replay(run.trace);
    // Each kind's painter takes that kind, which the type checker cannot follow.
    const painter = new run.map.Painter(/** @type {never} */ (run.map), run, replay);
    this.shown = { run, replay, painter, time: 0 };
  }

  /**
   * @param {number} time
   * @returns {boolean} whether the picture has changed
   */
  approach(time) {
    if (!this.shown) return false;
    const { replay, painter } = Object.assign(this.shown, { time });
    return replay.approach(Math.floor(time), (slot) => painter.update(slot));
  }

  /**
   * @param {Camera} camera
   * @param {number} cursor the node to frame, or -1
   */
  draw(camera, cursor) {
    const pen = this.canvas.getContext("2d");
    if (!pen || !this.shown) return;
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.max(1, Math.round(side * ratio)),
    );
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, camera.width + 1, camera.height + 1);

    const { run, painter } = this.shown;
    painter.drawBelow(pen, camera);
    run.draw(pen, camera, this.shown);
    painter.drawAbove(pen, camera);
    for (const end of run.ends) drawEnd(pen, camera, run.board[end], end);
    if (cursor >= 0) drawFrame(pen, camera, cursor, "text");
    drawCredit(pen, camera);
  }

  writeFigures() {
    if (!this.shown) return;
    const { run } = this.shown;
    const figures = run.figures(this.shown);
    this.element.querySelectorAll("dl div").forEach((box, at) => {
      /** @type {Figure} */
      const { name, words, rest = "", title = "" } = figures[at] ?? { name: "", words: "" };
      Object.assign(box, { hidden: !name, title });
      setText(find("dt", HTMLElement, box), name);
      setText(Object.assign(find("span", HTMLElement, box), { className: name.toLowerCase() }), words);
      setText(find("small", HTMLElement, box), rest);
    });
    const verdict = verdictOf(run);
    setText(find(".verdict", HTMLElement, this.element), verdict.words);
    this.element.dataset.verdict = verdict.kind;

    // The chosen heuristic waits in its list while a method that takes none is shown.
    find("label", HTMLElement, this.element).hidden = this.choice.disabled;
    setText(find(".method", HTMLElement, this.element), this.choice.disabled ? run.title : "");
    const used = run.heuristic;
    setText(
      this.choice.options[0],
      used && !run.query.options.heuristic ? `automatic: ${used}` : "automatic",
    );
    this.choice.title = this.heuristics.find(({ name }) => name === used)?.description ?? "";
  }

  /** @param {number} slot */
  describe(slot) {
    if (!this.shown) return "";
    const { run } = this.shown;
    return [run.map.describe(slot), ...run.describe(slot, this.shown)].join(" · ");
  }
}
