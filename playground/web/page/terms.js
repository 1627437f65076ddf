// Shows what a word or symbol means, on a hover or a tap. The list under ? has them all for the keyboard.
/** @import { Workbench } from "../workbench.js" */
import { floatBeside } from "./floating.js";

/** @param {Workbench} bench */
export function explainTerms(bench) {
  const { element, signal } = bench, box = bench.find(".meaning");
  const show = (/** @type {EventTarget | null} */ target) => {
    const term = target instanceof Element && element.contains(target) && target.closest("[data-meaning]");
    if (box.hidden !== !term) box.hidden = !term;
    if (!term) return;
    box.textContent = term.getAttribute("data-meaning");
    floatBeside(box, term);
  };
  element.addEventListener(
    "pointerover",
    (event) => event.pointerType === "touch" || show(event.buttons ? null : event.target),
  );
  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || show(null));
  element.addEventListener("click", ({ target }) => show(target));
  for (const type of ["pointerdown", "scroll", "keydown"]) {
    addEventListener(type, () => show(null), { capture: true, signal });
  }
}
