// Converts between the plane and the pixels of the plot area.
/** @import { Pair, View } from "../types.js" */

export class Viewport {
  /** @param {View} view @param {{ left: number, top: number, width: number, height: number }} area */
  constructor([left, right, bottom, top, stretch], area) {
    this.area = area;
    this.stretch = stretch;
    const unit = Math.max((right - left) / area.width, (top - bottom) / stretch / area.height);
    /** Units per pixel. */
    this.unit = [unit, unit * stretch];
    this.left = (left + right - unit * area.width) / 2;
    this.top = (bottom + top + unit * stretch * area.height) / 2;
    this.right = this.left + unit * area.width;
    this.bottom = this.top - unit * stretch * area.height;
  }

  /** @param {Pair} point @returns {Pair} */
  toPixel([x, y]) {
    return [this.area.left + (x - this.left) / this.unit[0], this.area.top + (this.top - y) / this.unit[1]];
  }

  /** @param {Pair} pixel @returns {Pair} */
  toPlane([across, down]) {
    return [
      this.left + (across - this.area.left) * this.unit[0],
      this.top - (down - this.area.top) * this.unit[1],
    ];
  }

  /** The nearest pixel of the plot area. @param {Pair} pixel @returns {Pair} */
  clamp([across, down]) {
    const { left, top, width, height } = this.area;
    return [Math.min(Math.max(across, left), left + width), Math.min(Math.max(down, top), top + height)];
  }

  /** @param {Pair} pixel */
  contains(pixel) {
    return this.clamp(pixel).every((part, axis) => part === pixel[axis]);
  }

  /** The index of the point nearest a pixel, or -1. @param {ArrayLike<number>} x @param {ArrayLike<number>} y @param {Pair} pixel @param {number} radius */
  nearest(x, y, pixel, radius) {
    const [atX, atY] = this.toPlane(pixel), [unitX, unitY] = this.unit;
    let best = -1, least = radius ** 2;
    for (let row = 0; row < x.length; row++) {
      const distance = ((x[row] - atX) / unitX) ** 2 + ((y[row] - atY) / unitY) ** 2;
      if (distance <= least) [best, least] = [row, distance];
    }
    return best;
  }

  /** The view in which what is at pixel `from` is at pixel `to`, showing `factor` times as much. @param {Pair} from @param {Pair} to @param {number} factor */
  moved(from, to, factor) {
    const [x, y] = this.toPlane(from), { left, top, width, height } = this.area;
    const [unitX, unitY] = this.unit.map((unit) => unit * factor);
    // Past this, floats could no longer tell one pixel from the next.
    const tooClose = unitX < Math.max(Math.abs(x) * 1e-13, 1e-28) ||
      unitY < Math.max(Math.abs(y) * 1e-13, 1e-28);
    if (factor < 1 ? tooClose : Math.max(unitX, unitY) > 1e26 && factor > 1) return null;
    const [edgeX, edgeY] = [x - (to[0] - left) * unitX, y + (to[1] - top) * unitY];
    const tidy = (/** @type {number} */ value, /** @type {number} */ unit) =>
      roundTo(value, 1 - Math.floor(Math.log10(unit)));
    const across = [edgeX, edgeX + width * unitX].map((edge) => tidy(edge, unitX));
    return [...across, ...[edgeY - height * unitY, edgeY].map((edge) => tidy(edge, unitY)), this.stretch]
      .join(",");
  }
}

/** The float that the rounded decimal reads as: 0.3, never 0.30000000000000004. @param {number} value @param {number} places */
export const roundTo = (value, places) => Number(`${BigInt(Math.round(value * 10 ** places))}e${-places}`);
