// A static site as a host. The workbench has the page to itself, and Python is in a worker.
/** @import { Destination, Edit, Frame, Host, Listener, Message } from "../../../web/types.js" */
/** @import { Python } from "./python.js" */
import { forwardKeys } from "../../../web/input/page_keys.js";
import { createWorkbench } from "../../../web/main.js";
import { AddressBar } from "../../../web/sync/address.js";
import { BrowserPersistence } from "../../../web/sync/persistence.js";

// The worker answers only the newest, so more on their way cost nothing.
const CAPACITY = 4;

/**
 * Puts the workbench in place of the opening screen, whose `early` edits it takes over.
 * @param {any} site @param {string} root @param {Python} python @param {any} Plotly
 * @param {HTMLElement} main @param {Edit[]} early
 */
export async function startHost(site, root, python, Plotly, main, early) {
  const host = new SiteHost(site, root, python);
  const [workbench, first] = await Promise.all([createWorkbench(host, Plotly), python.first]);
  main.replaceChildren(workbench.element);
  forwardKeys(workbench.element, workbench.signal);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => workbench.redraw());
  python.onframe = (frame) => host.hear(frame);
  host.hear(first);
  workbench.resume(early);
}

/** @implements {Host} */
class SiteHost {
  #address = new AddressBar();
  isEmbedded = this.#address.isEmbedded;
  persist = new BrowserPersistence(this.#address);
  /** @type {Listener | undefined} */ #listener;
  #page;

  /** @param {any} site @param {string} root @param {Python} python */
  constructor({ page, pages }, root, python) {
    /** @type {Record<string, { path: string, title: string }>} */
    this.pages = pages;
    this.python = python;
    this.#page = page;
    const names = Object.keys(pages), home = names.find((name) => !pages[name].path) ?? "";
    this.#address.anchor(new URL(root).pathname, home);
    history.replaceState(history.state, "", root + pages[page].path + location.search);
    addEventListener("popstate", () => {
      this.persist.moved(true);
      this.#turnTo(names.find((name) => this.#address.shows(name)) ?? home);
    });
  }

  /** @param {Message} message */
  post(message) {
    if (message.page === this.#page) this.python.ask(this.#page, { ...message, address: this.#address.app });
  }

  /** @param {Listener} listener */
  listen(listener) {
    this.#listener = listener;
  }

  /** @param {Destination} to */
  navigate(to) {
    this.#address.turnTo(to);
    this.persist.moved(false);
    this.#turnTo(to.page);
  }

  /** @param {Frame} frame */
  hear(frame) {
    if (frame.head.page === this.#page) this.#listener?.frame(frame, CAPACITY);
  }

  /** @param {string} page */
  #turnTo(page) {
    document.title = this.pages[page].title;
    this.python.ask(this.#page = page, null);
  }
}
