// The class and the tool in hand. They are the browser's own, so Python's toolbar does not say which is chosen.
/** @import { Edit, Head } from "../types.js" */

const PLACING = ["add", "brush", "test"];

export class Tools {
  tool = "add";
  label = 1;
  #usual = "add";
  #start = "";
  #marked = "";

  /** Each step of a lesson starts with its own tool, and so does a page after it. @param {Head} head */
  follow({ step, origin, tool }) {
    const start = step && step + origin;
    if (start === this.#start) return;
    [this.#start, this.#usual, this.tool, this.label] = [start, tool, tool, 1];
  }

  /** @param {Edit} edit @returns {boolean} whether the edit was a choice of class or tool */
  take({ op, value }) {
    if (op === "tool") this.tool = this.tool === value ? this.#usual : value;
    if (op === "pick") [this.label, this.tool] = [value, PLACING.includes(this.tool) ? this.tool : "add"];
    return op === "tool" || op === "pick";
  }

  /** @param {HTMLElement} root @param {boolean} buttonsAreNew */
  draw(root, buttonsAreNew) {
    if (!buttonsAreNew && this.#marked === this.tool + this.label) return;
    this.#marked = this.tool + this.label;
    root.dataset.tool = this.tool;
    const placing = PLACING.includes(this.tool);
    for (const button of root.querySelectorAll(".toolbar button, .tool [data-key=tool]")) {
      const { op, value } = JSON.parse(button.getAttribute("data-edit") ?? "{}");
      if (op === "tool") button.ariaPressed = String(value === this.tool);
      if (op === "pick") button.ariaPressed = String(placing && value === this.label);
    }
    // The menu's button names the tool that was taken from it.
    const face = root.querySelector("[data-in-hand]"),
      held = root.querySelector(".toolbar .items [aria-pressed=true]");
    if (face) face.textContent = held?.ariaLabel ?? "Tools";
    face?.parentElement?.toggleAttribute("data-holding", Boolean(held));
  }
}
