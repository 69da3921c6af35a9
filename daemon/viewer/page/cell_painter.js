/** @import { Camera } from "./camera.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Pen } from "./marks.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Run } from "./run.js" */
import { Bitmap } from "./bitmap.js";
import { WALL } from "./cells.js";
import { addArrow, DETAIL_SCALE, drawFrontier } from "./marks.js";
import { brief, clamp } from "./numbers.js";
import { FONT, ink, pixel, ramp, shadeOf, tinted } from "./palette.js";
import { OPEN, UNSEEN } from "./replay.js";

// In pixels a cell.
const DOT_SIDE = 2;
const LINES_SCALE = 8;
const COSTS_SCALE = 18;

const FLOOR_PIXEL = pixel("floor");
const WALL_PIXEL = pixel("wall");
const OPEN_PIXEL = pixel("open");
const ROUGH = ramp("slightly-rough", "rough");
const CLOSED = ramp("early", "late");

/** Keeps a pixel for each cell, so that a frame costs only what has changed. */
export class CellPainter {
  /** How far a cell's numbers are from its middle, as a share of its size. */
  inset = 0.44;
  /** The slot that the bitmap begins with. It holds one layer. */
  #first = -1;
  #firstChanged = 0;
  #lastChanged = -1;
  /** The lowest cost, which is drawn as plain floor, and the logarithm of the highest's ratio to it. */
  #plain = WALL;
  #spread;

  /**
   * @param {Cells} cells
   * @param {Run} run
   * @param {Replay} replay
   */
  constructor(cells, run, replay) {
    this.cells = cells;
    this.run = run;
    this.replay = replay;
    this.bitmap = new Bitmap(cells.columns, cells.rows);

    const { costs } = cells;
    let highest = 0;
    for (let slot = 0; slot < costs.length; slot++) {
      if (costs[slot] < this.#plain && costs[slot] > 0) this.#plain = costs[slot];
      if (costs[slot] > highest && costs[slot] !== WALL) highest = costs[slot];
    }
    this.#spread = Math.log(Math.max(9, highest / this.#plain));
    const distance = Math.hypot(
      cells.x(run.start) - cells.x(run.goal),
      cells.y(run.start) - cells.y(run.goal),
    );
    /** The g at which closed cells are darkest. */
    this.far = (1.6 * distance + 4) * this.#plain;
  }

  /** @param {number} cost */
  #ground(cost) {
    if (cost === WALL) return WALL_PIXEL;
    return cost <= this.#plain ? FLOOR_PIXEL : ROUGH[shadeOf(Math.log(cost / this.#plain) / this.#spread)];
  }

