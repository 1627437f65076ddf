// A press or a drag on a chart sets what its logarithmic axes show, such as C.
/** @import { Edit } from "../types.js" */
/** @import { Axis } from "../draw/plot.js" */
/** @import { Workbench } from "../workbench.js" */
import { axesOf } from "../draw/plot.js";

const TICK_REACH = 7, SWIPE = 10;

/** The nearest stop, unless one of the ticks is within reach. @param {Axis} axis @param {number} pixel @param {number[]} stops @param {number[]} ticks */
function valueAt(axis, pixel, stops, ticks = []) {
  const away = (/** @type {number} */ value) => Math.abs(axis.toPixel(Math.log10(value)) - pixel);
  const near = ticks.filter((tick) => away(tick) <= TICK_REACH);
  return (near.length ? near : stops).reduce((best, value) => away(value) < away(best) ? value : best);
}

export class Charts {
  /** @type {{ chart: HTMLElement, start: PointerEvent, gesture: string, sent: string } | null} */ #press =
    null;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const { element, signal } = bench;
    element.addEventListener("pointerdown", (start) => {
      const chart = /** @type {HTMLElement} */ (start.target).closest("[data-pick]");
      const isPlain = chart instanceof HTMLElement && start.isPrimary && !start.button && !start.ctrlKey;
      this.#press = isPlain ? { chart, start, gesture: bench.newGesture(), sent: "" } : null;
      this.#move(start);
    });
    // WebKit would select the text that a drag on a chart passes over, whatever the chart's own style says.
    element.addEventListener("selectstart", (event) => this.#press && event.preventDefault());
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#end(event), { signal });
    addEventListener("pointercancel", () => this.#end(null), { signal });
  }

  /** A finger may be about to scroll, so it counts only once it has gone sideways, or lifts where it came down. @param {PointerEvent} event */
  #move(event) {
    if (!this.#press) return;
    const { start, sent } = this.#press, across = Math.abs(event.clientX - start.clientX);
    const isSideways = across > Math.max(SWIPE, Math.abs(event.clientY - start.clientY));
    if (event.pointerType !== "touch" || sent || isSideways) this.#pick(event);
  }

  /** @param {PointerEvent | null} event */
  #end(event) {
    if (!this.#press) return;
    const { start, sent } = this.#press;
    if (event && !sent && Math.abs(event.clientY - start.clientY) <= SWIPE) this.#pick(event);
    this.#press = null;
    this.bench.endDrag();
  }

  /** @param {PointerEvent} event */
  #pick({ clientX, clientY }) {
    const press = this.#press, axes = press && axesOf(press.chart);
    if (!press || !axes) return;
    const pick = JSON.parse(press.chart.dataset.pick ?? ""),
      { left, top } = press.chart.getBoundingClientRect();
    /** @type {Edit} */
    const edit = { ...pick.edit, gesture: press.gesture };
    for (const [name, pixel] of /** @type {const} */ ([["x", clientX - left], ["y", clientY - top]])) {
      const [field, stops, ticks] = pick[name] ?? [];
      if (field) edit[field] = String(valueAt(axes[name], pixel, stops, ticks));
    }
    if (JSON.stringify(edit) === press.sent) return;
    if (press.sent) this.bench.channel.setLive(true);
    press.sent = JSON.stringify(edit);
    this.bench.send(edit);
  }
}
