// A control that has done its job may be gone, or disabled. The keys must not go with it.

/** @param {Element} control */
const editOf = (control) =>
  Object.entries(JSON.parse(control.getAttribute("data-edit") ?? "{}")).sort().join();

/** Goes to another control that sends the same edit, else to the caption's offer, else to the root. @param {HTMLElement} root @param {Element | null} had */
export function keepFocus(root, had) {
  if (!had || (had.isConnected && !had.matches(":disabled"))) return;
  const usable = [...root.querySelectorAll("button:enabled")].filter((button) =>
    button.getClientRects().length
  );
  const twin = usable.find((button) => editOf(had) && editOf(button) === editOf(had));
  const next = twin ?? usable.find((button) => had.matches(".offer") && button.closest(".sentence")) ?? root;
  /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
}
