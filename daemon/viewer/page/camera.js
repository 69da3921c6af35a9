/** @import { AnyMap } from "./kinds.js" */
import { clamp } from "./numbers.js";

/** @typedef {number[]} Point on a map: x, y and perhaps a layer */

const MARGIN = 10;

/** What part of the map the panes show. Screen lengths are in CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** Pixels per cell. */
  scale = 1;
  /** Where the map's corner is on the screen. */
  left = 0;
  top = 0;
  /** Until the user moves it, the view follows the size of the pane. */
  isFitted = true;

  /** @param {AnyMap} map */
  constructor(map) {
    this.map = map;
  }

  /** Equal for equal views. */
  get key() {
    return [this.width, this.height, this.scale, this.left, this.top].join();
  }

  get #fittingScale() {
    const { width, height } = this.map;
    const scale = Math.min((this.width - 2 * MARGIN) / width, (this.height - 2 * MARGIN) / height);
    return clamp(scale, 1e-3, this.map.largestScale);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.left += (width - this.width) / 2;
    this.top += (height - this.height) / 2;
    [this.width, this.height] = [width, height];
    if (this.isFitted) this.fit();
  }

  fit() {
    this.scale = this.#fittingScale;
    this.left = (this.width - this.map.width * this.scale) / 2;
    this.top = (this.height - this.map.height * this.scale) / 2;
    this.isFitted = true;
  }

  /**
   * Some of the map always stays in view.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const kept = 4 * MARGIN;
    this.left = clamp(this.left + right, kept - this.map.width * this.scale, this.width - kept);
    this.top = clamp(this.top + down, kept - this.map.height * this.scale, this.height - kept);
    this.isFitted = false;
  }

  /** @param {number} factor about the point at x and y on the screen */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [mapX, mapY] = this.toMap(x, y);
    this.scale = clamp(this.scale * factor, this.#fittingScale / 2, this.map.largestScale);
    this.pan(x - mapX * this.scale - this.left, y - mapY * this.scale - this.top);
  }

  /** @param {number} slot */
  reveal(slot) {
    const edge = Math.min(this.scale / 2 + MARGIN, this.width / 2, this.height / 2);
    const [x, y] = [this.x(slot), this.y(slot)];
    const [right, down] = [clamp(x, edge, this.width - edge) - x, clamp(y, edge, this.height - edge) - y];
    if (Math.hypot(right, down) > 0.5) this.pan(right, down);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toMap(x, y) {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toScreen(x, y) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /** @param {number} slot */
  isInLayer(slot) {
    return this.map.z(slot) === this.map.layer;
  }

  /** @param {number} slot */
  sees(slot) {
    const [x, y] = [this.x(slot), this.y(slot)];
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {number} slot */
  x(slot) {
    return this.left + this.map.x(slot) * this.scale;
  }

  /** @param {number} slot */
  y(slot) {
    return this.top + this.map.y(slot) * this.scale;
  }
}
