import { deepStrictEqual as equal } from "node:assert";
import { difference, rebuilt } from "../../playground/web/sync/difference.js";
import { Points } from "../../playground/web/sync/points.js";

const row = (count, from = 0) => Array.from({ length: count }, (_, at) => from + at);
const line = (xs) => new Points(xs, xs.map((x) => x % 7), xs.map((x) => x % 2 || -1));

Deno.test("any run of edits is rebuilt exactly, from little more than what changed", () => {
  let seed = 1;
  const pick = (count) => (seed = seed * 48271 % 2147483647) % count;
  const base = line(row(500).map((x) => x % 300));
  let points = base;
  for (let edits = 1; edits <= 100; edits++) {
    const op = ["add", "move", "erase", "flip"][pick(4)], to = [pick(300), 0.5];
    points = points.after({ op, points: [to], to, label: 1, ...points.ref(pick(points.length)) });
    const { runs, own } = difference(base, points);
    equal(rebuilt(base, runs, own), points);
    equal(own.length <= edits && runs.length <= 2 * edits + 1, true);
  }
});

Deno.test("other points, or few of the same, are no version", () => {
  const base = line(row(100));
  equal([row(100, 60), row(10), []].map((xs) => difference(base, line(xs))), [null, null, null]);
});
