// The browser's copy of the points, so that an edit shows before Python has answered it.
/** @import { Binary, Edit, Pair } from "../types.js" */

/** @param {Binary} array */
export function decode({ dtype, bdata }) {
  const text = atob(bdata), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new (dtype === "f8" ? Float64Array : dtype === "f4" ? Float32Array : Int8Array)(bytes.buffer);
}

/** One float of an array, without decoding the rest. Three of them fill whole characters. @param {Binary} array @param {number} row */
export function decodeAt({ dtype, bdata }, row) {
  const length = dtype === "f8" ? 32 : 16, start = length * Math.floor(row / 3);
  return decode({ dtype, bdata: bdata.slice(start, start + length) })[row % 3];
}

/** @param {Float64Array | Int8Array} array */
function encode(array) {
  const bytes = new Uint8Array(array.buffer), chunks = [];
  for (let at = 0; at < bytes.length; at += 8192) {
    chunks.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  }
  return btoa(chunks.join(""));
}

/** Never changed in place, so a different object means different points. */
export class Points {
  /** @param {ArrayLike<number>} x @param {ArrayLike<number>} y @param {ArrayLike<number>} label */
  constructor(x = [], y = [], label = []) {
    this.x = new Float64Array(x);
    this.y = new Float64Array(y);
    this.label = new Int8Array(label);
    this.length = label.length;
  }

  /** @param {Record<string, Binary>} part */
  static from(part) {
    return new Points(decode(part.x), decode(part.y), decode(part.label));
  }

  /** @param {Record<string, string>} copy as `encoded` gives it */
  static decoded({ x, y, label }) {
    return Points.from({
      x: { dtype: "f8", bdata: x },
      y: { dtype: "f8", bdata: y },
      label: { dtype: "i1", bdata: label },
    });
  }

  encoded() {
    return { x: encode(this.x), y: encode(this.y), label: encode(this.label) };
  }

  /** @param {number} index @returns {Pair} */
  at(index) {
    return [this.x[index], this.y[index]];
  }

  /** How an edit names a point. @param {number} index */
  ref(index) {
    return { index, at: this.at(index) };
  }

  /** @param {Points} other @param {number} except */
  equals(other, except) {
    if (other.length !== this.length) return false;
    for (let row = 0; other !== this && row < this.length; row++) {
      const same = this.x[row] === other.x[row] && this.y[row] === other.y[row];
      if (row !== except && !(same && this.label[row] === other.label[row])) return false;
    }
    return true;
  }

  /** @param {Edit} edit @returns {Points} */
  after(edit) {
    if (edit.op === "add") {
      const { points, label } =
        /** @type {{ points: Pair[], label: number }} */ (/** @type {unknown} */ (edit));
      return this.#spliced(this.length, 0, points.map(([x, y]) => [x, y, label]));
    }
    const row = ["move", "erase", "flip"].includes(edit.op) ? this.#find(edit) : -1;
    if (row < 0) return this;
    if (edit.op === "erase") return this.#spliced(row, 1, []);
    const next = new Points(this.x, this.y, this.label);
    if (edit.op === "move") [next.x[row], next.y[row]] = edit.to;
    else next.label[row] *= -1;
    return next;
  }

  /** As in Python: the position decides. @param {Edit} edit */
  #find({ index, at }) {
    const isThere = (/** @type {number} */ row) => this.x[row] === at[0] && this.y[row] === at[1];
    return isThere(index) ? index : this.label.findIndex((_, row) => isThere(row));
  }

  /** @param {number} start @param {number} removed @param {number[][]} rows */
  #spliced(start, removed, rows) {
    const [x, y, label] = [this.x, this.y, this.label].map((column, part) => {
      const result = new Float64Array(this.length - removed + rows.length);
      result.set(column.subarray(0, start));
      result.set(rows.map((row) => row[part]), start);
      result.set(column.subarray(start + removed), start + rows.length);
      return result;
    });
    return new Points(x, y, label);
  }
}
