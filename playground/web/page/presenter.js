// Presenter mode is a setting of the scene. This keeps the page and the browser's full screen in step with it.
/** @import { Workbench } from "../workbench.js" */

export class Presenter {
  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement && this.#isWanted) bench.send({ op: "present" });
    }, { signal: bench.signal });
    bench.element.addEventListener("toggle", () => this.shrinkToFit(), true);
  }

  get #isWanted() {
    const { pending, head } = this.bench.channel, asked = pending.findLast((edit) => edit.name === "present");
    return asked ? asked.value === "on" : head?.present;
  }

  /** The edit that switches the mode. */
  toggle() {
    if (!this.bench.channel.head?.can_present) return null;
    const on = !this.#isWanted;
    // The button that had the focus is about to be hidden, and a clicker's keys must not go with it.
    if (!this.bench.canvas.element.matches(":focus")) this.bench.element.focus({ preventScroll: true });
    // Full screen is a bonus: a frame may not allow it, and the mode fills the window anyway.
    if (on) (this.bench.box ?? document.documentElement).requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    return { op: "set", name: "present", value: on ? "on" : "off" };
  }

  /** A hall cannot scroll, so the text beside the canvas shrinks until all of it shows. */
  shrinkToFit() {
    const side = this.bench.find(".side"),
      isOn = this.bench.channel.head?.present && innerWidth > 800 && innerHeight > 500;
    side.style.removeProperty("--shrink");
    if (side.querySelector(".solution")) return; // It fits at no size, so it stays large and is scrolled.
    for (let share = 0.95; isOn && share > 0.55 && side.scrollHeight > side.clientHeight + 1; share -= 0.05) {
      side.style.setProperty("--shrink", share.toFixed(2));
    }
  }

  draw() {
    const { element, canvas, channel: { head } } = this.bench, on = Boolean(head?.present);
    if (element.hasAttribute("data-present") === on) return;
    element.toggleAttribute("data-present", on);
    canvas.measure();
  }
}
