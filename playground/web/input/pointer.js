// Turns mouse, pen and touch gestures on the canvas into edits.
/** @import { Pair } from "../types.js" */
/** @import { Workbench } from "../workbench.js" */
/** @typedef {{ move?: (pixel: Pair) => void, tap?: () => void, end?: () => void }} Gesture */

const BRUSH_RADIUS = 16, BRUSH_SPACING = 7;

const apart = (/** @type {Pair} */ a, /** @type {Pair} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (
  /** @type {Pair} */ a,
  /** @type {Pair} */ b,
) => /** @type {Pair} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
const gaussian = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());

export class Pointer {
  /** @type {Map<number, Pair>} */ #down = new Map();
  /** @type {Gesture} */ #gesture = {};
  /** @type {Pair} */ #start = [0, 0];
  #moved = false;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const { canvas: { element }, signal } = bench;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    // On the window, so that a drag outlives the element being put into a new page.
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#release(event, true), { signal });
    addEventListener("pointercancel", (event) => this.#release(event, false), { signal });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { canvas, channel } = this.bench, pixel = canvas.pixelOf(event);
    if (!channel.head || !canvas.viewport.contains(pixel)) return;
    if (event.isPrimary) this.#down.clear();
    this.#down.set(event.pointerId, pixel);
    Object.assign(this.bench.hover, { selected: -1, cursor: null });
    [this.#start, this.#moved] = [pixel, this.#down.size > 1];
    this.#gesture = this.#down.size > 1 ? this.#pinch() : this.#begin(event, pixel);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { canvas, channel, hover } = this.bench;
    if (!this.#down.has(event.pointerId)) {
      if (channel.head && canvas.element.contains(/** @type {Node} */ (event.target))) {
        canvas.element.toggleAttribute(
          "data-grab",
          hover.hovered >= 0 || Boolean(this.#handleAt(canvas.pixelOf(event), 14)),
        );
      }
      return;
    }
    const pixel = canvas.pixelOf(event);
    this.#down.set(event.pointerId, pixel);
    this.#moved ||= apart(pixel, this.#start) > (event.pointerType === "touch" ? 8 : 3);
    if (!this.#moved) return;
    channel.live || channel.setLive(true);
    this.#gesture.move?.(pixel);
  }

  /** @param {PointerEvent} event @param {boolean} finished */
  #release(event, finished) {
    if (!this.#down.delete(event.pointerId)) return;
    if (finished && !this.#moved) this.#gesture.tap?.();
    if (finished && event.pointerType === "touch") this.#gesture.end?.();
    // A finger cannot move away to clear the numbers, and they would hide what the drag did.
    if (this.#moved && event.pointerType === "touch") this.bench.hover.pointAt(-1);
    this.#gesture = {};
    this.bench.endDrag();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { canvas, channel, box } = this.bench, pixel = canvas.pixelOf(event);
    // On a page that it shares, the wheel is the page's until the user turns to the canvas.
    if (!channel.head || (box && !event.ctrlKey && !canvas.element.matches(":focus"))) return;
    event.preventDefault();
    const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.0015);
    this.bench.send(canvas.moveView(pixel, pixel, Math.exp(Math.min(Math.max(turn, -0.5), 0.5))));
  }

  /** @param {PointerEvent} event @param {Pair} pixel @returns {Gesture} */
  #begin(event, pixel) {
    const { canvas, channel, tools: { tool, label: chosen } } = this.bench,
      touch = event.pointerType === "touch";
    const gesture = this.bench.newGesture(), reach = touch ? 14 : 3;
    const label = event.shiftKey ? -chosen : chosen;
    // On macOS, Ctrl with the left button stands for the right one.
    if (tool === "pan" || event.button !== 0 || event.ctrlKey) return this.#pan(pixel);
    if (tool === "test") {
      const { viewport } = canvas, within = viewport.unit.map((unit) => unit * (reach + 4));
      const edit = {
        op: "test_point",
        to: canvas.place(pixel),
        label,
        pointer: viewport.toPlane(pixel),
        reach: within,
      };
      return { ...this.#pan(pixel), tap: () => this.bench.send(edit) };
    }
    if (tool !== "add" && tool !== "move") {
      const stroke = tool === "brush" ? this.#brush(label, gesture) : this.#sweep(tool, reach + 3, gesture);
      // A finger may be the first of a pinch, so it acts only once it moves or lifts.
      if (!touch) stroke(pixel);
      return { move: stroke, tap: touch ? () => stroke(pixel) : undefined };
    }
    const handle = this.#handleAt(pixel, touch ? 24 : 14);
    if (handle) {
      const snap = handle === "probe" ? undefined : false;
      return {
        move: (to) => this.bench.send({ op: "handle", name: handle, to: canvas.place(to, snap), gesture }),
      };
    }
    const index = event.shiftKey ? -1 : canvas.pointAt(pixel, reach);
    if (index >= 0) return this.#drag(index, gesture);
    if (tool === "move") return {};
    const add = () => this.bench.send({ op: "add", points: [canvas.place(pixel)], label, gesture });
    if (touch) {
      return {
        ...this.#pan(pixel),
        tap: () => (add(), this.bench.nudge.offer(channel.points.length - 1, gesture)),
      };
    }
    add();
    return this.#drag(channel.points.length - 1, gesture);
  }

  /** @param {number} index @param {string} gesture @returns {Gesture} */
  #drag(index, gesture) {
    const { canvas, channel, hover } = this.bench;
    let at = channel.points.at(index);
    return {
      move: (pixel) => {
        const to = canvas.place(pixel);
        hover.pointAt(index);
        if (to[0] !== at[0] || to[1] !== at[1]) this.bench.send({ op: "move", index, at, to, gesture });
        at = to;
      },
      end: () => this.bench.nudge.offer(index, gesture),
    };
  }

  /** @param {Pair} from @returns {Gesture} */
  #pan(from) {
    const { canvas } = this.bench, start = canvas.viewport;
    return { move: (to) => this.bench.send(canvas.moveView(from, to, 1, start)) };
  }

  /** @returns {Gesture} */
  #pinch() {
    const { canvas } = this.bench, start = canvas.viewport, [first, second] = this.#down.values();
    return {
      move: () => {
        const [one, other] = this.#down.values();
        const factor = Math.max(apart(first, second), 10) / Math.max(apart(one, other), 10);
        this.bench.send(canvas.moveView(middle(first, second), middle(one, other), factor, start));
      },
    };
  }

  /** @param {number} label @param {string} gesture */
  #brush(label, gesture) {
    /** @type {Pair | null} */
    let last = null;
    return (/** @type {Pair} */ pixel) => {
      const from = last ?? pixel, amount = last ? Math.floor(apart(pixel, last) / BRUSH_SPACING) : 5;
      if (!amount) return;
      last = pixel;
      const points = Array.from({ length: amount }, (_, step) => {
        const [across, down] = from.map((part, axis) =>
          part + (pixel[axis] - part) * (step + 1) / amount + BRUSH_RADIUS * gaussian()
        );
        return this.bench.canvas.place([across, down]);
      });
      this.bench.send({ op: "add", points, label, gesture });
    };
  }

  /** Erases, flips, weighs or picks each point that the stroke passes over. @param {string} op @param {number} reach @param {string} gesture */
  #sweep(op, reach, gesture) {
    const { canvas, channel } = this.bench, flipped = new Set();
    /** @type {Pair | null} */
    let last = null;
    return (/** @type {Pair} */ pixel) => {
      const from = last ?? pixel, steps = Math.max(Math.ceil(apart(from, pixel) / 8), 1);
      last = pixel;
      for (let step = 1; step <= steps; step++) {
        const [across, down] = from.map((part, axis) => part + (pixel[axis] - part) * step / steps);
        const index = canvas.pointAt([across, down], reach);
        if (index < 0 || flipped.has(index)) continue;
        if (op !== "erase") flipped.add(index);
        this.bench.send({ op, ...channel.points.ref(index), gesture });
      }
    };
  }

  /** @param {Pair} pixel @param {number} radius */
  #handleAt(pixel, radius) {
    const handles = Object.entries(this.bench.channel.head?.handles ?? {});
    const [x, y] = [0, 1].map((axis) => handles.map(([, at]) => at[axis]));
    return handles[this.bench.canvas.viewport.nearest(x, y, pixel, radius)]?.[0];
  }
}
