// Points as their difference from others, so that keeping every version of a large scene costs little.
import { Points } from "./points.js";

// How many rows in a run may have been erased or changed before the rest is no longer recognised.
const LOOK_AHEAD = 64;

/**
 * Each run is `[start, count]` of the base's rows or, with a start of -1, the next `count` of `own`.
 * @param {Points} base @param {Points} points
 * @returns {{ runs: number[][], own: Points } | null} null unless they share most of their rows
 */
export function difference(base, points) {
  /** @type {number[][]} */
  const runs = [];
  /** @type {number[]} */
  const own = [];
  const isSame = (/** @type {number} */ old, /** @type {number} */ row) =>
    base.x[old] === points.x[row] && base.y[old] === points.y[row] && base.label[old] === points.label[row];
  for (let row = 0, next = 0; row < points.length; row++) {
    let start = next;
    while (start < next + LOOK_AHEAD && !isSame(start, row)) start++;
    if (start < next + LOOK_AHEAD) next = start + 1;
    else if (start = -1, 2 * own.push(row) > points.length) return null;
    const last = runs.at(-1);
    if (last && start === (last[0] < 0 ? -1 : last[0] + last[1])) last[1]++;
    else runs.push([start, 1]);
  }
  if (2 * (points.length - own.length) < base.length) return null;
  const [x, y, label] = [points.x, points.y, points.label].map((column) => own.map((row) => column[row]));
  return { runs, own: new Points(x, y, label) };
}

/** @param {Points} base @param {number[][]} runs @param {Points} own */
export function rebuilt(base, runs, own) {
  const [x, y, label] = /** @type {const} */ (["x", "y", "label"]).map((name) => {
    let used = 0;
    return runs.flatMap(([start, count]) =>
      Array.from(
        start < 0 ? own[name].subarray(used, used += count) : base[name].subarray(start, start + count),
      )
    );
  });
  return new Points(x, y, label);
}
