// A finger hides the point that it places. This shows where it landed, and moves it a snap step at a time.
/** @import { Pair } from "../types.js" */
/** @import { Workbench } from "../workbench.js" */
import { coordinates } from "../page/numbers.js";

export class Nudge {
  /** @type {{ index: number, at: Pair } | null} */ #point = null;
  #gesture = "";

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.bar = bench.find(".nudge");
    bench.element.addEventListener(
      "pointerdown",
      ({ target }) => this.bar.contains(/** @type {Node} */ (target)) || this.offer(-1),
      true,
    );
    this.bar.addEventListener("click", ({ target }) => {
      const by = /** @type {HTMLElement} */ (target).dataset.by?.split(",").map(Number), point = this.#point;
      if (!by || !point) return;
      const to = bench.canvas.stepped(point.at, by);
      bench.send({ op: "move", ...point, to, gesture: this.#gesture });
      this.#point = { ...point, at: to };
    });
  }

  /** The point's row, or -1 once it is gone or has moved some other way. */
  get index() {
    const point = this.#point, at = point && this.bench.channel.points.at(point.index);
    return point && String(at) === String(point.at) ? point.index : -1;
  }

  /** @param {number} index or -1 for none @param {string} gesture the nudges are part of its undo step */
  offer(index, gesture = "") {
    if (index < 0 && !this.#point) return;
    [this.#point, this.#gesture] = [index < 0 ? null : this.bench.channel.points.ref(index), gesture];
    this.bench.redraw();
  }

  draw() {
    if (this.bar.hidden !== this.index < 0) this.bar.hidden = this.index < 0;
    const text = this.#point ? coordinates(this.#point.at) : "", [place] = this.bar.children;
    if (place.textContent !== text) place.textContent = text;
  }
}
