/** @import { Camera } from "./camera.js" */
/** @import { Run } from "./run.js" */
/** @import { Heuristic } from "./wire.js" */
import { find, setText } from "./dom.js";
import { GraphPainter } from "./graph_painter.js";
import { Grid } from "./grid.js";
import { GridPainter } from "./grid_painter.js";
import { drawEnd, drawFrame, drawPath } from "./marks.js";
import { amount, count, duration } from "./numbers.js";
import { OPEN, Replay } from "./replay.js";
import { verdictOn } from "./verdict.js";

/** @type {Record<string, string>} */
const METHODS = { astar: "A*", jps: "Jump points", index: "Index" };

const template = find("#pane", HTMLTemplateElement);

/** One heuristic's search: its picture and its figures. */
export class Pane {
  /** @type {{run: Run, replay: Replay, painter: GridPainter | GraphPainter} | undefined} */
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
    const { map } = run.board;
    const replay = new Replay(run.trace);
    const painter =
      map instanceof Grid ? new GridPainter(map, run, replay) : new GraphPainter(map, run, replay);
    this.shown = { run, replay, painter };
  }

  /**
   * @param {number} step
   * @returns {boolean} whether the picture has changed
   */
  approach(step) {
    if (!this.shown) return false;
    const { replay, painter } = this.shown;
    return replay.approach(step, (slot) => painter.update(slot));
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

    const { run, replay, painter } = this.shown;
    const answer = replay.position === run.trace.events ? run.answer : undefined;
    const side = camera.map.hasCells ? Math.max(camera.scale, 8) : 20;
    painter.drawBelow(pen, camera);
    if (answer && run.excess > 0) drawPath(pen, camera, run.cheapest?.slots ?? [], "cheapest");
    drawPath(pen, camera, answer?.slots ?? replay.bestPath(), answer ? "final" : "so far");
    if (!answer && replay.current >= 0) drawFrame(pen, camera, replay.current, side, "path");
    painter.drawAbove(pen, camera);
    drawEnd(pen, camera, run.board.start, "start");
    drawEnd(pen, camera, run.board.goal, "goal");
    if (cursor >= 0) drawFrame(pen, camera, cursor, side, "text");
  }

  writeFigures() {
    if (!this.shown) return;
    const { run, replay } = this.shown;
    const { answer } = run;
    const total = Number(answer?.expanded ?? 0);
    const verdict = verdictOn(run);
    const figures = {
      cost: answer?.cost === undefined ? "–" : amount(answer.cost),
      expanded: count(replay.steps),
      total: total > replay.steps ? `of ${count(total)}` : "",
      open: count(replay.open),
      time: run.micros === undefined ? "–" : duration(run.micros),
      verdict: verdict.words,
    };
    for (const [name, words] of Object.entries(figures))
      setText(find(`.${name}`, HTMLElement, this.element), words);
    this.element.dataset.verdict = verdict.kind;

    // The chosen heuristic waits in its list while a method that takes none is shown.
    const method = run.method?.algorithm?.replace("ALGORITHM_", "").toLowerCase() ?? "";
    find("label", HTMLElement, this.element).hidden = this.choice.disabled;
    setText(
      find(".method", HTMLElement, this.element),
      this.choice.disabled ? (METHODS[method] ?? method) : "",
    );
    const used = run.method?.heuristic;
    setText(this.choice.options[0], used && !run.options.heuristic ? `automatic: ${used}` : "automatic");
    this.choice.title = this.heuristics.find(({ name }) => name === used)?.description ?? "";
  }

  /** @param {number} slot */
  describe(slot) {
    if (!this.shown) return "";
    const { run, replay } = this.shown;
    const { parents, map } = run.trace;
    const event = replay.eventOf(slot);
    if (event < 0) return map.describe(slot);
    const { f, g, h } = run.sumAt(event, 2);
    return [
      map.describe(slot),
      replay.stateOf(slot) === OPEN ? "open" : "closed",
      `F ${f} · G ${g} · H ${h}`,
      parents[event] === slot ? "the start" : `from ${map.nameOf(parents[event])}`,
    ].join(" · ");
  }
}
