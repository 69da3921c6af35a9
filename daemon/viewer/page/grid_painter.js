/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./marks.js" */
import { CellPainter } from "./cell_painter.js";
import { addArrowhead, DETAIL_SCALE } from "./marks.js";
import { clamp } from "./numbers.js";
import { DIRECTIONS } from "./overlay.js";
import { ink } from "./palette.js";

// In pixels a cell.
const ARROWS_SCALE = 5;
const MOST_LINKS = 2000;

/** Adds a square grid's one-way cells and links. */
export class GridPainter extends CellPainter {
  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawAbove(pen, camera) {
    super.drawAbove(pen, camera);
    pen.save();
    pen.strokeStyle = pen.fillStyle = ink("passage");
    pen.lineWidth = clamp(camera.scale * 0.07, 1, 2.2);
    pen.lineCap = "round";
    if (camera.scale >= ARROWS_SCALE) this.#drawArrows(pen, camera);
    this.#drawLinks(pen, camera);
    pen.restore();
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawArrows(pen, camera) {
    const { arrows } = this.cells.overlay;
    if (arrows.size === 0) return;
    // Where a cell has numbers, its middle is taken.
    const [ahead, size] = camera.scale < DETAIL_SCALE ? [0.14, 0.36] : [0.44, 0.16];
    pen.beginPath();
    for (const slot of this.visibleSlots(camera)) {
      const arrow = arrows.get(slot);
      if (arrow === undefined) continue;
      const { dx, dy } = DIRECTIONS[arrow];
      const [x, y] = [camera.x(slot) + dx * ahead * camera.scale, camera.y(slot) + dy * ahead * camera.scale];
      addArrowhead(pen, x, y, Math.atan2(dy, dx), size * camera.scale);
    }
    pen.stroke();
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawLinks(pen, camera) {
    const radius = clamp(camera.scale * 0.22, 2.5, 7);
    const lines = new Path2D();
    let left = MOST_LINKS;
    pen.beginPath();
    for (const { from, to } of this.cells.overlay.eachLink()) {
      if (!camera.sees(from) && !camera.sees(to)) continue;
      if (left-- === 0) break;
      const [x, y, toX, toY] = [camera.x(from), camera.y(from), camera.x(to), camera.y(to)];
      lines.moveTo(x, y);
      lines.lineTo(toX, toY);
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      addArrowhead(pen, toX, toY, Math.atan2(toY - y, toX - x), 2 * radius);
    }
    pen.stroke();
    pen.setLineDash([5, 5]);
    pen.stroke(lines);
  }
}
