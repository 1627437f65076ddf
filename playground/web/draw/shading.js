// Paints the shading of the scores. Plotly would pack it as a PNG for the browser to unpack, in every frame.
/** @import { Viewport } from "./viewport.js" */
import { decode } from "../sync/points.js";

/** @param {number} width @param {number} height */
const sheet = (width, height) => /** @type {CanvasRenderingContext2D} */ (
  Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", {
    willReadFrequently: true,
  })
);

/** A colour for each whole number from zmin to zmax. @param {any} trace */
function coloursOf({ colorscale, zmin, zmax }) {
  const count = zmax - zmin + 1, pen = sheet(count, 1), gradient = pen.createLinearGradient(0, 0, count, 0);
  for (const [at, colour] of colorscale) gradient.addColorStop(at, colour);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, count, 1);
  return new Uint32Array(pen.getImageData(0, 0, count, 1).data.buffer);
}

export class Shading {
  #scale = "";
  /** @type {Uint32Array} */ #colours = new Uint32Array();
  #trace = null;

  /** @param {HTMLElement} holder it has a canvas, and clips that to the plot */
  constructor(holder) {
    this.holder = holder;
    this.canvas = /** @type {HTMLCanvasElement} */ (holder.firstElementChild);
  }

  /** @param {any} trace a heat map of whole numbers, if there is one @param {Viewport} viewport */
  paint(trace, viewport) {
    const { holder, canvas } = this, { area } = viewport;
    if (holder.hidden !== !trace) holder.hidden = !trace;
    if (!trace) return;
    const [x, y] = [trace.x, trace.y].map((nodes) => nodes.bdata ? decode(nodes) : nodes);
    const [across, up] = [x, y].map((nodes) => (nodes.at(-1) - nodes[0]) / (nodes.length - 1));
    const box = {
      left: (x[0] - across / 2 - viewport.left) / viewport.unit[0],
      top: (viewport.top - y.at(-1) - up / 2) / viewport.unit[1],
      width: x.length * across / viewport.unit[0],
      height: y.length * up / viewport.unit[1],
    };
    for (const [side, pixels] of Object.entries(area)) holder.style.setProperty(side, `${pixels}px`);
    for (const [side, pixels] of Object.entries(box)) canvas.style.setProperty(side, `${pixels}px`);
    if (trace === this.#trace) return;

    const scale = JSON.stringify([trace.colorscale, trace.zmin, trace.zmax]), z = decode(trace.z);
    if (scale !== this.#scale) this.#colours = coloursOf(trace);
    [this.#trace, this.#scale] = [trace, scale];
    const image = new ImageData(x.length, y.length), pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < z.length; at++) {
      const row = y.length - 1 - Math.floor(at / x.length);
      pixels[row * x.length + at % x.length] = this.#colours[z[at] - trace.zmin];
    }
    if (canvas.width !== x.length || canvas.height !== y.length) {
      [canvas.width, canvas.height] = [x.length, y.length];
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}
