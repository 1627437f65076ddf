// Draws a Plotly figure, and redraws it quickly when only the numbers in its traces have changed.
// No other file but rewrite.js touches Plotly's internals.
//
// Plotly.react works out every default and both axes again, which alone takes longer than a frame. The quick
// way rewrites the SVG, or hands the new numbers to the two steps that react ends with: a trace type's calc and
// plot. Those are not public, so requirements.txt pins Plotly's minor version and a test compares the two ways.
/** @import { Figure } from "../types.js" */
import { decode } from "../sync/points.js";
import { rewrite } from "./rewrite.js";

const STATIC = { staticPlot: true, displayModeBar: false, showSendToCloud: false, typesetMath: false };
const TURNABLE = { ...STATIC, staticPlot: false, scrollZoom: false };
/** An outline in the page's colour keeps labels legible over lines and points. */
export const PLOT_CSS =
  ".svm .canvas .textpoint text { paint-order: stroke; stroke: var(--svm-paper); stroke-width: 4px; stroke-linejoin: round; }";
const PER_POINT = ["x", "y", "z", "text", "textposition", "marker.size", "textfont.color"].map((path) =>
  path.split(".")
);

/** @param {any} trace @param {string[]} path @returns {[any, string]} */
const holder = (trace, [first, second]) => second ? [trace[first] ?? {}, second] : [trace, first];

/** Replaces base64 arrays by real ones. @param {any} trace */
function unpack(trace) {
  for (const path of PER_POINT) {
    const [owner, name] = holder(trace, path), value = owner[name];
    if (!value?.bdata) continue;
    const flat = Array.from(decode(value)), [rows, columns] = value.shape?.split(",").map(Number) ?? [];
    owner[name] = rows
      ? Array.from({ length: rows }, (_, row) => flat.slice(row * columns, (row + 1) * columns))
      : flat;
  }
}

/** Plotly drops an empty trace, and bringing it back takes the slow way. A lone gap keeps it. @param {any} trace */
function keepVisible(trace) {
  if (trace.type !== "scatter" || trace.x.length || trace.meta) return;
  [trace.x, trace.y] = [[null], [null]];
  if (trace.text) {
    Object.assign(trace, {
      text: [""],
      textposition: ["top left"],
      textfont: { ...trace.textfont, color: ["#000"] },
    });
  }
  if (Array.isArray(trace.marker?.size)) trace.marker = { ...trace.marker, size: [0] };
}

/** What decides how much has to be drawn again. @type {WeakMap<object, Summary>} */
const summaries = new WeakMap();

/** @typedef {{ trace: any, style: string, numbers: string }} Summary */
/** @param {any} trace @returns {Summary} */
function summarise(trace) {
  let summary = summaries.get(trace);
  if (summary) return summary;
  unpack(trace);
  keepVisible(trace);
  const { x, y, z, text, textposition, marker, textfont, ...rest } = trace;
  const each = [x, text, textposition, marker?.size, textfont?.color];
  summary = {
    trace,
    style: JSON.stringify([
      rest,
      { ...marker, size: 0 },
      textfont?.size,
      each.map((value) => Array.isArray(value) ? value.length > 0 : value),
    ]),
    numbers: JSON.stringify([y, z, each]),
  };
  summaries.set(trace, summary);
  return summary;
}

/**
 * @typedef {object} Axis pixels count from the figure's corner, and on a logarithmic axis values are powers of ten
 * @property {number} start
 * @property {number} length
 * @property {(value: number) => number} toPixel
 * @typedef {{ x: Axis, y: Axis }} Axes
 */

/** @param {any} axis @returns {Axis} */
const wrapped = (axis) => ({
  start: axis._offset,
  length: axis._length,
  toPixel: (value) => axis._offset + axis.l2p(value),
});

/** The axes of the figure in this holder, once it is drawn. @param {Element} holder @returns {Axes | null} */
export function axesOf(holder) {
  const layout = /** @type {any} */ (holder.firstElementChild)?._fullLayout;
  return layout?.xaxis?._length ? { x: wrapped(layout.xaxis), y: wrapped(layout.yaxis) } : null;
}

