// A workbench hears only the keys pressed inside it. One that has the page to itself gets the others too.

const USES_KEYS = "input, textarea, select, [contenteditable], [role=menu], [role=dialog]";

/** @param {HTMLElement} element @param {AbortSignal} signal */
export function forwardKeys(element, signal) {
  const forward = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (!element.isConnected || element.contains(target) || target.closest?.(USES_KEYS)) return;
    if (!element.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
  };
  addEventListener("keydown", forward, { signal });
  // The app may be in a frame that fills a page of the same origin, and that page has the focus.
  const fillsParent = () => innerWidth * innerHeight > 0.8 * parent.innerWidth * parent.innerHeight;
  if (frameElement) {
    parent.addEventListener("keydown", (event) => fillsParent() && forward(event), { signal });
  }
}
