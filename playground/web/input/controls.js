// Turns the use of Python's buttons, boxes and sliders into the edits that they carry.
/** @import { Workbench } from "../workbench.js" */
import { awaited } from "../page/slots.js";

const PLAY_MS = 90, HALF_A_FRAME_MS = 8;

/** @param {Event} event @param {string} selector */
const within = (
  event,
  selector,
) => /** @type {HTMLInputElement | null} */ (/** @type {Element} */ (event.target).closest(selector));
/** @param {HTMLElement} element @param {string} name */
const carried = (element, name) => JSON.parse(element.dataset[name] ?? "null");

export class Controls {
  /** The slider under the pointer. @type {HTMLElement | null} */ #held = null;
  #gesture = "";
  #playing = 0;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const { element, signal } = bench;
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("input", (event) => this.#input(event));
    element.addEventListener("change", (event) => this.#change(event));
    element.addEventListener("pointerdown", (event) => this.#hold(event), true);
    element.addEventListener("focusout", (event) => this.#leave(event));
    element.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && within(event, "input") && this.#submit(event),
    );
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => this.#release(), { signal });
    }
    const dialog = bench.find("dialog");
    dialog.addEventListener("cancel", () => bench.send({ op: "dismiss" }));
    dialog.addEventListener("pointerdown", ({ target, offsetX, offsetY }) => {
      const outside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth ||
        offsetY > dialog.offsetHeight;
      if (target === dialog && outside) bench.send({ op: "dismiss" });
    });
  }

  stopPlaying() {
    if (!this.#playing) return;
    cancelAnimationFrame(this.#playing);
    this.#playing = 0;
    this.bench.element.removeAttribute("data-playing");
    this.bench.endDrag();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = within(event, "button, a[data-edit]");
    if (!button || (button.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    // The second half of a double click would land on the row that took this one's place.
    if ("once" in button.dataset && event.detail > 1) return;
    if ("play" in button.dataset) this.#playing ? this.stopPlaying() : this.#play(button);
    else if ("copy" in button.dataset) this.#copy(button);
    else if ("submit" in button.dataset) this.#submit(event);
    else if ("edit" in button.dataset) this.bench.send(carried(button, "edit"));
  }

  /** @param {Event} event */
  #input(event) {
    const input = within(event, ":is(input, textarea)[data-edit]");
    if (input?.type === "range") {
      const value = String(carried(input, "stops")?.[input.valueAsNumber] ?? input.value);
      if (this.#held) this.bench.channel.setLive(true);
      const box = /** @type {HTMLInputElement} */ (input.nextElementSibling);
      box.value = value;
      awaited.set(box, this.#send(input, value, this.#held ? this.#gesture : undefined));
    } else if (input) awaited.set(input, Infinity);
  }

  /** @param {Event} event */
  #change(event) {
    const input = within(event, "[data-edit]");
    if (!input || input.type === "range") return;
    this.#send(input, input.type === "checkbox" ? (input.checked ? "on" : "off") : input.value);
  }

  /** Typing that ended in no change leaves no edit to wait for. @param {Event} event */
  #leave(event) {
    if (awaited.get(event.target ?? {}) === Infinity) awaited.delete(event.target ?? {});
  }

  /** @param {HTMLElement} control @param {string} value @param {string} [gesture] */
  #send(control, value, gesture) {
    const id = this.bench.send({ ...carried(control, "edit"), value, gesture });
    awaited.set(control, id);
    this.bench.slots.recheck();
    return id;
  }

  /** @param {PointerEvent} event */
  #hold(event) {
    if (!within(event, "[data-play]")) this.stopPlaying();
    this.#held = within(event, "[type=range]");
    this.#gesture = this.bench.newGesture();
  }

  #release() {
    if (this.#held) this.bench.endDrag();
    this.#held = null;
  }

  /** @param {HTMLElement} button */
  #play(button) {
    const { bench } = this, list = carried(button, "play"), gesture = bench.newGesture();
    const values = list.length
      ? list
      : Array.from({ length: list.to - list.from + 1 }, (_, at) => list.from + at);
    bench.element.setAttribute("data-playing", "");
    bench.channel.setLive(true);
    const pace = carried(button, "pace") ?? PLAY_MS;
    let due = 0;
    // In step with the frames, as a timer would put two values in some and none in others.
    const tick = (/** @type {number} */ now) => {
      this.#playing = requestAnimationFrame(tick);
      if (now < due || bench.channel.hasUnsent) return;
      if (!values.length) return this.stopPlaying();
      due = now + pace - HALF_A_FRAME_MS;
      bench.send({ ...carried(button, "edit"), value: String(values.shift()), gesture });
    };
    this.#playing = requestAnimationFrame(tick);
  }

  /** @param {Event} event */
  #submit(event) {
    const form = within(event, "[data-form]");
    if (!form) return;
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
    const empty = fields.find((field) => !field.value.trim());
    if (empty) return empty.focus();
    this.bench.send({
      ...carried(form, "form"),
      ...Object.fromEntries(fields.map(({ name, value }) => [name, value])),
    });
    // What Python will refuse stays in place, to be corrected.
    if (
      fields.every(({ value }) =>
        value.split("/").every((part) => Number.isFinite(Number(part.replace("−", "-"))))
      )
    ) {
      for (const field of fields) if (field.type === "text") field.value = "";
    }
    fields[0].focus();
  }

  /** @param {HTMLElement} button */
  async #copy(button) {
    // What was typed just before is still on its way into the link.
    const { bench } = this;
    while (!bench.showsEveryEdit && !bench.status.isOffline && !bench.signal.aborted) {
      await new Promise(requestAnimationFrame);
    }
    const link = /** @type {HTMLTextAreaElement} */ (button.parentElement?.previousElementSibling);
    link.select();
    // The clipboard API is missing over plain http, as in a hall, and may be refused in a frame.
    const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false) ||
      document.execCommand("copy");
    button.textContent = copied ? "Copied" : "Selected: press Ctrl+C";
  }
}
