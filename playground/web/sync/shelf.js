// Scenes kept in this browser, each under a name made from its content. Only the user removes one.
// docs/formats.md gives the layout of the records.
/** @import { Kept, Saved } from "../types.js" */
import { difference, rebuilt } from "./difference.js";
import { Points } from "./points.js";

const ABOUT = "about:", MAX_BASES = 4;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** A full disk shows only when the transaction ends. @template T @param {(store: IDBObjectStore) => Promise<T>} work */
async function transact(work) {
  const opening = indexedDB.open("svm-playground");
  opening.onupgradeneeded = () => opening.result.createObjectStore("scenes");
  const database = await result(opening), transaction = database.transaction("scenes", "readwrite");
  database.close();
  const ended = new Promise((oncomplete, fail) =>
    Object.assign(transaction, { oncomplete, onabort: () => fail(transaction.error) })
  );
  return (await Promise.all([work(transaction.objectStore("scenes")), ended]))[0];
}

/** For a copy from before there were summaries, whose name starts with its time. @param {string} name @param {any} copy */
const summaryOf = (name, { settings, label }) => ({
  title: `${settings.x ?? "x₁"} and ${settings.y ?? "x₂"}`,
  count: atob(label).length,
  time: parseInt(name.slice(0, -4), 36),
  latest: name,
  names: [name],
  isEdited: false,
});

export class Shelf {
  /** Whole copies that this page has met, which later versions can refer to. @type {Map<string, Points>} */
  #bases = new Map();

  /** @param {Saved} scene */
  put({ kept, settings, points, encoded }) {
    const { name, title } = /** @type {NonNullable<Saved["kept"]>} */ (kept);
    return transact(async (store) => {
      let record = await result(store.getKey(name)) &&
        (this.#bases.has(name) ? {} : await result(store.get(name)));
      if (!record) {
        record = { ...settings, ...(await this.#asVersion(store, points) ?? encoded()) };
        store.put(record, name);
      }
      const base = record.base ?? name;
      if (base === name) this.#remember(name, points);
      const about = await result(store.get(ABOUT + base)) ?? { title, names: [base] };
      if (about.latest === name) return;
      const isEdited = base !== name && !this.#bases.get(base)?.equals(points, -1);
      const names = [...new Set([...about.names, name])];
      store.put(
        { ...about, names, isEdited, latest: name, count: points.length, time: Date.now() },
        ABOUT + base,
      );
    });
  }

  /** The scene as Python restores it, or null. @param {string} name */
  get(name) {
    return transact(async (store) => {
      const record = await result(store.get(name));
      const whole = record?.base ? await result(store.get(record.base)) : record;
      if (!whole) return null;
      const base = Points.decoded(whole);
      this.#remember(record.base ?? name, base);
      return record.base
        ? { ...record, ...rebuilt(base, record.runs, Points.decoded(record)).encoded() }
        : record;
    }).catch(() => null);
  }

  /** One entry for a scene and all its later versions, the newest first. @returns {Promise<Kept[]>} */
  list() {
    return transact(async (store) => {
      const keys = /** @type {string[]} */ (await result(store.getAllKeys())), found = [];
      for (const key of keys.filter((key) => key.startsWith(ABOUT))) found.push(await result(store.get(key)));
      const known = new Set(found.flatMap(({ names }) => names));
      for (const key of keys.filter((key) => !key.startsWith(ABOUT) && !known.has(key))) {
        found.push(summaryOf(key, await result(store.get(key))));
      }
      return found.filter(({ count, names }) => count || names.length > 1).sort((a, b) => b.time - a.time);
    }).catch(() => []);
  }

  /** @param {Kept} entry @returns {Promise<() => Promise<unknown>>} a way to put it all back */
  remove({ names: [base] }) {
    return transact(async (store) => {
      const keys = [ABOUT + base, ...(await result(store.get(ABOUT + base)))?.names ?? [base]];
      const records = await Promise.all(keys.map((key) => result(store.get(key))));
      for (const key of keys) store.delete(key);
      return () =>
        transact((again) =>
          Promise.all(keys.map((key, at) => records[at] && result(again.put(records[at], key))))
        );
    });
  }

  /** @param {IDBObjectStore} store @param {Points} points */
  async #asVersion(store, points) {
    for (const [base, whole] of [...this.#bases].reverse()) {
      const found = difference(whole, points);
      if (found && await result(store.getKey(base))) {
        return { base, runs: found.runs, ...found.own.encoded() };
      }
    }
  }

  /** @param {string} name @param {Points} points */
  #remember(name, points) {
    this.#bases.delete(name);
    this.#bases = new Map([...this.#bases.set(name, points)].slice(-MAX_BASES));
  }
}
