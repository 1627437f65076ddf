// Streamlit as a host. One workbench lives as long as the tab, and moves from page to page.
/** @import { Destination, Edit, Frame, Head, Host, Listener, Message } from "../../../web/types.js" */
/** @import { Workbench } from "../../../web/workbench.js" */
import { forwardKeys } from "../../../web/input/page_keys.js";
import { createWorkbench, fetchText } from "../../../web/main.js";
import { BrowserPersistence } from "../../../web/sync/persistence.js";
import { StreamlitAddress } from "./address.js";
import { DirectSocket, readFrame } from "./socket.js";

const CONNECTION = "data-test-connection-state";
// How many moves may be on their way at once. Streamlit breaks off a run for each, so it can take few.
const CAPACITY_DIRECT = 10, CAPACITY_THROUGH_STREAMLIT = 2;

/** @param {Promise<any>} plotly @param {string} socketUrl */
export async function startHost(plotly, socketUrl) {
  const host = new StreamlitHost(socketUrl);
  const textContent = await fetchText(new URL("page.css", import.meta.url));
  const style = Object.assign(document.createElement("style"), { textContent });
  host.adopt(await createWorkbench(host, plotly), style);
  return host;
}

/** @implements {Host} */
class StreamlitHost {
  #address = new StreamlitAddress();
  isEmbedded = this.#address.isEmbedded;
  persist = new BrowserPersistence(this.#address);
  /** @type {Workbench | undefined} */ #workbench;
  /** @type {Listener | undefined} */ #listener;
  /** Of the last frame that Streamlit brought. Only those can bring a new page, or a new session. @type {Head | undefined} */
  #mounted;
  /** @type {(name: string, message: object) => void} */ #setState = () => {};
  #socket;
  /** @type {Edit[]} */ #inherited = [];

  /** @param {string} socketUrl */
  constructor(socketUrl) {
    this.#socket = new DirectSocket(
      socketUrl,
      (frame) => this.#hearDirectly(frame),
      () => this.#listener?.connection("lost"),
    );
  }

  /** @param {Message} message */
  post(message) {
    const whole = { ...message, address: this.#address.app };
    if (message.overdue) this.#socket.doubt();
    if (this.#socket.isUsable) this.#socket.send(whole);
    else this.#setState("message", whole);
  }

  /** @param {Listener} listener */
  listen(listener) {
    this.#listener = listener;
  }

  /** @param {Destination} to */
  navigate(to) {
    this.#address.turnTo(to);
  }

  /** @param {Workbench} workbench @param {HTMLStyleElement} style */
  adopt(workbench, style) {
    const { signal } = this.#workbench = workbench,
      app = /** @type {Element} */ (document.querySelector(".stApp"));
    const states = new MutationObserver(() => {
      const isOnline = app.getAttribute(CONNECTION) === "CONNECTED";
      // A new session ignores messages until its page has run, and Streamlit does not always ask for that.
      if (isOnline) this.#address.runPage();
      this.#listener?.connection(isOnline ? "online" : "offline");
    });
    states.observe(app, { attributeFilter: [CONNECTION] });
    document.head.append(style);
    addEventListener("popstate", ({ isTrusted }) => this.persist.moved(isTrusted), { signal });
    forwardKeys(workbench.element, signal);
    // A server that comes back as a new release starts a new host in the same tab, which takes over.
    dispatchEvent(new CustomEvent("svm-host", { detail: this.#inherited }));
    addEventListener("svm-host", (event) => {
      /** @type {CustomEvent} */ (event).detail.push(...workbench.destroy());
      states.disconnect();
      style.remove();
      this.#socket.close();
    }, { signal });
  }

  /** Streamlit calls this with each frame that it carries, and again when the theme changes. @param {any} component */
  mount({ data, parentElement, setStateValue }) {
    const frame = readFrame(data), { head } = frame, before = this.#mounted;
    const workbench = /** @type {Workbench} */ (this.#workbench),
      moved = workbench.element.parentElement !== parentElement;
    [this.#mounted, this.#setState] = [head, setStateValue];
    this.#address.learnRoot(head);
    this.#socket.renew();
    if (moved) parentElement.replaceChildren(workbench.element);
    if (head.workspace_id === before?.workspace_id && head.serial === before.serial) workbench.redraw();
    else this.#listener?.frame(frame, CAPACITY_THROUGH_STREAMLIT);
    if (this.#inherited.length) workbench.resume(this.#inherited.splice(0));
    // A new component has lost the message that the old one held.
    if (moved && head.page === before?.page) this.#listener?.connection("lost");
  }

  /** @param {Frame} frame */
  #hearDirectly(frame) {
    const { workspace_id, page } = this.#mounted ?? {};
    if (frame.head.workspace_id === workspace_id && frame.head.page === page) {
      this.#listener?.frame(frame, CAPACITY_DIRECT);
    }
  }
}
