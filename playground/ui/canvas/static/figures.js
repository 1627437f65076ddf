// Draws the figures beside the canvas, wherever Python's HTML has a place for one.
/** @import { Channel } from "./channel.js" */
/** @import { Palette } from "./palette.js" */
import { STATIC_PLOT } from "./stage.js";

const TURNABLE = { ...STATIC_PLOT, staticPlot: false, scrollZoom: false };
// Figures still to draw after this long wait for the next frame, so that the canvas keeps moving.
const BUDGET_MS = 6;

/** A figure's axes, once it is drawn. @param {Element} host */
export function axesOf(host) {
  const layout = /** @type {any} */ (host.firstElementChild)?._fullLayout;
  return layout?.xaxis?._length ? { x: layout.xaxis, y: layout.yaxis } : null;
}

export class Figures {
  /** @type {Map<HTMLElement, string>} */ #drawn = new Map();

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
      if (!this.#drawn.has(host)) this.#add(host);
      const part = channel.parts[`figure:${host.dataset.figure}`],
        [width, height] = this.sizes.get(host) ?? [];
      const inputs = [part?.version, width, height, this.palette.name].join();
      if (part && width > 20 && height > 20 && inputs !== this.#drawn.get(host)) {
        if (performance.now() - started > BUDGET_MS) this.redraw();
        else {
          this.#drawn.set(host, inputs);
          const { data, layout } = this.palette.resolve(part.value);
          this.Plotly.react(
            host.firstElementChild,
            data,
            { ...layout, width, height },
            layout.scene ? TURNABLE : STATIC_PLOT,
          );
        }
      }
      if ("cursor" in host.dataset) placeCursor(host, channel.head?.cursor ?? Infinity);
    }
  }

  /** @param {HTMLElement} host */
  #add(host) {
    host.innerHTML = `<div></div>${"cursor" in host.dataset ? '<i class="cursor" hidden></i>' : ""}`;
    this.#drawn.set(host, "");
    this.resizes.observe(host);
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
