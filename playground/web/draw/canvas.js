// Draws the canvas: Python's latest figure, with the browser's own newer points and view.
/** @import { Figure, Pair } from "../types.js" */
/** @import { Channel } from "../sync/channel.js" */
/** @import { Palette } from "./palette.js" */
import { Points } from "../sync/points.js";
import { Cloud } from "./cloud.js";
import { Plot } from "./plot.js";
import { Shading } from "./shading.js";
import { roundTo, Viewport } from "./viewport.js";

const MAX_SVG_POINTS = 200;

export class Canvas {
  /** @type {Pair} */ size = [0, 0];
  /** @type {unknown[]} */ #drawn = [];
  /** @type {Figure} */ #figure = { data: [], layout: {} };
  /** @type {unknown} */ #announced = null;
  #test = { version: "", points: new Points() };

  /** @param {HTMLElement} element @param {any} Plotly @param {Palette} palette @param {() => Channel} channel */
  constructor(element, Plotly, palette, channel) {
    this.element = element;
    this.plot = new Plot(element.querySelector("[data-testid=canvas]"), Plotly);
    this.cloud = new Cloud(/** @type {HTMLCanvasElement} */ (element.querySelector(".cloud")));
    this.shading = new Shading(/** @type {HTMLElement} */ (element.querySelector(".shading")));
    this.palette = palette;
    this.channel = channel;
  }

  measure() {
    if (this.element.clientWidth) this.size = [this.element.clientWidth, this.element.clientHeight];
  }

  /** For screen readers. @param {HTMLElement | null} sentence */
  describeBy(sentence) {
    if (sentence) {
      this.element.setAttribute("aria-describedby", sentence.id ||= `svm-${Math.random().toString(36)}`);
    }
  }

  get area() {
    const { l = 0, r = 0, t = 0, b = 0 } = this.channel().part("canvas")?.layout.margin ?? {};
    const [left, top, right, bottom] = [l, t, r, b].map(Math.round);
    return {
      left,
      top,
      width: Math.max(this.size[0] - left - right, 50),
      height: Math.max(this.size[1] - top - bottom, 50),
    };
  }

  /** @returns {Pair} */
  get middle() {
    const { left, top, width, height } = this.area;
    return [left + width / 2, top + height / 2];
  }

  /** The plot's size as Python takes it. */
  get shape() {
    return [this.area.width, this.area.height].map((side) => Math.min(Math.max(side, 100), 8000));
  }

  /** Whether a figure that was built for this size still looks right. @param {Pair} built */
  fits(built) {
    return this.shape.every((side, axis) => Math.abs(side / built[axis] - 1) < 0.04);
  }

  get viewport() {
    return new Viewport(this.channel().view, this.area);
  }

  /** @param {{ clientX: number, clientY: number }} event @returns {Pair} */
  pixelOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** Where a point put at this pixel lands. @param {Pair} pixel @param {boolean} [snap] @returns {Pair} */
  place(pixel, snap) {
    const { head } = this.channel(), { viewport } = this;
    const [x, y] = viewport.toPlane(viewport.clamp(pixel));
    const [across, up] = head?.places ?? [0, 0], finer = (snap ?? head?.snap) ? 0 : 2;
    return [roundTo(x, across + finer), roundTo(y, up + finer)];
  }

  /** @param {Pair} from @param {number[]} steps how many snap steps, across and up @returns {Pair} */
  stepped(from, steps) {
    const places = this.channel().head?.places ?? [0, 0];
    const [x, y] = from.map((part, axis) =>
      steps[axis] ? roundTo(part + steps[axis] * 10 ** -places[axis], places[axis] + 2) : part
    );
    return [x, y];
  }

  /** @param {Pair} pixel @param {number} reach how far beyond its marker a point can be grabbed */
  pointAt(pixel, reach) {
    const { points } = this.channel();
    const size =
      this.channel().part("canvas").data.find((/** @type {any} */ trace) => trace.meta).marker.size;
    return this.viewport.nearest(points.x, points.y, pixel, size / 2 + reach);
  }

  /** @param {Pair} from @param {Pair} to @param {number} factor @param {Viewport} [start] */
  moveView(from, to, factor, start = this.viewport) {
    const value = start.moved(from, to, factor);
    return value ? { op: "set", name: "view", value, gesture: "view" } : null;
  }

  /** @returns {boolean} whether that was a new answer from Python */
  draw() {
    const channel = this.channel(), { points, head } = channel, { viewport } = this;
    const source = `${channel.parts.canvas.version} ${this.palette.name}`;
    const inputs = [source, points, JSON.stringify(viewport), channel.moving, channel.parts.test];
    if (source !== this.#drawn[0]) this.#figure = this.palette.resolve(channel.part("canvas"));
    if (inputs.some((input, at) => input !== this.#drawn[at])) {
      this.#drawFigure(points, viewport, channel.moving);
    }
    this.#drawn = inputs;
    if (head === this.#announced) return false;
    this.#announced = head;
    this.plot.element.dataset.fit = JSON.stringify(head?.fit);
    return true;
  }

  /** Test points are hollow. @param {any[]} markers */
  #testLayer(markers) {
    const { version, value } = this.channel().parts.test;
    if (version !== this.#test.version) this.#test = { version, points: Points.from(value) };
    const hollow = markers.map(({ symbol, color }, at) => ({
      symbol: `${symbol}-open`,
      color,
      size: value.size * (at ? 0.9 : 1),
    }));
    return this.#test.points.length ? [{ points: this.#test.points, markers: hollow, skipped: -1 }] : [];
  }

  /** @param {Points} points @param {Viewport} viewport @param {number} moving */
  #drawFigure(points, viewport, moving) {
    const { data, layout } = this.#figure, isCloud = points.length > MAX_SVG_POINTS;
    const classes = data.filter((trace) => trace.meta), markers = classes.map((trace) => trace.marker);
    // In a cloud, only the point in the hand goes to Plotly, so that the rest need no repainting. So do weighed ones.
    const apart = new Set([moving, ...Object.keys(classes[0].customdata ?? {}).map(Number)]);
    const rows = isCloud ? [...apart].filter((row) => row >= 0) : [...points.label.keys()];
    this.cloud.paint(
      [...this.#testLayer(markers), ...isCloud ? [{ points, markers, skipped: moving }] : []],
      viewport,
    );
    const shading = data.find((trace) => trace.type === "heatmap");
    this.shading.paint(shading, viewport);
    this.plot.draw({
      data: data.filter((trace) => trace !== shading).map((trace) => {
        if (!trace.meta) return trace;
        const own = rows.filter((row) => points.label[row] === trace.meta);
        const [x, y] = [points.x, points.y].map((column) => own.map((row) => column[row]));
        const { customdata: factors, ...plain } = trace, { marker } = trace;
        if (isCloud && !own.length) return { ...plain, x: [null], y: [null] };
        const size = factors && own.length
          ? own.map((row) => marker.size * (factors[row] ?? 1))
          : marker.size;
        return { ...plain, x, y, marker: { ...marker, size } };
      }),
      layout: {
        ...layout,
        width: this.size[0],
        height: this.size[1],
        xaxis: { ...layout.xaxis, range: [viewport.left, viewport.right] },
        yaxis: { ...layout.yaxis, range: [viewport.bottom, viewport.top] },
      },
    });
  }
}