  /** @param {number} slot one whose cost or state has changed */
  update(slot) {
    const at = slot - this.#first;
    if (this.#first < 0 || at < 0 || at >= this.bitmap.pixels.length) return;
    const { replay } = this;
    const cost = this.cells.costs[slot];
    const state = replay.stateOf(slot);
    let colour = this.#ground(cost);
    if (state !== UNSEEN && cost !== WALL) {
      colour = tinted(colour, state === OPEN ? OPEN_PIXEL : this.#closed(replay.eventOf(slot)));
    }
    this.bitmap.pixels[at] = colour;
    if (at < this.#firstChanged) this.#firstChanged = at;
    if (at > this.#lastChanged) this.#lastChanged = at;
  }

  /** @param {number} event */
  #closed(event) {
    return this.run.colourOf(event) || CLOSED[shadeOf(this.replay.trace.g[event] / this.far)];
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawBelow(pen, camera) {
    const { columns, rows } = this.cells;
    if (this.#first !== this.cells.slotAt(0, 0)) {
      this.#first = this.cells.slotAt(0, 0);
      for (let at = 0; at < columns * rows; at++) this.update(this.#first + at);
    }
    if (this.#firstChanged <= this.#lastChanged) {
      const firstRow = Math.floor(this.#firstChanged / columns);
      this.bitmap.flush(firstRow, Math.floor(this.#lastChanged / columns) - firstRow + 1);
      [this.#firstChanged, this.#lastChanged] = [columns * rows, -1];
    }
    pen.imageSmoothingEnabled = camera.scale * pen.getTransform().a < 1.5;
    this.drawCells(pen, camera);
    if (camera.scale < DOT_SIDE) drawFrontier(pen, camera, this.replay.frontier, DOT_SIDE);
    if (camera.scale >= COSTS_SCALE) this.#drawCosts(pen, camera);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawCells(pen, camera) {
    const { width, height } = this.cells;
    const { scale } = camera;
    const { left, top, right, bottom } = this.visible(camera);
    const [x, y] = camera.toScreen(left, top);
    const [across, down] = [(right - left) * scale, (bottom - top) * scale];
    pen.drawImage(this.bitmap.canvas, left, top, right - left, bottom - top, x, y, across, down);

    pen.fillStyle = pen.strokeStyle = "#1f293718";
    pen.lineWidth = 1;
    pen.strokeRect(camera.left - 0.5, camera.top - 0.5, width * scale + 1, height * scale + 1);
    if (scale < LINES_SCALE) return;
    for (let column = 1; column < right - left; column++)
      pen.fillRect(Math.round(x + column * scale), y, 1, down);
    for (let row = 1; row < bottom - top; row++) pen.fillRect(x, Math.round(y + row * scale), across, 1);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawAbove(pen, camera) {
    const { scale } = camera;
    if (scale < this.run.arrowScale) return;
    const seen = this.visibleSlots(camera).filter((slot) => this.replay.stateOf(slot) !== UNSEEN);
    const length = clamp(4 / scale + 0.08, 0.14, 0.3) * scale;
    pen.fillStyle = pen.strokeStyle = ink("text");
    pen.beginPath();
    for (const slot of seen) {
      addArrow(pen, camera, slot, this.replay.trace.parents[this.replay.eventOf(slot)], -length, length);
    }
    pen.lineWidth = scale < DETAIL_SCALE ? 0.8 : 1.3;
    pen.stroke();
    if (scale >= DETAIL_SCALE) this.#drawNumbers(pen, camera, seen);
  }

  /**
   * F at the top left, and G and H at the bottom, as textbooks have them.
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {number[]} slots
   */
  #drawNumbers(pen, camera, slots) {
    const { scale } = camera;
    const inset = scale * this.inset;
    const numbers = slots.map((slot) => this.run.numbersAt(this.replay.eventOf(slot), 1));
    for (const corner of numbers[0]?.keys() ?? []) {
      const [isTop, isLeft] = [corner === 0, corner < 2];
      pen.font = `${isTop ? 700 : 400} ${clamp(scale * (isTop ? 0.17 : 0.14), 9, 17)}px ${FONT}`;
      [pen.textAlign, pen.textBaseline] = [isLeft ? "left" : "right", isTop ? "top" : "bottom"];
      for (const [at, slot] of slots.entries()) {
        const [letter, number] = numbers[at][corner];
        const [x, y] = [
          camera.x(slot) + (isLeft ? -inset : inset),
          camera.y(slot) + (isTop ? -inset : inset),
        ];
        pen.fillText(
          scale >= 90 ? `${letter} ${number}`.trim() : number,
          x,
          y,
          inset * (isTop ? 1.36 : 0.95),
        );
      }
    }
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawCosts(pen, camera) {
    const { scale } = camera;
    const inCorner = scale >= DETAIL_SCALE;
    if (!inCorner && scale >= this.run.arrowScale) return;
    const offset = inCorner ? scale * this.inset : 0;
    pen.font = `${clamp(scale * (inCorner ? 0.14 : 0.36), 9, 14)}px ${FONT}`;
    [pen.textAlign, pen.textBaseline] = inCorner ? ["right", "top"] : ["center", "middle"];
    pen.fillStyle = "#3d2e12b0";
    for (const slot of this.visibleSlots(camera)) {
      const cost = this.cells.costs[slot];
      if (cost === 1 || cost === WALL) continue;
      pen.fillText(
        (inCorner ? "×" : "") + brief(cost),
        camera.x(slot) + offset,
        camera.y(slot) - offset,
        scale,
      );
    }
  }

  /**
   * The columns and rows in view.
   * @param {Camera} camera
   * @param {number[]} pitches between columns and between rows
   * @param {number} spare for cells that reach beyond their own
   */
  visible(camera, pitches = [1, 1], spare = 0) {
    const [left, top] = camera
      .toMap(0, 0)
      .map((at, axis) => Math.max(0, Math.floor(at / pitches[axis]) - spare));
    const [right, bottom] = camera
      .toMap(camera.width, camera.height)
      .map((at, axis) => Math.ceil(at / pitches[axis]));
    return {
      left,
      top,
      right: Math.min(right, this.cells.columns),
      bottom: Math.min(bottom, this.cells.rows),
    };
  }

  /** @param {Camera} camera */
  visibleSlots(camera) {
    const { left, top, right, bottom } = this.visible(camera);
    const slots = [];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) slots.push(this.cells.slotAt(x, y));
    return slots;
  }
}
