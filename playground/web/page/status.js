// Says when the picture is not the answer yet, or not safe: Python is working or out of reach, or storage failed.
/** @import { Workbench } from "../workbench.js" */

const SLOW_MS = 600, SILENT_MS = 4000;
const OFFLINE =
  "Disconnected from the server. Your points are safe here. Whatever else you do waits until it is back.";
const QUEUED = "The server is busy, so your work is taking turns with other people's.";
// Turns come and go, and the notice must not blink with them.
const QUEUED_MS = 6000;
const UNSAVED =
  "This browser's storage is full or off, so a reload would lose these points. Save a scene file from Share, or delete kept scenes on Your data.";

/** @param {HTMLElement} banner @param {string} text */
function say(banner, text) {
  const words = banner.firstElementChild ?? banner;
  if (words.textContent !== text) [words.textContent, banner.hidden] = [text, !text];
}

export class Status {
  isOffline = false;
  /** The workspaces whose scene a reload would lose. */
  #unsaved = new Set();
  #queuedAt = -Infinity;
  #workingSince = 0;

  /** @param {Workbench} bench @param {string} [silence] */
  constructor(bench, silence) {
    this.silence = silence;
    this.bench = bench;
    this.warning = bench.find(".warning");
    this.waiting = bench.find(".waiting");
    this.cancel = bench.find("[data-cancel]");
    addEventListener("beforeunload", (event) => this.#unsaved.size && event.preventDefault(), {
      signal: bench.signal,
    });
    const timer = setInterval(() => this.draw(), SLOW_MS / 2);
    bench.signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {boolean} offline */
  setOffline(offline) {
    this.isOffline = offline;
    this.bench.element.toggleAttribute("data-offline", offline);
    this.draw();
  }

  /** @param {string} workspace @param {boolean} saved */
  setSaved(workspace, saved) {
    saved ? this.#unsaved.delete(workspace) : this.#unsaved.add(workspace);
    this.draw();
  }

  /** Tells screen readers and scripts that more is to come. @param {boolean} busy */
  setBusy(busy) {
    const { element } = this.bench;
    if (element.ariaBusy !== String(busy)) element.ariaBusy = String(busy);
  }

  /** A bar can stand still for a while, so the seconds show that work goes on. @param {Record<string, number>} progress @param {number} seconds */
  #drawProgress(progress, seconds) {
    for (const bar of this.bench.element.querySelectorAll("progress")) {
      const clock = /** @type {Element} */ (bar.nextElementSibling), text = seconds > 1 ? `${seconds} s` : "";
      bar.value = progress[bar.dataset.job ?? ""] ?? 1;
      if (clock.textContent !== text) clock.textContent = text;
    }
  }

  draw() {
    const { pacing, head, pending: [next] } = this.bench.channel;
    const now = performance.now();
    if (head?.queued || !head?.working) this.#queuedAt = head?.queued ? now : -Infinity;
    if (!head?.working || next) this.#workingSince = now;
    this.#drawProgress(head?.progress ?? {}, Math.floor((now - this.#workingSince) / 1000));
    const isReading = next?.op.endsWith("file");
    if (this.cancel.hidden !== !next?.more) this.cancel.hidden = !next?.more;
    say(this.warning, this.isOffline ? OFFLINE : this.#unsaved.size ? UNSAVED : "");
    if (!this.isOffline && now - this.#queuedAt < QUEUED_MS) say(this.waiting, QUEUED);
    else if (this.isOffline || (pacing.silence < SLOW_MS && !next?.offset)) say(this.waiting, "");
    else if (this.silence && pacing.silence > SILENT_MS) say(this.waiting, this.silence);
    else if (next?.more) say(this.waiting, `Sending the file… ${Math.floor(100 * next.offset / next.size)}%`);
    else say(this.waiting, isReading ? "Reading the file…" : "Fitting…");
  }
}
