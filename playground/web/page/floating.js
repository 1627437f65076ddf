// Puts a menu or an explanation beside what it belongs to, and inside the window.

const EDGE = 6;

/** @param {HTMLElement} box it is `position: fixed`, and showing @param {Element} anchor */
export function floatBeside(box, anchor) {
  box.style.cssText = "left:0;top:0";
  const { left, top, bottom } = anchor.getBoundingClientRect(), own = box.getBoundingClientRect();
  const below = innerHeight - bottom - 2 * EDGE, above = top - 2 * EDGE;
  const goesBelow = own.height <= below || below >= above,
    height = Math.min(own.height, goesBelow ? below : above);
  // Measured from where it now is, as an ancestor may have become the origin of fixed boxes.
  const x = Math.max(Math.min(left, innerWidth - own.width - EDGE), EDGE) - own.left;
  const y = (goesBelow ? bottom + EDGE : top - EDGE - height) - own.top;
  box.style.cssText = `left:${x}px;top:${y}px;max-height:${Math.ceil(height)}px`;
}
