/** @import { CellShape } from "./wire.js" */
import { CellPainter } from "./cell_painter.js";
import { Cells, costsOf } from "./cells.js";
import { count } from "./numbers.js";

/** Layers of square cells, seen from above, one at a time. */
export class Voxels extends Cells {
  Painter = CellPainter;
  rules = ["6", "26"];

  /**
   * @param {CellShape} shape
   * @param {Float64Array<ArrayBuffer>} costs layer by layer
   */
  constructor(shape, costs) {
    super(shape, costs);
    this.area = this.columns * this.rows;
    this.depth = this.size / this.area;
  }

  /**
   * @param {CellShape} shape
   * @param {(field: string) => ArrayBuffer} list
   */
  static from(shape, list) {
    if (shape.weighted) return new Voxels(shape, new Float64Array(list("costs")));
    const [bits, size] = [new Uint8Array(list("wallBits")), shape.width * shape.height * (shape.depth ?? 1)];
    return new Voxels(
      shape,
      costsOf(size, (slot) => (bits[slot >> 3] >> (slot & 7)) & 1),
    );
  }

  get needsMoreTools() {
    return true;
  }

  /** @param {number} slot */
  row(slot) {
    return super.row(slot) % this.rows;
  }

  /** @param {number} slot */
  z(slot) {
    return Math.floor(slot / this.area);
  }

  /** @param {number} id */
  slotOf(id) {
    return id;
  }

  /** @param {number} slot */
  placeOf(slot) {
    return { id: slot };
  }

  /** @param {number} slot */
  nameOf(slot) {
    return `${super.nameOf(slot)},${this.z(slot)}`;
  }

  get summary() {
    return `${count(this.columns)} × ${count(this.rows)} × ${count(this.depth)} voxels`;
  }

  /** @returns {ReturnType<Cells["neighbours"]>} */
  neighbours() {
    const level = super.neighbours();
    return (slot, visit) => {
      level(slot, visit);
      if (slot >= this.area) visit(slot - this.area);
      if (slot + this.area < this.size) visit(slot + this.area);
    };
  }

  /**
   * @param {string | undefined} moves
   * @returns {import("./kinds.js").Content}
   */
  content(moves = this.moves) {
    const walls = this.walls();
    const shape = { voxels: { ...this.shape, moves, weighted: !walls } };
    if (!walls) return { shape, lists: { costs: this.costs } };
    const wallBits = new Uint8Array(Math.ceil(this.size / 8));
    for (let slot = 0; slot < this.size; slot++) wallBits[slot >> 3] |= walls[slot] << (slot & 7);
    return { shape, lists: { wallBits } };
  }
}
