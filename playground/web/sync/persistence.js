// Keeps the scene in the address bar or, if it is private or too large, on the shelf that the address then names.
/** @import { Edit, Head, Persistence, Saved } from "../types.js" */
/** @import { AddressBar } from "./address.js" */
import { Shelf } from "./shelf.js";

// Safari refuses more than 100 changes of address in 30 seconds.
const ADDRESS_MS = 320;

const PROGRESS = "svm-progress", DRAFT = "svm-draft";

/** A frame on another site may be refused all storage. @param {() => any} use */
function inStorage(use) {
  try {
    return use() ?? "";
  } catch {
    return "";
  }
}

const storedProgress = () => JSON.parse(localStorage.getItem(PROGRESS) ?? "{}");

/** For any host that has an address bar. @implements {Persistence} */
export class BrowserPersistence {
  shelf = new Shelf();
  /** @type {Record<string, string>} */ #queries = {};
  /** Where Back or Forward has led, until its page has a frame. @type {{ query: string, origin: unknown } | null} */
  #returned = null;
  #draft = "";
  #entry = 0;
  #writtenAt = 0;
  #timer = 0;
  #saving = Promise.resolve();

  /** @param {AddressBar} bar */
  constructor(bar) {
    this.bar = bar;
  }

  /** The host calls this when the address has moved to another entry. @param {boolean} byUser with Back or Forward */
  moved(byUser) {
    this.#entry++;
    this.#returned = byUser ? { query: this.bar.read(), origin: history.state?.origin } : null;
  }

  /** @param {string} workspace */
  queryOf(workspace) {
    return this.#queries[workspace] ?? inStorage(() => sessionStorage.getItem(`svm-${workspace}`));
  }

  /** @param {Head} head @param {boolean} isFirst @returns {Promise<Edit[]>} */
  async load({ workspace, wanted_copy, page, origin, step }, isFirst) {
    const wanted = !isFirst
      ? ""
      : wanted_copy === "last"
      ? this.queryOf(workspace)
      : wanted_copy && `kept=${wanted_copy}`;
    const returned = this.bar.shows(page) ? this.#returned : null;
    if (returned) this.#returned = null;
    // The pages share a scene, so edits come along. But other points must not take over an earlier address.
    const reopened = returned && returned.origin !== origin ? returned.query : "";
    const steps = Object.entries({ restore: wanted, open: reopened }).filter(([, query]) => query);
    const edits = await Promise.all(steps.map(async ([op, link]) => {
      const name = new URLSearchParams(link).get("kept");
      return name ? { op, snapshot: await this.shelf.get(name) } : { op, link };
    }));
    const value = inStorage(() => step ? storedProgress() : JSON.parse(localStorage.getItem(DRAFT) ?? "{}"));
    return Object.keys(value).length ? [...edits, { op: step ? "recall" : "recall_draft", value }] : edits;
  }

  /** In turn, so that a slow write never lands on top of a later one. @param {Saved} scene */
  save(scene) {
    const entry = this.#entry;
    return this.#saving = this.#saving.catch(() => {}).then(() => this.#save(scene, entry));
  }

  /** @param {Saved} scene @param {number} entry */
  async #save(scene, entry) {
    const { workspace, page, origin, step, progress, draft, link, kept } = scene,
      query = link ?? `kept=${kept?.name}`;
    if (kept) await this.shelf.put(scene);
    this.#queries[workspace] = query;
    inStorage(() => sessionStorage.setItem(`svm-${workspace}`, query));
    if (draft && JSON.stringify(draft) !== this.#draft) {
      inStorage(() => localStorage.setItem(DRAFT, this.#draft = JSON.stringify(draft)));
    }
    if (step) {
      inStorage(() => localStorage.setItem(PROGRESS, JSON.stringify({ ...storedProgress(), ...progress })));
    }
    // Each step of a lesson has an entry of its own, so that Back goes to the step before.
    const isNewStep = () => Boolean(step && history.state?.step && step !== history.state.step);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (entry !== this.#entry || this.#returned || !this.bar.shows(page)) return;
      if (query === this.bar.read() && origin === history.state?.origin) return;
      this.bar.write(query, { origin, step }, isNewStep());
      this.#writtenAt = performance.now();
    }, step && step !== history.state?.step ? 0 : this.#writtenAt + ADDRESS_MS - performance.now());
  }
}
