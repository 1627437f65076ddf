// Says when the picture is not the answer yet: Python is still working, or cannot be reached.
/** @import { Workbench } from "./main.js" */

const SLOW_MS = 600;
const CONNECTION = "data-test-connection-state";
const OFFLINE =
  "Disconnected from the server. Your points are safe here, and the fit returns when it is back.";

export class Status {
  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.warning = bench.find(".warning");
    this.waiting = bench.find(".waiting");
    setInterval(() => this.draw(), SLOW_MS / 2);
    const app = document.querySelector(".stApp");
    if (!app) return;
    new MutationObserver(() => this.warn(app.getAttribute(CONNECTION) === "CONNECTED" ? "" : OFFLINE))
      .observe(app, { attributeFilter: [CONNECTION] });
  }

  get isOffline() {
    return this.warning.textContent === OFFLINE;
  }

  /** @param {string} text */
  warn(text) {
    Object.assign(this.warning, { textContent: text, hidden: !text });
  }

  /** Tells screen readers and scripts that more is to come. @param {boolean} busy */
  setBusy(busy) {
    const { root } = this.bench;
    if (root.ariaBusy !== String(busy)) root.ariaBusy = String(busy);
  }

  draw() {
    const quiet = this.bench.channel.pacing.silence < SLOW_MS || !this.warning.hidden;
    if (this.waiting.hidden !== quiet) this.waiting.hidden = quiet;
  }
}
