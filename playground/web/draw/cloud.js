// Paints many points as pixels. As SVG nodes, a few thousand would already take several frames.
/** @import { Points } from "../sync/points.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {{ points: Points, markers: any[], skipped: number }} Layer `markers` are those of +1 and −1 */

/** One marker as rows of [across, down, red, green, blue, opacity]. @param {any} marker @param {number} density */
function stamp({ symbol, size, color }, density) {
  const radius = size * density / 2, reach = Math.ceil(radius * 1.3 + density), side = 2 * reach + 1;
  const pen = /** @type {CanvasRenderingContext2D} */ (
    Object.assign(document.createElement("canvas"), { width: side, height: side }).getContext("2d", {
      willReadFrequently: true,
    })
  );
  pen.translate(side / 2, side / 2);
  Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: 1.1 * density });
  if (symbol.startsWith("circle")) pen.arc(0, 0, radius, 0, 2 * Math.PI);
  else {for (const [x, y] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      pen.lineTo(1.3 * radius * x, 1.3 * radius * y);
    }}
  pen.closePath();
  symbol.endsWith("-open") ? pen.stroke() : pen.fill();
  const { data } = pen.getImageData(0, 0, side, side), rows = [];
  for (let at = 0; at < side * side; at++) {
    if (data[4 * at + 3] > 24) {
      rows.push(at % side - reach, Math.floor(at / side) - reach, ...data.subarray(4 * at, 4 * at + 4));
    }
  }
  return Int32Array.from(rows);
}

export class Cloud {
  /** @type {Layer[]} */ #layers = [];
  /** @type {ImageData | null} */ #image = null;
  #setting = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** @param {Layer[]} layers @param {Viewport} viewport */
  paint(layers, viewport) {
    if (this.canvas.hidden !== !layers.length) this.canvas.hidden = !layers.length;
    const setting = JSON.stringify([viewport, layers.map(({ markers, skipped }) => [markers, skipped])]);
    const isSame = setting === this.#setting &&
      layers.every(({ points, skipped }, at) => this.#layers[at].points.equals(points, skipped));
    if (isSame || !layers.length) return;
    [this.#layers, this.#setting] = [layers, setting];

    const { area } = viewport, density = Math.min(devicePixelRatio, 2);
    const [width, height] = [area.width, area.height].map((side) => Math.round(side * density));
    if (this.#image?.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    for (const [side, pixels] of Object.entries(area)) this.canvas.style.setProperty(side, `${pixels}px`);
    // A dense cloud turns solid, and must stay paler than the lines over it.
    this.canvas.style.opacity = layers.some(({ points }) => points.length > 3000) ? "0.6" : "1";
    this.#image.data.fill(0);
    for (const layer of layers) Cloud.#stampAll(layer, this.#image, viewport, density);
    this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }

  /** @param {Layer} layer @param {ImageData} image @param {Viewport} viewport @param {number} density */
  static #stampAll({ points, markers, skipped }, { data: pixels, width, height }, viewport, density) {
    const [plus, minus] = markers.map((marker) => stamp(marker, density));
    const [scaleX, scaleY] = viewport.unit.map((unit) => density / unit);
    for (let row = 0; row < points.length; row++) {
      const x = Math.floor((points.x[row] - viewport.left) * scaleX),
        y = Math.floor((viewport.top - points.y[row]) * scaleY);
      if (row === skipped || x < -20 || y < -20 || x > width + 20 || y > height + 20) continue;
      const marks = points.label[row] > 0 ? plus : minus;
      for (let mark = 0; mark < marks.length; mark += 6) {
        const across = x + marks[mark], down = y + marks[mark + 1];
        if (across < 0 || down < 0 || across >= width || down >= height) continue;
        const at = 4 * (down * width + across),
          over = marks[mark + 5] * 0.8,
          under = pixels[at + 3] * (1 - over / 255);
        const share = over / (over + under);
        for (let part = 0; part < 3; part++) {
          pixels[at + part] += (marks[mark + 2 + part] - pixels[at + part]) * share;
        }
        pixels[at + 3] = over + under;
      }
    }
  }
}
