// What is drawn over both grids and graphs.

/** @import { Camera } from "./camera.js" */
import { clamp } from "./numbers.js";
import { FONT, ink } from "./palette.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** From this many pixels a cell, there is room for its numbers. */
export const DETAIL_SCALE = 52;

const MOST_DOTS = 5000;

/** @param {Camera} camera */
export const endRadius = (camera) => (camera.scale < DETAIL_SCALE ? clamp(camera.scale * 0.48, 9, 14) : 11);

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number[]} slots
 * @param {"final" | "so far" | "cheapest"} kind
 */
export function drawPath(pen, camera, slots, kind) {
  const width = clamp(camera.scale * 0.2, 2.5, 5) * (kind === "final" ? 1 : 0.65);
  pen.save();
  pen.beginPath();
  let [lastX, lastY] = [Infinity, Infinity];
  slots.forEach((slot, at) => {
    const [x, y] = [camera.x(slot), camera.y(slot)];
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5 && at < slots.length - 1) return;
    pen.lineTo(x, y);
    [lastX, lastY] = [x, y];
  });
  pen.lineJoin = pen.lineCap = "round";
  pen.strokeStyle = "#fffc";
  pen.lineWidth = width + 2.5;
  pen.stroke();
  if (kind === "cheapest") pen.setLineDash([1.5 * width, 2.2 * width]);
  pen.strokeStyle = ink(kind === "cheapest" ? "wall" : "path");
  pen.lineWidth = width;
  pen.stroke();
  pen.restore();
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
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number} slot
 * @param {number} side
 * @param {string} colour
 */
export function drawFrame(pen, camera, slot, side, colour) {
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
  const angle = Math.atan2(camera.y(parent) - y, camera.x(parent) - x);
  const [tipX, tipY] = [x + tip * Math.cos(angle), y + tip * Math.sin(angle)];
  pen.moveTo(x + tail * Math.cos(angle), y + tail * Math.sin(angle));
  pen.lineTo(tipX, tipY);
  for (const turn of [-0.55, 0.55]) {
    pen.moveTo(tipX, tipY);
    pen.lineTo(tipX - 6 * Math.cos(angle + turn), tipY - 6 * Math.sin(angle + turn));
  }
}
