// Sends a chosen file, or pasted rows, to Python as edits, so that they keep their place among all others.
/** @import { Workbench } from "../workbench.js" */
import { PIECE_LENGTH } from "../sync/channel.js";

/** @param {Blob} blob @returns {Promise<string>} */
const asBase64 = (blob) =>
  new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => fail(reader.error);
    reader.readAsDataURL(blob);
  });

export class Files {
  #loading = 0;
  /** Files go in the order in which they were chosen, however long each takes to load. */
  #queue = Promise.resolve();

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const panel = bench.find("[data-slot=importer]");
    const sendPasted = () => {
      const box = /** @type {HTMLTextAreaElement} */ (panel.querySelector("textarea"));
      box.value.trim() ? this.#send(new File([box.value], "")) : box.focus();
    };
    bench.find("[data-cancel]").addEventListener("click", () => (bench.channel.cancelFile(), bench.redraw()));
    panel.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement && target.files?.length)) return;
      this.#send(target.files[0]);
      target.value = ""; // so that the same file can be chosen again
    });
    panel.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.matches("[data-read]")) sendPasted();
    });
    panel.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
      if (key === "Enter" && (ctrlKey || metaKey) && target instanceof HTMLTextAreaElement) sendPasted();
    });
  }

  get isLoading() {
    return this.#loading > 0;
  }

  /** @param {File} file */
  #send(file) {
    const { bench } = this, { channel } = bench, { name, size } = file;
    // Python refuses a file that is too large by its size alone.
    const fits = size <= Number(bench.find("[type=file]").dataset.maxBytes);
    this.#loading++;
    bench.redraw();
    this.#queue = this.#queue.then(async () => {
      const text = fits ? await asBase64(file).catch(() => "") : "";
      for (let at = 0; at < text.length; at += PIECE_LENGTH) {
        const data = text.slice(at, at + PIECE_LENGTH);
        channel.send({ op: "file", name, size, offset: at / 4 * 3, data, more: true });
      }
      // The last piece is empty, as it goes again and again while a busy server has no turn for it.
      channel.send({ op: "file", name, size, offset: size, data: "", more: false });
      this.#loading--;
      bench.redraw();
    });
  }
}
