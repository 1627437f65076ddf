// The worker that runs the engine, as the page sees it. It has no imports, so that it can start early.
/** @import { Frame, Message } from "../../../web/types.js" */

const MAX_RESTARTS = 2, FRAMES_TO_FORGET = 50;
const ADVICE = {
  download: "Python did not load. Check the connection, and reload the page.",
  start: "This browser could not start Python. It may be too old, or short of memory. Try an up-to-date one.",
  readers: "Reading files needs one more download, which failed. It is tried again while the file waits.",
  crash: "Python has stopped, perhaps for lack of memory. Reload the page to go on from the last fit.",
};

export class Python {
  /** @type {(frame: Frame) => void} */ onframe = () => {};
  /** @type {Worker} */ #worker;
  #restarts = 0;
  #start;
  #page = "";
  #progress;
  #say;
  /** Until the first frame. @type {((reason: { advice: string }) => void) | null} */ #fail = null;

  /**
   * @param {any} site @param {string} root
   * @param {(done: number, total: number) => void} progress in bytes
   * @param {(trouble: string) => void} say
   */
  constructor(site, root, progress, say) {
    /** @type {Promise<Frame>} */
    this.first = new Promise((onframe, fail) => [this.onframe, this.#fail] = [onframe, fail]);
    this.first.catch(() => {}); // whoever waits for it reports that
    this.#progress = progress;
    this.#say = say;
    this.#start = { site, root };
    this.#page = site.page;
    this.#worker = this.#spawn(location.search.slice(1));
  }

  /** @param {string} page @param {Message & { address: string } | null} message */
  ask(page, message) {
    this.#worker.postMessage({ page: this.#page = page, message });
  }

  /** @param {string} query */
  #spawn(query) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = (event) => this.#hear({ trouble: event.message ? "start" : "download" });
    worker.postMessage({ start: { ...this.#start, query }, page: this.#page, message: null });
    return worker;
  }

  /** @param {{ frame?: string, progress?: [number, number], trouble?: keyof ADVICE, isWhole?: boolean }} news */
  #hear({ frame, progress, trouble, isWhole }) {
    if (frame) this.#take(frame);
    if (progress) this.#progress(...progress);
    // All that is large is in the cache by now, so nothing is fetched twice.
    if (isWhole) navigator.serviceWorker?.register(`${this.#start.root}offline.js`).catch(() => {});
    if (!trouble) return;
    if (this.#fail) this.#fail({ advice: ADVICE[trouble === "crash" ? "start" : trouble] });
    else if (trouble === "crash" && this.#restarts++ < MAX_RESTARTS) {
      // The workbench brings a new session up to date by itself.
      this.#worker.terminate();
      this.#worker = this.#spawn("");
    } else this.#say(ADVICE[trouble]);
  }

  /** @param {string} frame */
  #take(frame) {
    if (this.#fail) this.#fail = null;
    else this.#say("");
    this.#restarts = Math.max(this.#restarts - 1 / FRAMES_TO_FORGET, 0);
    this.onframe(JSON.parse(frame));
  }
}
