// Draws the figures beside the canvas, wherever Python's HTML has a place for one.
/** @import { Channel } from "../sync/channel.js" */
/** @import { Palette } from "./palette.js" */
import { axesOf, Plot } from "./plot.js";

// Figures still to draw after this long wait for the next frame, so that the canvas keeps moving.
const BUDGET_MS = 6;

export class Figures {
  /** @type {Map<HTMLElement, { plot: Plot, inputs: string }>} */ #drawn = new Map();

  /** @param {HTMLElement} root @param {any} Plotly @param {Palette} palette @param {() => void} redraw */
  constructor(root, Plotly, palette, redraw) {
    this.root = root;
    this.Plotly = Plotly;
    this.palette = palette;
    this.redraw = redraw;
    /** @type {WeakMap<Element, number[]>} */
    this.sizes = new WeakMap();
    this.resizes = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        this.sizes.set(target, [contentRect.width, contentRect.height].map(Math.floor));
      }
      redraw();
    });
  }

  /** @param {Channel} channel */
  draw(channel) {
    for (const holder of this.#drawn.keys()) if (!this.root.contains(holder)) this.#remove(holder);
    const started = performance.now();
    for (
      const holder of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-figure]"))
    ) {
      const shown = this.#drawn.get(holder) ?? this.#add(holder);
      const part = channel.parts[`figure:${holder.dataset.figure}`],
        [width, height] = this.sizes.get(holder) ?? [];
      const inputs = [part?.version, width, height, this.palette.name].join();
      if (part && width > 20 && height > 20 && inputs !== shown.inputs) {
        if (performance.now() - started > BUDGET_MS) this.redraw();
        else {
          shown.inputs = inputs;
          const { data, layout } = this.palette.resolve(part.value);
          shown.plot.draw({ data, layout: { ...layout, width, height } });
        }
      }
      if ("cursor" in holder.dataset) placeCursor(holder, channel.head?.cursor);
    }
  }

  destroy() {
    for (const holder of this.#drawn.keys()) this.#remove(holder);
  }

  /** @param {HTMLElement} holder */
  #add(holder) {
    holder.innerHTML = `<div></div>${"cursor" in holder.dataset ? '<i class="cursor" hidden></i>' : ""}`;
    const shown = { plot: new Plot(holder.firstElementChild, this.Plotly), inputs: "" };
    this.#drawn.set(holder, shown);
    this.resizes.observe(holder);
    return shown;
  }

  /** @param {HTMLElement} holder */
  #remove(holder) {
    this.#drawn.get(holder)?.plot.destroy();
    this.resizes.unobserve(holder);
    this.#drawn.delete(holder);
  }
}

/** @param {HTMLElement} holder @param {number | null | undefined} value none under a hard margin */
function placeCursor(holder, value) {
  const axes = axesOf(holder), cursor = /** @type {HTMLElement} */ (holder.lastElementChild);
  if (!axes) return;
  const { x, y } = axes, left = x.toPixel(Math.log10(value ?? NaN));
  cursor.hidden = !(left >= x.start && left <= x.start + x.length);
  cursor.style.cssText = `left:${left}px;top:${y.start}px;height:${y.length}px`;
}
