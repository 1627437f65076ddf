// Lights one point on the canvas, the hinge plot and the tables at once, and shows its numbers.
/** @import { Binary, Pair } from "../types.js" */
/** @import { Axes } from "./plot.js" */
/** @import { Workbench } from "../workbench.js" */
import { coordinates, number } from "../page/numbers.js";
import { axesOf } from "./plot.js";
import { decode, decodeAt } from "../sync/points.js";

const MARGIN = "margin y·f(x)", SLACK = "ξ";

/** @param {HTMLElement} element @param {Pair | null} at */
function put(element, at) {
  if (element.hidden !== !at) element.hidden = !at;
  if (at) element.style.translate = `${at[0]}px ${at[1]}px`;
}

export class Hover {
  hovered = -1;
  selected = -1;
  /** The keyboard's place on the canvas. @type {Pair | null} */ cursor = null;
  #lit = -1;
  /** The hinge plot's dots, decoded. @type {{ columns: object, x: ArrayLike<number>, y: ArrayLike<number> } | undefined} */
  #dots;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.ring = bench.find(".halo");
    this.tip = bench.find(".tip");
    this.cross = bench.find(".cross");
    this.hingeRing = /** @type {HTMLElement} */ (this.ring.cloneNode());
    for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
      bench.element.addEventListener(
        type,
        (event) => bench.channel.live || this.pointAt(this.#pointUnder(event)),
      );
    }
    bench.element.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.pointAt(-1),
    );
  }

  /** @param {number} index */
  pointAt(index) {
    if (index !== this.hovered) this.bench.redraw();
    this.hovered = index;
  }

  /** @returns {Record<string, Binary>} */
  get #columns() {
    return this.bench.channel.part("hover") ?? {};
  }

  /** @param {PointerEvent} event */
  #pointUnder(event) {
    const target = /** @type {HTMLElement} */ (event.target), { canvas } = this.bench;
    const reach = event.pointerType === "touch" ? 14 : 4;
    if (canvas.element.contains(target)) {
      return this.bench.channel.head ? canvas.pointAt(canvas.pixelOf(event), reach) : -1;
    }
    const hinge = target.closest("[data-figure=hinge]");
    if (!hinge) return Number(target.closest("[data-point]")?.getAttribute("data-point") ?? -1);
    const { left, top } = hinge.getBoundingClientRect();
    let best = -1, least = 8 + reach;
    const axes = axesOf(hinge), columns = this.#columns;
    if (!axes || !columns[MARGIN]) return best;
    if (this.#dots?.columns !== columns) {
      this.#dots = { columns, x: decode(columns[MARGIN]), y: decode(columns[SLACK]) };
    }
    const { x, y } = this.#dots;
    for (let row = 0; row < x.length; row++) {
      const distance = Math.hypot(
        left + axes.x.toPixel(x[row]) - event.clientX,
        top + axes.y.toPixel(y[row]) - event.clientY,
      );
      if (distance < least) [best, least] = [row, distance];
    }
    return best;
  }

  /** A point beyond the end of the axis shows at that end. @param {Axes} axes @param {number} row @returns {Pair} */
  #onHinge({ x, y }, row) {
    const across = Math.min(x.toPixel(decodeAt(this.#columns[MARGIN], row)), x.start + x.length);
    return [across, y.toPixel(decodeAt(this.#columns[SLACK], row))];
  }

  /** @param {number} row @param {boolean} withNumbers */
  #describe(row, withNumbers) {
    const { points, head } = this.bench.channel;
    if (row < 0) return this.cursor ? coordinates(this.cursor) : "";
    const numbers = Object.entries(withNumbers ? this.#columns : {})
      .map(([name, values]) => `${name} = ${number(decodeAt(values, row))}`);
    const whose = numbers.length && head?.scores_of ? [`Under ${head.scores_of}:`] : [];
    return [
      `${coordinates(points.at(row))}, class ${points.label[row] > 0 ? "+1" : "−1"}`,
      ...whose,
      ...numbers,
    ]
      .join("\n");
  }

  draw() {
    const { channel, canvas, element, nudge } = this.bench, { points } = channel, { viewport } = canvas;
    const inView = (/** @type {Pair | null} */ at) => {
      const pixel = at && viewport.toPixel(at);
      return pixel && viewport.contains(pixel) ? pixel : null;
    };
    const wanted = this.hovered >= 0 ? this.hovered : this.selected;
    const row = wanted < points.length ? wanted : -1, ringed = row < 0 ? nudge.index : row;
    // The numbers are those of the last full answer, so they show only while that still holds.
    const current = row >= 0 && !channel.pending.length && !channel.head?.live;
    const tip = inView(row < 0 ? this.cursor : points.at(row)), text = this.#describe(row, current);
    put(this.ring, inView(ringed < 0 ? null : points.at(ringed)));
    put(this.cross, this.selected < 0 ? inView(this.cursor) : null);
    put(this.tip, tip);
    const side = tip &&
      `${tip[0] > Math.max(canvas.size[0] - 230, canvas.size[0] / 2) ? "left" : ""} ${
        tip[1] < Math.min(170, canvas.size[1] / 2) ? "below" : ""
      }`;
    if (side && side !== this.tip.dataset.side) this.tip.dataset.side = side;
    if (this.tip.textContent !== text) this.tip.textContent = text;

    const hinge = element.querySelector("[data-figure=hinge]"), axes = hinge && axesOf(hinge);
    if (axes && this.hingeRing.parentNode !== hinge) hinge.append(this.hingeRing);
    put(this.hingeRing, axes && current && this.#columns[MARGIN] ? this.#onHinge(axes, row) : null);
    if (row < 0 && this.#lit < 0) return;
    this.#lit = row;
    for (const line of element.querySelectorAll("[data-point]")) {
      line.toggleAttribute("data-lit", Number(line.getAttribute("data-point")) === row);
    }
  }
}
