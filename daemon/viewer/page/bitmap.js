/** Pixels to write one by one, and a canvas to show them with. */
export class Bitmap {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.canvas = new OffscreenCanvas(width, height);
  }

  /** Copies some rows of pixels to the canvas. */
  flush(firstRow = 0, rows = this.height) {
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0, 0, firstRow, this.width, rows);
  }

  /**
   * A thin line. For hundreds of thousands, this is many times quicker than a canvas's own.
   * @param {number} x
   * @param {number} y
   * @param {number} toX
   * @param {number} toY
   * @param {number} colour
   */
  line(x, y, toX, toY, colour) {
    const { width, height, pixels } = this;
    const dx = toX - x;
    const dy = toY - y;
    const length = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy))) || 1;
    let first = 0;
    let last = length;
    if (length > 16) {
      // Only the part within the longer axis's bounds is walked.
      const [from, speed, limit] = Math.abs(dx) > Math.abs(dy) ? [x, dx, width] : [y, dy, height];
      const [a, b] = [(-from / speed) * length, ((limit - from) / speed) * length];
      first = Math.max(0, Math.floor(Math.min(a, b)));
      last = Math.min(length, Math.max(a, b));
    }
    for (let step = first; step <= last; step++) {
      const column = x + (dx * step) / length;
      const row = y + (dy * step) / length;
      if (column >= 0 && row >= 0 && column < width && row < height) {
        pixels[(row | 0) * width + (column | 0)] = colour;
      }
    }
  }
}
