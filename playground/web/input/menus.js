// Opens and closes the menus in Python's HTML. Which one is open is the browser's own business.
/** @import { Workbench } from "../workbench.js" */
import { floatBeside } from "../page/floating.js";

export class Menus {
  /** The button of the open menu. @type {HTMLElement | null} */ #open = null;

  /** @param {Workbench} bench */
  constructor({ element, canvas, signal }) {
    element.addEventListener("click", (event) => this.#click(/** @type {Element} */ (event.target)), true);
    element.addEventListener("keydown", (event) => this.#key(event), true);
    element.addEventListener(
      "focusin",
      ({ target }) => target === element || this.#holds(target) || this.close(),
    );
    addEventListener("pointerdown", (event) => {
      if (!this.#open || this.#holds(event.target)) return;
      this.close();
      // That press was to put the menu away, not to add a point.
      if (canvas.element.contains(/** @type {Node} */ (event.target))) event.stopPropagation();
    }, { capture: true, signal });
    addEventListener("scroll", () => this.draw(), { capture: true, signal });
    addEventListener("resize", () => this.draw(), { signal });
  }

  close() {
    if (!this.#open) return;
    const button = this.#open, hadFocus = button.parentElement?.matches(":focus-within");
    [button.ariaExpanded, this.#open] = ["false", null];
    if (hadFocus) button.focus({ preventScroll: true });
  }

  draw() {
    if (!this.#open?.isConnected) return this.close();
    const items = /** @type {HTMLElement} */ (this.#open.nextElementSibling), { scrollTop } = items;
    floatBeside(items, this.#open);
    items.scrollTop = scrollTop;
  }

  /** @param {EventTarget | null} target */
  #holds(target) {
    return this.#open?.parentElement?.contains(/** @type {Node} */ (target));
  }

  /** @param {Element} target */
  #click(target) {
    const button = target.closest("button"), wasOpen = button === this.#open;
    if (!button || button.closest("[data-stay]")) return;
    this.close();
    if (wasOpen || !button.ariaHasPopup) return;
    [button.ariaExpanded, this.#open] = ["true", button];
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key], target = /** @type {HTMLElement} */ (event.target);
    if (!this.#open || !(event.key === "Escape" || (by && !target.matches("[type=number], [type=text]")))) {
      return;
    }
    event.stopPropagation();
    event.preventDefault();
    const items = [
      ...this.#open.nextElementSibling?.querySelectorAll(":is(button, [type=checkbox]):enabled") ?? [],
    ];
    const at = Math.max(items.indexOf(target), by === 1 ? -1 : 0);
    by ? /** @type {HTMLElement} */ (items.at((at + by) % items.length)).focus() : this.close();
  }
}