/** Moves the mark named "lit" of a figure in three dimensions. @param {Element} holder @param {number[] | null} at @param {any} Plotly */
export function lightInSpace(holder, at, Plotly) {
  const element = /** @type {any} */ (holder.firstElementChild), lit = element?.data?.at(-1);
  if (lit?.name !== "lit" || String([lit.x, lit.y, lit.z].flat()) === String(at ?? [])) return;
  const [x, y, z] = [0, 1, 2].map((axis) => [at ? [at[axis]] : []]);
  const { camera } = withCamera(element.layout, element).scene;
  Plotly.update(element, { x, y, z }, { "scene.camera": camera }, [element.data.length - 1]);
}

/** The layout with the camera that the user has turned to, if it shows the same data. @param {any} layout @param {any} element */
export function withCamera(layout, element) {
  const camera = element?.layout?.uirevision === layout.uirevision &&
    element?._fullLayout?.scene?._scene?.getCamera();
  return camera && layout.scene ? { ...layout, scene: { ...layout.scene, camera } } : layout;
}

export class Plot {
  #style = "";
  /** @type {import("./rewrite.js").Outlines[]} */ #outlines = [];
  /** @type {Summary[]} */ #drawn = [];

  /** @param {any} element @param {any} Plotly */
  constructor(element, Plotly) {
    this.element = element;
    this.Plotly = Plotly;
  }

  /** A trace must not be changed after it has been passed here. @param {Figure} figure */
  draw({ data, layout }) {
    const traces = data.map(summarise), style = JSON.stringify(layout) + traces.map((trace) => trace.style);
    const axesAreFixed = layout.xaxis?.range && layout.yaxis?.range && !layout.yaxis.scaleanchor;
    if (axesAreFixed && style === this.#style) this.#patch(data, traces);
    else {
      const copy = structuredClone({ data, layout: withCamera(layout, this.element) });
      this.Plotly.react(this.element, copy.data, copy.layout, layout.scene ? TURNABLE : STATIC);
      this.#outlines = [];
    }
    [this.#style, this.#drawn] = [style, traces];
  }

  destroy() {
    this.Plotly.purge(this.element);
  }

  /** @param {any[]} data @param {Summary[]} traces */
  #patch(data, traces) {
    const { element } = this, subplot = element._fullLayout._plots.xy, byModule = new Map();
    const toPixels = { x: subplot.xaxis.c2p, y: subplot.yaxis.c2p };
    for (const [at, trace] of data.entries()) {
      const full = element._fullData[at], before = this.#drawn[at];
      if (full.visible !== true || traces[at].numbers === before.numbers) continue;
      for (const path of PER_POINT) {
        const [source, name] = holder(trace, path);
        if (!Array.isArray(source[name])) continue;
        for (const target of [full, element.data[at]]) holder(target, path)[0][name] = source[name];
      }
      const group = element.calcdata[at][0].node3?.node();
      if (group && rewrite(group, trace, before.trace, toPixels, this.#outlines[at] ??= new Map())) continue;
      if (full.type === "scatter") full._length = trace.x.length;
      const calculated = element.calcdata[at] = full._module.calc(element, full);
      Object.assign(calculated[0], { trace: full, t: {} });
      byModule.set(full._module, [...byModule.get(full._module) ?? [], calculated]);
    }
    for (const [module, calculated] of byModule) {
      // With transition options, Plotly leaves alone the traces that it is not given.
      const layer = subplot.plot.select(`.${module.name}layer`),
        group = layer.node(),
        stacking = [...group.children];
      module.plot(element, subplot, calculated, layer, { duration: 0 });
      // But it gathers those that it is given, which changes what covers what.
      for (const [at, node] of stacking.entries()) {
        if (group.children[at] !== node) group.insertBefore(node, group.children[at]);
      }
    }
  }
}
