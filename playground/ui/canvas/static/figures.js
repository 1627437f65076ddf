// Draws the figures beside the canvas, wherever Python's HTML has a place for one.
/** @import { Channel } from "./channel.js" */
/** @import { Palette } from "./palette.js" */
import { Plot } from "./plot.js";

// Figures still to draw after this long wait for the next frame, so that the canvas keeps moving.
const BUDGET_MS = 6;

/** A figure's axes, once it is drawn. @param {Element} host */
export function axesOf(host) {
  const layout = /** @type {any} */ (host.firstElementChild)?._fullLayout;
  return layout?.xaxis?._length ? { x: layout.xaxis, y: layout.yaxis } : null;
}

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
    for (const host of this.#drawn.keys()) if (!this.root.contains(host)) this.#remove(host);
    const started = performance.now();
    for (const host of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-figure]"))) {
      const shown = this.#drawn.get(host) ?? this.#add(host);
      const part = channel.parts[`figure:${host.dataset.figure}`],
        [width, height] = this.sizes.get(host) ?? [];
      const inputs = [part?.version, width, height, this.palette.name].join();
      if (part && width > 20 && height > 20 && inputs !== shown.inputs) {
        if (performance.now() - started > BUDGET_MS) this.redraw();
        else {
          shown.inputs = inputs;
          const { data, layout } = this.palette.resolve(part.value);
          shown.plot.draw({ data, layout: { ...layout, width, height } });
        }
      }
      if ("cursor" in host.dataset) placeCursor(host, channel.head?.cursor ?? Infinity);
    }
  }

  /** @param {HTMLElement} host */
  #add(host) {
    host.innerHTML = `<div></div>${"cursor" in host.dataset ? '<i class="cursor" hidden></i>' : ""}`;
    const shown = { plot: new Plot(host.firstElementChild, this.Plotly), inputs: "" };
    this.#drawn.set(host, shown);
    this.resizes.observe(host);
    return shown;
  }

  /** @param {HTMLElement} host */
  #remove(host) {
    this.Plotly.purge(host.firstElementChild);
    this.resizes.unobserve(host);
    this.#drawn.delete(host);
  }
}

/** @param {HTMLElement} host @param {number} value */
function placeCursor(host, value) {
  const axes = axesOf(host), cursor = /** @type {HTMLElement} */ (host.lastElementChild);
  if (!axes) return;
  const across = Math.min(Math.max(axes.x.l2p(Math.log10(Math.min(value, 1e300))), 0), axes.x._length);
  cursor.hidden = false;
  cursor.style.cssText = `left:${
    axes.x._offset + across
  }px;top:${axes.y._offset}px;height:${axes.y._length}px`;
}
