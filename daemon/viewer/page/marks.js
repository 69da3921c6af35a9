// What is drawn over both grids and graphs.

/** @import { Camera, Point } from "./camera.js" */
/** @import { AnyMap } from "./kinds.js" */
import { clamp } from "./numbers.js";
import { cssOf, FONT, ink } from "./palette.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** From this many pixels a cell, there is room for its numbers. */
export const DETAIL_SCALE = 52;

const MOST_DOTS = 5000;
const FAINT = 0.35;

/** @param {Camera} camera */
export const endRadius = (camera) => (camera.scale < DETAIL_SCALE ? clamp(camera.scale * 0.48, 9, 14) : 11);

/** A path for each colour, since a canvas is slow to change colours. */
export class Inks {
  /** @type {Map<number, Path2D>} */
  #paths = new Map();

  /** @param {number} pixel */
  pathFor(pixel) {
    const path = this.#paths.get(pixel) ?? new Path2D();
    this.#paths.set(pixel, path);
    return path;
  }

  /** @param {Pen} pen */
  fill(pen) {
    for (const [pixel, path] of this.#paths) {
      pen.fillStyle = cssOf(pixel);
      pen.fill(path);
    }
  }

  /** @param {Pen} pen */
  stroke(pen) {
    for (const [pixel, path] of this.#paths) {
      pen.strokeStyle = cssOf(pixel);
      pen.stroke(path);
    }
  }
}

/**
 * @param {AnyMap} map
 * @param {number[]} line as the daemon gives it: x and y by turns
 */
export const pointsOf = (map, line) =>
  Array.from({ length: line.length / 2 }, (_, at) => map.pointAt(line[2 * at], line[2 * at + 1]));

/**
 * Leaves out the points that are too close to the one before to be seen.
 * @param {CanvasPath} path
 * @param {Camera} camera
 * @param {Point[]} line
 * @param {(point: Point) => boolean} isShown
 */
export function addLine(path, camera, line, isShown = () => true) {
  let [lastX, lastY] = [NaN, NaN];
  line.forEach((point, at) => {
    const [x, y] = isShown(point) ? camera.toScreen(point[0], point[1]) : [NaN, NaN];
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5 && at < line.length - 1) return;
    // A canvas passes over a point that is not a number.
    if (Number.isNaN(lastX)) path.moveTo(x, y);
    path.lineTo(x, y);
    [lastX, lastY] = [x, y];
  });
}

/**
 * What lies in other layers is faint.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Point[]} line
 * @param {"final" | "so far" | "beside"} kind
 */
export function drawPath(pen, camera, line, kind) {
  const width = clamp(camera.scale * 0.2, 2.5, 5) * (kind === "final" ? 1 : 0.65);
  const { depth, layer } = camera.map;
  /** @type {(alpha: number, isShown?: (point: Point) => boolean) => void} */
  const stroke = (alpha, isShown) => {
    pen.save();
    pen.beginPath();
    addLine(pen, camera, line, isShown);
    pen.lineJoin = pen.lineCap = "round";
    [pen.globalAlpha, pen.strokeStyle, pen.lineWidth] = [alpha, "#fffc", width + 2.5];
    pen.stroke();
    if (kind === "beside") pen.setLineDash([1.5 * width, 2.2 * width]);
    [pen.strokeStyle, pen.lineWidth] = [ink(kind === "beside" ? "wall" : "path"), width];
    pen.stroke();
    pen.restore();
  };
  if (depth > 1) stroke(FAINT);
  stroke(1, ([, , z = 0]) => z === layer);
}

/**
 * Open nodes as dots, for a view in which they would be too small to see.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number[]} slots
 * @param {number} side
 */
export function drawFrontier(pen, camera, slots, side) {
  pen.fillStyle = ink("open-node");
  const stride = Math.ceil(slots.length / MOST_DOTS);
  for (let at = 0; at < slots.length; at += stride) {
    if (!camera.isInLayer(slots[at])) continue;
    pen.fillRect(
      Math.round(camera.x(slots[at]) - side / 2),
      Math.round(camera.y(slots[at]) - side / 2),
      side,
      side,
    );
  }
}

/**
 * The two ends differ in shape and letter as well as in colour.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number} slot
 * @param {"start" | "goal"} end
 */
export function drawEnd(pen, camera, slot, end) {
  const [x, y, radius] = [camera.x(slot), camera.y(slot), endRadius(camera)];
  pen.save();
  pen.globalAlpha = camera.isInLayer(slot) ? 1 : FAINT;
  pen.beginPath();
  pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, end === "start" ? radius : radius / 3);
  pen.fillStyle = ink(end);
  pen.fill();
  pen.strokeStyle = pen.fillStyle = "#fff";
  pen.lineWidth = 2;
  pen.stroke();
  pen.font = `700 ${radius * 1.2}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(end === "start" ? "S" : "G", x, y + radius * 0.06);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
export function drawCredit(pen, { map, width, height }) {
  if (!map.credit) return;
  [pen.font, pen.textAlign, pen.textBaseline] = [`11px ${FONT}`, "right", "bottom"];
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [ink("faint"), ink("stage"), 3];
  pen.strokeText(map.credit, width - 8, height - 5, width - 16);
  pen.fillText(map.credit, width - 8, height - 5, width - 16);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number} slot
 * @param {string} colour
 */
export function drawFrame(pen, camera, slot, colour) {
  if (!camera.isInLayer(slot)) return;
  const side = camera.map.hasCells ? Math.max(camera.scale, 8) : 20;
  pen.beginPath();
  pen.roundRect(camera.x(slot) - side / 2, camera.y(slot) - side / 2, side, side, 3);
  pen.strokeStyle = "#fff";
  pen.lineWidth = 4;
  pen.stroke();
  pen.strokeStyle = ink(colour);
  pen.lineWidth = 2;
  pen.stroke();
}

/**
 * Adds to the pen's path an arrow that points from a node towards its parent, between two distances from the node.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number} slot
 * @param {number} parent
 * @param {number} tail
 * @param {number} tip
 */
export function addArrow(pen, camera, slot, parent, tail, tip) {
  if (slot === parent) return;
  const [x, y] = [camera.x(slot), camera.y(slot)];
  const [dx, dy] = [camera.x(parent) - x, camera.y(parent) - y];
  // The parent is straight above or below.
  if (dx === 0 && dy === 0) return pen.rect(x - 2, y - 2, 4, 4);
  const angle = Math.atan2(dy, dx);
  const [tipX, tipY] = [x + tip * Math.cos(angle), y + tip * Math.sin(angle)];
  pen.moveTo(x + tail * Math.cos(angle), y + tail * Math.sin(angle));
  pen.lineTo(tipX, tipY);
  addArrowhead(pen, tipX, tipY, angle, Math.min(6, 0.4 * (tip - tail)));
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @param {number} size
 */
export function addArrowhead(pen, x, y, angle, size) {
  for (const turn of [-0.6, 0.6]) {
    pen.moveTo(x, y);
    pen.lineTo(x - size * Math.cos(angle + turn), y - size * Math.sin(angle + turn));
  }
}
