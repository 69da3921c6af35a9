/** @import { Camera } from "./camera.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Pen } from "./marks.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Run } from "./run.js" */
import { Bitmap } from "./bitmap.js";
import { WALL } from "./grid.js";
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
export class GridPainter {
  #firstChanged = 0;
  #lastChanged;
  /** The lowest cost, which is drawn as plain floor, and the logarithm of the highest's ratio to it. */
  #plain = WALL;
  #spread;

  /**
   * @param {Grid} grid
   * @param {Run} run
   * @param {Replay} replay
   */
  constructor(grid, run, replay) {
    this.grid = grid;
    this.run = run;
    this.replay = replay;
    this.bitmap = new Bitmap(grid.width, grid.height);
    this.#lastChanged = grid.size - 1;

    const { costs } = grid;
    let highest = 0;
    for (let slot = 0; slot < costs.length; slot++) {
      if (costs[slot] < this.#plain && costs[slot] > 0) this.#plain = costs[slot];
      if (costs[slot] > highest && costs[slot] !== WALL) highest = costs[slot];
    }
    this.#spread = Math.log(Math.max(9, highest / this.#plain));
    const distance = Math.hypot(grid.x(run.start) - grid.x(run.goal), grid.y(run.start) - grid.y(run.goal));
    /** The g at which closed cells are darkest. */
    this.far = (1.6 * distance + 4) * this.#plain;
    for (let slot = 0; slot < costs.length; slot++) this.bitmap.pixels[slot] = this.#ground(costs[slot]);
  }

  /** @param {number} cost */
  #ground(cost) {
    if (cost === WALL) return WALL_PIXEL;
    return cost <= this.#plain ? FLOOR_PIXEL : ROUGH[shadeOf(Math.log(cost / this.#plain) / this.#spread)];
  }

  /** @param {number} slot one whose cost or state has changed */
  update(slot) {
    const { replay } = this;
    const cost = this.grid.costs[slot];
    const state = replay.stateOf(slot);
    let colour = this.#ground(cost);
    if (state !== UNSEEN && cost !== WALL) {
      const share = replay.trace.g[replay.eventOf(slot)] / this.far;
      colour = tinted(colour, state === OPEN ? OPEN_PIXEL : CLOSED[shadeOf(share)]);
    }
    this.bitmap.pixels[slot] = colour;
    if (slot < this.#firstChanged) this.#firstChanged = slot;
    if (slot > this.#lastChanged) this.#lastChanged = slot;
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawBelow(pen, camera) {
    const { width, height, size } = this.grid;
    if (this.#firstChanged <= this.#lastChanged) {
      const firstRow = Math.floor(this.#firstChanged / width);
      this.bitmap.flush(firstRow, Math.floor(this.#lastChanged / width) - firstRow + 1);
      [this.#firstChanged, this.#lastChanged] = [size, -1];
    }
    const { scale } = camera;
    const { left, top, right, bottom } = this.#visible(camera);
    const [x, y] = [camera.left + left * scale, camera.top + top * scale];
    const [across, down] = [(right - left) * scale, (bottom - top) * scale];
    pen.imageSmoothingEnabled = scale * pen.getTransform().a < 1.5;
    pen.drawImage(this.bitmap.canvas, left, top, right - left, bottom - top, x, y, across, down);

    pen.fillStyle = pen.strokeStyle = "#1f293718";
    pen.lineWidth = 1;
    pen.strokeRect(camera.left - 0.5, camera.top - 0.5, width * scale + 1, height * scale + 1);
    if (scale < DOT_SIDE) drawFrontier(pen, camera, this.replay.frontier, DOT_SIDE);
    if (scale < LINES_SCALE) return;
    for (let column = 1; column < right - left; column++)
      pen.fillRect(Math.round(x + column * scale), y, 1, down);
    for (let row = 1; row < bottom - top; row++) pen.fillRect(x, Math.round(y + row * scale), across, 1);
    if (scale >= COSTS_SCALE) this.#drawCosts(pen, camera);
  }

  /**
   * F at the top left, and G and H at the bottom, as textbooks have them.
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawAbove(pen, camera) {
    const { scale } = camera;
    if (scale < DETAIL_SCALE) return;
    const { trace } = this.replay;
    const seen = this.#visibleSlots(camera).filter((slot) => this.replay.stateOf(slot) !== UNSEEN);
    const inset = scale * 0.44;
    const sums = seen.map((slot) => this.run.sumAt(this.replay.eventOf(slot), 1));
    /** @type {["f" | "g" | "h", number, CanvasTextAlign, CanvasTextBaseline][]} */
    const corners = [
      ["f", 700, "left", "top"],
      ["g", 400, "left", "bottom"],
      ["h", 400, "right", "bottom"],
    ];
    pen.fillStyle = pen.strokeStyle = ink("text");
    for (const [letter, weight, align, baseline] of corners) {
      pen.font = `${weight} ${clamp(scale * (letter === "f" ? 0.17 : 0.14), 9, 17)}px ${FONT}`;
      [pen.textAlign, pen.textBaseline] = [align, baseline];
      const [dx, dy] = [align === "left" ? -inset : inset, baseline === "top" ? -inset : inset];
      const prefix = scale >= 90 ? `${letter.toUpperCase()} ` : "";
      for (const [at, slot] of seen.entries()) {
        const words = prefix + sums[at][letter];
        pen.fillText(words, camera.x(slot) + dx, camera.y(slot) + dy, scale * (letter === "f" ? 0.6 : 0.42));
      }
    }
    pen.beginPath();
    for (const slot of seen) {
      addArrow(pen, camera, slot, trace.parents[this.replay.eventOf(slot)], -scale * 0.13, scale * 0.15);
    }
    pen.lineWidth = 1.3;
    pen.stroke();
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawCosts(pen, camera) {
    const { scale } = camera;
    const inCorner = scale >= DETAIL_SCALE;
    const offset = inCorner ? scale * 0.44 : 0;
    pen.font = `${clamp(scale * (inCorner ? 0.14 : 0.36), 9, 14)}px ${FONT}`;
    [pen.textAlign, pen.textBaseline] = inCorner ? ["right", "top"] : ["center", "middle"];
    pen.fillStyle = "#3d2e12b0";
    for (const slot of this.#visibleSlots(camera)) {
      const cost = this.grid.costs[slot];
      if (cost === 1 || cost === WALL) continue;
      pen.fillText(
        (inCorner ? "×" : "") + brief(cost),
        camera.x(slot) + offset,
        camera.y(slot) - offset,
        scale,
      );
    }
  }

  /** @param {Camera} camera */
  #visible(camera) {
    const [left, top] = camera.toMap(0, 0).map((at) => Math.max(0, Math.floor(at)));
    const [right, bottom] = camera.toMap(camera.width, camera.height).map(Math.ceil);
    return { left, top, right: Math.min(right, this.grid.width), bottom: Math.min(bottom, this.grid.height) };
  }

  /** @param {Camera} camera */
  #visibleSlots(camera) {
    const { left, top, right, bottom } = this.#visible(camera);
    const slots = [];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) slots.push(y * this.grid.width + x);
    return slots;
  }
}
