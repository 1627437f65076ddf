// Puts Python's HTML into the page, changing only what differs, so that focus and drags survive.
/** @import { Channel } from "../sync/channel.js" */

/** Controls with an edit on its way, by that edit's number. Python's older value must not replace theirs. */
export const awaited = new WeakMap();
// These are the browser's to set.
const OWN_ATTRIBUTES = ["open", "data-lit", "id", "aria-expanded"];
/** Marks an answer to what the user just did, which must not land off screen. */
const URGENT = "data-bring-into-view";

/** @param {Element} old @param {Element} fresh @param {number} acknowledged */
function morph(old, fresh, acknowledged) {
  const children = [...fresh.childNodes];
  for (const [at, child] of children.entries()) {
    const existing = old.childNodes[at];
    if (!existing) old.append(child);
    else if (identity(existing) !== identity(child)) existing.replaceWith(child);
    else if (existing instanceof Element && child instanceof Element) update(existing, child, acknowledged);
    else if (existing.nodeValue !== child.nodeValue) existing.nodeValue = child.nodeValue;
  }
  while (old.childNodes.length > children.length) old.lastChild?.remove();
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element
    ? node.tagName + ["data-key", "data-figure", "type"].map((name) => node.getAttribute(name))
    : node.nodeType;

/** @param {Element} old @param {Element} fresh @param {number} acknowledged */
function update(old, fresh, acknowledged) {
  const value = fresh.matches("select, input, textarea")
    ? /** @type {HTMLInputElement} */ (fresh).value
    : null;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OWN_ATTRIBUTES.includes(name)) old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-figure")) morph(old, fresh, acknowledged);
  if (value === null || !old.hasAttribute("data-edit") || awaited.get(old) > acknowledged) return;
  const control = /** @type {HTMLInputElement} */ (old);
  if (control.value !== value) control.value = value;
  if (control.type === "checkbox") control.checked = fresh.hasAttribute("checked");
}

export class Slots {
  /** @type {Record<string, string>} */ #shown = {};
  #recheck = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.places = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-slot]")]);
  }

  /** Once all is answered, put back Python's value in any control that the user changed in vain. */
  recheck() {
    this.#recheck = true;
  }

  /** @param {Channel} channel @returns {string[]} the names of the slots that changed */
  draw(channel) {
    if (this.#recheck && channel.isIdle && !channel.live) [this.#shown, this.#recheck] = [{}, false];
    const changed = [];
    for (const place of this.places) {
      const name = place.dataset.slot ?? "", html = channel.part(`slot:${name}`) ?? "";
      if (html === this.#shown[name]) continue;
      this.#shown[name] = html;
      changed.push(name);
      const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
      const urgent = () => place.querySelector(`[${URGENT}]`), before = urgent()?.getAttribute(URGENT);
      morph(place, fresh, channel.head?.acknowledged ?? 0);
      if (urgent()?.getAttribute(URGENT) !== before) urgent()?.scrollIntoView({ block: "nearest" });
      if (place instanceof HTMLDialogElement && place.open !== Boolean(html)) {
        html ? place.showModal() : place.close();
      }
    }
    return changed;
  }
}
