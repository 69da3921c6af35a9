/** @import { Camera } from "./camera.js" */
/** @import { Hexes } from "./hexes.js" */
/** @import { Pen } from "./marks.js" */
import { CellPainter } from "./cell_painter.js";
import { Inks } from "./marks.js";
import { ink } from "./palette.js";

// With fewer pixels a cell than this, hexes are too many to outline, and are drawn as bricks.
const OUTLINE_SCALE = 11;

export class HexPainter extends CellPainter {
  inset = 0.29;

  get #hexes() {
    return /** @type {Hexes} */ (this.cells);
  }

  /** @param {Camera} camera */
  visible(camera) {
    return super.visible(camera, this.#hexes.pitches, 1);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawCells(pen, camera) {
    if (camera.scale < OUTLINE_SCALE) return this.#drawBricks(pen, camera);
    const inks = new Inks();
    for (const slot of this.visibleSlots(camera)) {
      const path = inks.pathFor(this.bitmap.pixels[slot]);
      // A little smaller than they are, so that the gaps outline them at no cost.
      const [x, y, size] = [camera.x(slot), camera.y(slot), Math.min(camera.scale - 1, camera.scale * 0.97)];
      this.#hexes.corners.forEach(([dx, dy], at) =>
        path[at ? "lineTo" : "moveTo"](x + dx * size, y + dy * size),
      );
    }
    pen.fillStyle = ink("arc");
    pen.fillRect(camera.left, camera.top, this.cells.width * camera.scale, this.cells.height * camera.scale);
    inks.fill(pen);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawBricks(pen, camera) {
    const { isInRows, pitches } = this.#hexes;
    const [across, down] = pitches.map((pitch) => pitch * camera.scale);
    const { left, top, right, bottom } = this.visible(camera);
    const [columns, rows] = isInRows ? [right - left, 1] : [1, bottom - top];
    // Each line overlaps the next, which leaves no seam between them.
    const [width, height] = [columns * across + 1, rows * down + 1];
    for (let row = top; row < bottom; row += rows) {
      for (let column = left; column < right; column += columns) {
        const first = this.cells.slotAt(column, row);
        const [x, y] = [camera.x(first) - across / 2, camera.y(first) - down / 2];
        pen.drawImage(this.bitmap.canvas, column, row, columns, rows, x, y, width, height);
      }
    }
  }
}
