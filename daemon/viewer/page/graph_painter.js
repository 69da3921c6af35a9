/** @import { Camera } from "./camera.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Pen } from "./marks.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Run } from "./run.js" */
import { Bitmap } from "./bitmap.js";
import { addArrow, addLine, drawFrontier, Inks } from "./marks.js";
import { cssOf, FONT, ink, pixel, ramp, shadeOf } from "./palette.js";
import { CLOSED, OPEN, UNSEEN } from "./replay.js";

// With fewer than these in view, arcs are drawn smoothly, nodes as dots, and their names and numbers written.
const SMOOTH_ARCS = 6000;
const DOTTED_NODES = 500;
const LABELLED_NODES = 60;

const ARC_PIXEL = pixel("arc");
const TAKEN_PIXEL = pixel("early-arc");
const LATE_PIXEL = pixel("late");
const TREE = ramp("early-arc", "late-arc");

/** Draws a crowded view into pixels of its own, and adds to them while the view rests and the search advances. */
export class GraphPainter {
  #view = "";
  #bitmap = new Bitmap(1, 1);
  /** The arcs without the search. */
  #streets = new Uint32Array();
  /** Events that are in the bitmap. */
  #drawn = 0;
  /** Each node's position in the bitmap, and a bit for each edge of the view that it is beyond. */
  #xs;
  #ys;
  #outside;
  #start;
  /** @type {number[]} The arcs in view, while they are few. */
  #arcs = [];
  /** @type {number[]} Likewise. */
  #nodes = [];

