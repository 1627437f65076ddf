// Lights one point on the canvas, the side figures and the tables at once, and shows its numbers.
/** @import { Binary, Pair } from "../types.js" */
/** @import { Axes } from "./plot.js" */
/** @import { Workbench } from "../workbench.js" */
import { coordinates, number } from "../page/numbers.js";
import { axesOf, lightInSpace } from "./plot.js";
import { decode, decodeAt } from "../sync/points.js";

/** The figures that show each point too, and the columns that say where. A missing second one is 0. */
const LINKED = { hinge: ["margin y·f(x)", "ξ"], lift: ["φ₁", "φ₂", "φ₃"] };
const IN_LINKED = "[data-figure=hinge], [data-figure=lift]";

/** @param {Element} figure */
const namesFor = (figure) => LINKED[/** @type {keyof LINKED} */ (figure.getAttribute("data-figure"))];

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
  /** A linked figure's dots, decoded. @type {{ across: Binary, x: ArrayLike<number>, y: ArrayLike<number> } | undefined} */
  #dots;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.ring = bench.find(".halo");
    this.tip = bench.find(".tip");
    this.cross = bench.find(".cross");
    this.sideRing = /** @type {HTMLElement} */ (this.ring.cloneNode());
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
    const figure = target.closest(IN_LINKED);
    if (!figure) return Number(target.closest("[data-point]")?.getAttribute("data-point") ?? -1);
    const { left, top } = figure.getBoundingClientRect();
    let best = -1, least = 8 + reach;
    const axes = axesOf(figure), [across, up] = namesFor(figure).map((name) => this.#columns[name]);
    if (!axes || !across) return best;
    if (this.#dots?.across !== across) this.#dots = { across, x: decode(across), y: up ? decode(up) : [] };
    const { x, y } = this.#dots;
    for (let row = 0; row < x.length; row++) {
      const distance = Math.hypot(
        left + axes.x.toPixel(x[row]) - event.clientX,
        top + axes.y.toPixel(y[row] ?? 0) - event.clientY,
      );
      if (distance < least) [best, least] = [row, distance];
    }
    return best;
  }

  /** A point beyond the end of the axis shows at that end. @param {Element} figure @param {number} row or -1 */
  #lightIn(figure, row) {
    const columns = namesFor(figure).map((name) => this.#columns[name]), axes = axesOf(figure);
    const at = row >= 0 && columns[0] ? columns.map((column) => column ? decodeAt(column, row) : 0) : null;
    if (!axes) return lightInSpace(figure, at, this.bench.Plotly);
    if (this.sideRing.parentNode !== figure) figure.append(this.sideRing);
    const { x, y } = axes;
    put(this.sideRing, at && [Math.min(x.toPixel(at[0]), x.start + x.length), y.toPixel(at[1])]);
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

    const figure = element.querySelector(IN_LINKED);
    if (figure) this.#lightIn(figure, current ? row : -1);
    if (row < 0 && this.#lit < 0) return;
    this.#lit = row;
    for (const line of element.querySelectorAll("[data-point]")) {
      line.toggleAttribute("data-lit", Number(line.getAttribute("data-point")) === row);
    }
  }
}
