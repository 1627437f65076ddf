// Everything that the pointer can do to points, by keyboard alone.
/** @import { Edit, Pair } from "../types.js" */
/** @import { Workbench } from "../workbench.js" */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const TURNS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1 };
/** @type {Record<string, Edit>} */
const SHORTCUTS = {
  "1": { op: "pick", value: 1 },
  "2": { op: "pick", value: -1 },
  "+": { op: "zoom", value: 1 / 1.4 },
  "=": { op: "zoom", value: 1 / 1.4 },
  "-": { op: "zoom", value: 1.4 },
  "0": { op: "fit_view" },
  "p": { op: "present" },
  "?": { op: "dialog", value: "keys" },
};

export class Keyboard {
  #gesture = "";
  /** @type {EventTarget | null} */ #typedIn = null;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const { element } = bench.canvas;
    bench.element.addEventListener("keydown", (event) => {
      if (bench.channel.head && this.#handle(event)) event.preventDefault();
    });
    bench.element.addEventListener("input", ({ target }) => this.#typedIn = target);
    bench.element.addEventListener("change", () => this.#typedIn = null);
    // Only Tab brings the cursor. After a click, the arrows still step through a lesson.
    element.addEventListener("focus", () => element.matches(":focus-visible") && this.#engage());
    element.addEventListener("blur", () => this.#letGo());
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  #handle(event) {
    const { bench } = this, target = /** @type {HTMLElement} */ (event.target), { head } = bench.channel;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isClicker = key.startsWith("Page") && Boolean(head?.step);
    const isTyping = target.matches("textarea, select, input:not([type=range], [type=checkbox])");
    if (key === "Enter" && (event.ctrlKey || event.metaKey || target.matches("input"))) this.#typedIn = null;
    if ((event.ctrlKey || event.metaKey) && !event.altKey) {
      return "zy".includes(key) && !this.#holdsDraft(target) &&
        this.#act({ op: key === "y" || event.shiftKey ? "redo" : "undo" });
    }
    if (bench.element.querySelector("dialog[open]") || (isTyping && !isClicker)) return false;
    if (event.altKey && key in ARROWS) return false;
    if (this.#onCanvas(key, event)) return true;
    if (key === "Escape" && head?.present) return this.#act({ op: "present" });
    if (key in TURNS && head?.step) {
      const scrolls = ARROWS[key]?.[1] && !head.present;
      return (isClicker || !(scrolls || target.matches("[type=range]"))) &&
        this.#act({ op: "turn", value: TURNS[key] });
    }
    // Where a run is watched, a clicker steps through it.
    const stepper = key in TURNS && (key.startsWith("Page") || (head?.present && !target.matches("input"))) &&
      bench.element.querySelector(`[data-turns="${TURNS[key]}"]`);
    if (stepper) return this.#act(JSON.parse(stepper.getAttribute("data-edit") ?? ""));
    return key in SHORTCUTS && this.#act(SHORTCUTS[key]);
  }

  /** Text that is typed but not yet entered is the last edit, and the browser's to undo. @param {any} box */
  #holdsDraft(box) {
    return box === this.#typedIn && box.matches("textarea, [type=text], [type=number]") &&
      box.value !== box.defaultValue;
  }

  /** @param {string} key @param {KeyboardEvent} event */
  #onCanvas(key, event) {
    const { hover, channel, canvas } = this.bench, { points } = channel;
    const onward = "].".includes(key) ? 1 : "[,".includes(key) ? -1 : 0;
    if (onward && points.length) {
      const from = hover.selected < 0 && onward < 0 ? 0 : hover.selected;
      canvas.element.focus();
      return this.#select((from + onward + points.length) % points.length);
    }
    if (event.target !== canvas.element) return false;
    if (!hover.cursor && key in ARROWS && !channel.head?.step) return this.#engage();
    if (!hover.cursor) return key === "Enter" && this.#engage();
    const chosen = hover.selected >= 0 && hover.selected < points.length ? points.ref(hover.selected) : null;
    if (key in ARROWS) return this.#nudge(ARROWS[key], event.shiftKey ? 5 : 1, chosen);
    if (key === "Escape") return chosen ? this.#select(-1) : this.#letGo() && !channel.head?.present;
    if (key === "Enter" || key === " ") {
      if (!chosen && this.bench.tools.tool !== "move") {
        this.#act({
          op: "add",
          points: [hover.cursor],
          label: this.bench.tools.label * (event.shiftKey ? -1 : 1),
        });
      }
      return this.#select(-1);
    }
    if (chosen && key === "f") return this.#act({ op: "flip", ...chosen });
    return chosen !== null && ["Delete", "Backspace"].includes(key) &&
      this.#act({ op: "erase", ...chosen }) && this.#select(-1);
  }

  /** @param {Pair} direction @param {number} steps @param {{ index: number, at: Pair } | null} chosen */
  #nudge(direction, steps, chosen) {
    const { hover, canvas } = this.bench;
    const [x, y] = canvas.stepped(
      chosen?.at ?? hover.cursor ?? [0, 0],
      direction.map((part) => part * steps),
    );
    if (chosen) this.#act({ op: "move", ...chosen, to: [x, y], gesture: this.#gesture });
    return this.#show([x, y]);
  }

  /** @param {number} index */
  #select(index) {
    const { hover, channel } = this.bench;
    this.#gesture = this.bench.newGesture();
    Object.assign(hover, { selected: index, hovered: -1 });
    return this.#show(index < 0 ? hover.cursor : channel.points.at(index));
  }

  #engage() {
    const { canvas, hover, channel } = this.bench;
    return Boolean(channel.head) && this.#show(hover.cursor ?? canvas.place(canvas.middle, true));
  }

  #letGo() {
    this.bench.hover.selected = -1;
    return this.#show(null);
  }

  /** Put the cursor somewhere, and bring it into view. @param {Pair | null} cursor */
  #show(cursor) {
    const { canvas, hover } = this.bench, pixel = cursor && canvas.viewport.toPixel(cursor);
    if (pixel && !canvas.viewport.contains(pixel)) this.bench.send(canvas.moveView(pixel, canvas.middle, 1));
    hover.cursor = cursor;
    this.bench.redraw();
    return true;
  }

  /** @param {Edit} edit */
  #act(edit) {
    this.bench.hover.pointAt(-1);
    this.bench.send(edit);
    return true;
  }
}