  /**
   * @param {Graph} graph
   * @param {Run} run
   * @param {Replay} replay
   */
  constructor(graph, run, replay) {
    this.graph = graph;
    this.run = run;
    this.replay = replay;
    this.#xs = new Float32Array(graph.size);
    this.#ys = new Float32Array(graph.size);
    this.#outside = new Uint8Array(graph.size);
    this.#start = [graph.x(run.start), graph.y(run.start)];
    this.far = Math.hypot(graph.x(run.goal) - this.#start[0], graph.y(run.goal) - this.#start[1]) + 1;
  }

  /** The trace itself says what there is to add. */
  update() {}

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawBelow(pen, camera) {
    if (this.#view !== camera.key) this.#survey(camera, pen.canvas);
    if (this.#arcs.length < SMOOTH_ARCS) this.#drawSmoothly(pen, camera);
    else this.#drawCrowd(pen, camera);
    drawFrontier(pen, camera, this.replay.frontier, this.#arcs.length < SMOOTH_ARCS ? 6 : 3);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawAbove(pen, camera) {
    if (this.#nodes.length >= DOTTED_NODES) return;
    const isLabelled = this.#nodes.length < LABELLED_NODES;
    const { replay } = this;
    pen.strokeStyle = ink("text");
    pen.lineWidth = isLabelled ? 1.3 : 0.7;
    for (const slot of this.#nodes) {
      pen.beginPath();
      pen.arc(camera.x(slot), camera.y(slot), isLabelled ? 7 : 3.5, 0, 2 * Math.PI);
      const state = replay.stateOf(slot);
      pen.fillStyle =
        state === CLOSED
          ? cssOf(this.run.colourOf(replay.eventOf(slot)) || LATE_PIXEL)
          : ink(state === OPEN ? "open" : "floor");
      pen.fill();
      if (isLabelled && state !== UNSEEN) {
        addArrow(pen, camera, slot, replay.trace.parents[replay.eventOf(slot)], 7, 28);
      }
      pen.stroke();
    }
    if (isLabelled) for (const slot of this.#nodes) this.#label(pen, camera, slot);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {number} slot
   */
  #label(pen, camera, slot) {
    const { trace } = this.replay;
    const event = this.replay.eventOf(slot);
    [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [ink("text"), ink("stage"), 3.5];
    /** @type {(words: string, font: string, below: number) => void} */
    const write = (words, font, below) => {
      pen.font = `${font} ${FONT}`;
      pen.strokeText(words, camera.x(slot), camera.y(slot) + below, 200);
      pen.fillText(words, camera.x(slot), camera.y(slot) + below, 200);
    };
    // On the side that the arrow leaves free.
    const top = event < 0 ? -20 : this.graph.y(trace.parents[event]) < this.graph.y(slot) ? 22 : -35;
    write(this.graph.nameOf(slot).slice(0, 40), "600 12px", top);
    if (event < 0) return;
    const numbers = this.run.numbersAt(event, 1).map((number) => number.join(" ").trim());
    write(numbers.join("  "), "11px", top + 14);
  }

  /** @param {number} slot */
  #distanceFromStart(slot) {
    const { xs, ys } = this.graph;
    const [x, y] = this.#start;
    return Math.sqrt((xs[slot] - x) ** 2 + (ys[slot] - y) ** 2);
  }

  /**
   * Finds what is in view, and draws the arcs if they are many.
   * @param {Camera} camera
   * @param {{width: number, height: number}} canvas
   */
  #survey(camera, { width, height }) {
    this.#view = camera.key;
    const [xs, ys, outside] = [this.#xs, this.#ys, this.#outside];
    const ratio = width / camera.width;
    /** @type {(x: number, y: number) => number} */
    const edgesBeyond = (x, y) =>
      (x < 0 ? 1 : 0) | (x >= width ? 2 : 0) | (y < 0 ? 4 : 0) | (y >= height ? 8 : 0);
    this.#nodes = [];
    for (let slot = 0; slot < xs.length; slot++) {
      const x = (xs[slot] = camera.x(slot) * ratio);
      const y = (ys[slot] = camera.y(slot) * ratio);
      outside[slot] = edgesBeyond(x, y);
      if (!outside[slot] && this.#nodes.length < DOTTED_NODES && this.graph.isOpen(slot))
        this.#nodes.push(slot);
    }

    if (this.#bitmap.width !== width || this.#bitmap.height !== height) {
      this.#bitmap = new Bitmap(width, height);
      this.#streets = new Uint32Array(width * height);
    }
    const bitmap = this.#bitmap;
    bitmap.pixels.fill(0);
    const { tails, heads, weights } = this.graph.lists;
    /** @type {(point: number[]) => [number, number]} */
    const pixelOf = ([x, y]) => [
      (camera.left + x * camera.scale) * ratio,
      (camera.top + y * camera.scale) * ratio,
    ];
    this.#arcs = [];
    for (let arc = 0; arc < tails.length; arc++) {
      const tail = tails[arc];
      const head = heads[arc];
      const bends = this.graph.bendsOf(arc);
      let beyond = outside[tail] & outside[head];
      for (let at = 0; beyond && at < bends.length; at++) beyond &= edgesBeyond(...pixelOf(bends[at]));
      if (beyond || weights[arc] === Infinity) continue;
      if (this.#arcs.length < SMOOTH_ARCS) this.#arcs.push(arc);
      // Files list the two directions of a street together.
      if (arc > 0 && tails[arc - 1] === head && heads[arc - 1] === tail && weights[arc - 1] !== Infinity)
        continue;
      let x = xs[tail];
      let y = ys[tail];
      for (let at = 0; at < bends.length; at++) {
        const bend = pixelOf(bends[at]);
        bitmap.line(x, y, ...bend, ARC_PIXEL);
        [x, y] = bend;
      }
      bitmap.line(x, y, xs[head], ys[head], ARC_PIXEL);
    }
    this.#streets.set(bitmap.pixels);
    this.#drawn = 0;
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawCrowd(pen, camera) {
    const [bitmap, xs, ys, outside] = [this.#bitmap, this.#xs, this.#ys, this.#outside];
    const { trace, position } = this.replay;
    if (position < this.#drawn) {
      bitmap.pixels.set(this.#streets);
      this.#drawn = 0;
    }
    for (let event = this.#drawn; event < position; event++) {
      const slot = trace.slots[event];
      const parent = trace.parents[event];
      if (!trace.expanded[event] || outside[slot] & outside[parent]) continue;
      const colour = this.run.colourOf(event) || TREE[shadeOf(this.#distanceFromStart(slot) / this.far)];
      bitmap.line(xs[parent], ys[parent], xs[slot], ys[slot], colour);
    }
    this.#drawn = position;
    bitmap.flush();
    pen.drawImage(bitmap.canvas, 0, 0, camera.width, camera.height);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawSmoothly(pen, camera) {
    const { graph, replay } = this;
    const [streets, tree] = [new Path2D(), new Inks()];
    /** @type {(slot: number, parent: number) => number} 0 unless the search has come that way */
    const colourOf = (slot, parent) => {
      const event = replay.eventOf(slot);
      const isTaken = replay.stateOf(slot) === CLOSED && replay.trace.parents[event] === parent;
      return isTaken ? this.run.colourOf(event) || TAKEN_PIXEL : 0;
    };
    for (const arc of this.#arcs) {
      const [tail, head] = [graph.lists.tails[arc], graph.lists.heads[arc]];
      const colour = colourOf(head, tail) || colourOf(tail, head);
      const line = [
        [graph.xs[tail], graph.ys[tail]],
        ...graph.bendsOf(arc),
        [graph.xs[head], graph.ys[head]],
      ];
      addLine(colour ? tree.pathFor(colour) : streets, camera, line);
    }
    const isSparse = this.#nodes.length < DOTTED_NODES;
    [pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [ink("arc"), isSparse ? 2 : 1, "round"];
    pen.stroke(streets);
    pen.lineWidth = isSparse ? 3 : 2;
    tree.stroke(pen);
  }
}
