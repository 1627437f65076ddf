// Logic that exists in both languages. tests/vectors/test_vectors.py holds the Python to the same files.
import { deepStrictEqual as equal } from "node:assert";
import { Palette } from "../../playground/web/draw/palette.js";
import { Viewport } from "../../playground/web/draw/viewport.js";
import { inFull, number } from "../../playground/web/page/numbers.js";
import { decode, decodeAt, Points } from "../../playground/web/sync/points.js";
import arrays from "../vectors/arrays.json" with { type: "json" };
import colours from "../vectors/colours.json" with { type: "json" };
import edits from "../vectors/edits.json" with { type: "json" };
import numbers from "../vectors/numbers.json" with { type: "json" };
import views from "../vectors/views.json" with { type: "json" };

Deno.test("numbers read as on a blackboard", () => {
  equal(numbers.map(([text]) => [text, number(Number(text))]), numbers);
  equal([-2.54321, 1.2345e-7, 1e21].map(inFull), ["−2.54321", "1.2345×10⁻⁷", "10²¹"]);
});

Deno.test("edits that the browser predicts", () => {
  for (const { before, edit, after } of edits) {
    const points = new Points(...[0, 1, 2].map((part) => before.map((row) => row[part]))).after(edit);
    equal([...points.label].map((label, row) => [...points.at(row), label]), after);
  }
});

Deno.test("what a view shows", () => {
  for (const { view, size: [width, height], shown } of views) {
    const { left, right, bottom, top } = new Viewport(view, { left: 0, top: 0, width, height });
    equal([left, right, bottom, top], shown);
  }
});

Deno.test("arrays as base64", () => {
  for (const array of arrays) equal([...decode(array)], array.values);
  for (const array of arrays.slice(0, 2)) {
    equal(array.values.map((_, row) => decodeAt(array, row)), array.values);
  }
});

Deno.test("colours by name", () => {
  for (const { palette, figure, resolved } of colours) {
    equal(Object.assign(new Palette(), { colours: palette }).resolve(figure), resolved);
  }
});
