// Draws the canvas: Python's latest figure, with the browser's own newer points and view.
/** @import { Pair } from "./types.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Palette } from "./palette.js" */
import { Cloud } from "./cloud.js";
import { roundTo, Viewport } from "./viewport.js";

const MOST_SVG_POINTS = 200;
export const STATIC_PLOT = {
  staticPlot: true,
  displayModeBar: false,
  showSendToCloud: false,
  typesetMath: false,
};

export class Stage {
  /** @type {Pair} */ size = [0, 0];
  /** @type {unknown[]} */ #drawn = [];

  /** @param {HTMLElement} element @param {any} Plotly @param {Palette} palette @param {() => Channel} channel */
  constructor(element, Plotly, palette, channel) {
    this.element = element;
    this.plot = /** @type {HTMLElement} */ (element.querySelector("[data-testid=canvas]"));
    this.cloud = new Cloud(/** @type {HTMLCanvasElement} */ (element.querySelector("canvas")));
    this.Plotly = Plotly;
    this.palette = palette;
    this.channel = channel;
  }

  measure() {
    if (this.element.clientWidth) this.size = [this.element.clientWidth, this.element.clientHeight];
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

  draw() {
    const channel = this.channel(), { points, head } = channel, { viewport } = this;
    const isCloud = points.length > MOST_SVG_POINTS;
    const inputs = [
      channel.parts.canvas.version,
      isCloud || points,
      JSON.stringify(viewport),
      this.palette.name,
    ];
    const { data, layout } = this.palette.resolve(channel.part("canvas"));
    const classes = data.filter((/** @type {any} */ trace) => trace.meta);
    if (isCloud) {
      this.cloud.paint(
        points,
        viewport,
        Object.fromEntries(classes.map((/** @type {any} */ trace) => [trace.meta, trace.marker])),
      );
    } else {
      this.cloud.canvas.hidden = true;
      for (const trace of classes) {
        for (const axis of /** @type {const} */ (["x", "y"])) {
          trace[axis] = Array.from(points[axis].filter((_, row) => points.label[row] === trace.meta));
        }
      }
    }
    if (inputs.some((input, at) => input !== this.#drawn[at])) {
      this.#drawn = inputs;
      [layout.width, layout.height] = this.size;
      layout.xaxis.range = [viewport.left, viewport.right];
      layout.yaxis.range = [viewport.bottom, viewport.top];
      this.Plotly.react(this.plot, data, layout, STATIC_PLOT);
    }
    const fit = JSON.stringify(head?.fit);
    if (this.plot.dataset.fit !== fit) this.plot.dataset.fit = fit;
  }
}
