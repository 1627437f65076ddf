// The class and the tool in hand. They are the browser's own, so Python's toolbar does not say which is chosen.
/** @import { Edit } from "../types.js" */

export class Tools {
  tool = "add";
  label = 1;
  #marked = "";

  /** @param {Edit} edit @returns {boolean} whether the edit was a choice of class or tool */
  take({ op, value }) {
    if (op === "tool") this.tool = this.tool === value ? "add" : value;
    if (op === "pick") [this.label, this.tool] = [value, this.tool === "brush" ? "brush" : "add"];
    return op === "tool" || op === "pick";
  }

  /** @param {HTMLElement} root @param {boolean} toolbarIsNew */
  draw(root, toolbarIsNew) {
    if (!toolbarIsNew && this.#marked === this.tool + this.label) return;
    this.#marked = this.tool + this.label;
    root.dataset.tool = this.tool;
    const placing = this.tool === "add" || this.tool === "brush";
    for (const button of root.querySelectorAll(".toolbar button")) {
      const { op, value } = JSON.parse(button.getAttribute("data-edit") ?? "{}");
      if (op === "tool") button.ariaPressed = String(value === this.tool);
      if (op === "pick") button.ariaPressed = String(placing && value === this.label);
    }
  }
}
