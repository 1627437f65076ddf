// Lists the scenes that this browser keeps, to open or delete. Only the browser knows them.
/** @import { Kept } from "../types.js" */
/** @import { Shelf } from "../sync/shelf.js" */
/** @import { Workbench } from "../workbench.js" */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {string} tag @param {string} className @param {...(string | Node)} children */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export class KeptList {
  /** Deleted while this page has been open, with the way back. @type {Map<Kept, () => Promise<unknown>>} */
  #deleted = new Map();
  #shown = "";

  /** @param {Workbench} bench @param {Shelf | undefined} shelf */
  constructor(bench, shelf) {
    this.bench = bench;
    this.shelf = shelf;
    this.section = bench.find(".kept");
    // Another tab may have kept one meanwhile.
    addEventListener("focus", () => this.draw(), { signal: bench.signal });
    // What is open here is kept again if another tab deletes it.
    this.deletions = Object.assign(new BroadcastChannel("svm-deletions"), { onmessage: () => bench.save() });
    bench.signal.addEventListener("abort", () => this.deletions.close());
  }

  async draw() {
    const { channel } = this.bench, kept = channel.head?.imports_files && await this.shelf?.list() || [];
    if (!channel.head?.imports_files) this.#deleted.clear();
    const entries = [...kept, ...this.#deleted.keys()].sort((a, b) => b.time - a.time);
    const current = channel.part("kept")?.name,
      shown = JSON.stringify([entries, current, this.#deleted.size]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.section.hidden = !entries.length;
    const hadFocus = this.section.matches(":focus-within");
    this.bench.find(".kept ul").replaceChildren(...entries.map((entry) => this.#row(entry, current)));
    if (hadFocus) this.section.focus({ preventScroll: true });
  }

  /** @param {Kept} entry @param {Shelf} shelf */
  async #delete(entry, shelf) {
    this.#deleted.set(entry, await shelf.remove(entry));
    this.deletions.postMessage(null);
  }

  /** @param {Kept} entry @param {string} current */
  #row(entry, current) {
    const shelf = /** @type {Shelf} */ (this.shelf), putBack = this.#deleted.get(entry);
    const open = (/** @type {string} */ name) => async () =>
      this.bench.send({ op: "open", snapshot: await shelf.get(name) });
    const isOpen = entry.latest === current, isInUse = entry.names.includes(current);
    /** @type {[string, (() => Promise<unknown>) | false][]} */
    const actions = putBack ? [["Bring back", () => putBack().then(() => this.#deleted.delete(entry))]] : [
      ["Open", !isOpen && open(entry.latest)],
      ["Open unedited", Boolean(entry.isEdited) && open(entry.names[0])],
      ["Delete", !isInUse && (() => this.#delete(entry, shelf))],
    ];
    const buttons = actions.flatMap(([textContent, act]) =>
      act
        ? Object.assign(document.createElement("button"), {
          textContent,
          // The second half of a double click would land on the button that took this one's place.
          onclick: (/** @type {MouseEvent} */ { detail }) => detail > 1 || act().then(() => this.draw()),
        })
        : []
    );
    const state = putBack ? "deleted" : isOpen ? "on the canvas" : WHEN.format(entry.time);
    const about = `${entry.count.toLocaleString("en")} point${entry.count === 1 ? "" : "s"}, ${state}`;
    return make(
      "li",
      "row",
      make("span", "", make("b", "", entry.title), make("small", "faint", about)),
      ...buttons,
    );
  }
}
