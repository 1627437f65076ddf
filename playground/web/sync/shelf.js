// Scenes kept in this browser, each under a name made from its content. Only the user removes one.
// docs/formats.md gives the layout of the records.
/** @import { Kept, Saved } from "../types.js" */
import { difference, rebuilt } from "./difference.js";
import { Points } from "./points.js";

const ABOUT = "about:", MAX_CONTINUED = 4;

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

/** For a copy from before there were entries, whose name starts with its time. @param {string} name @param {any} copy */
const entryFor = (name, { settings, label }) => ({
  key: ABOUT + name,
  title: `${settings.x ?? "x₁"} and ${settings.y ?? "x₂"}`,
  count: atob(label).length,
  time: parseInt(name.slice(0, -4), 36),
  latest: name,
  names: [name],
});

/** @param {IDBObjectStore} store @returns {Promise<Kept[]>} */
async function entries(store) {
  const keys = /** @type {string[]} */ (await result(store.getAllKeys())), found = [];
  for (const key of keys) if (key.startsWith(ABOUT)) found.push({ ...await result(store.get(key)), key });
  const known = new Set(found.flatMap(({ key, names }) => [key, ...names]));
  for (const key of keys) if (!known.has(key)) found.push(entryFor(key, await result(store.get(key))));
  return found;
}

/** The records that this one is rebuilt from, the whole one first. @param {IDBObjectStore} store @param {string} name @returns {Promise<[string, any][]>} */
async function sources(store, name) {
  const record = await result(store.get(name));
  return [...record.base ? await sources(store, record.base) : [], [name, record]];
}

export class Shelf {
  /** By origin: the entry that a scene's versions go to, and the whole copy that they are told as differences from.
   * @type {Map<string, { key: string, base: string, whole: Points }>} */
  #continued = new Map();
  /** @type {{ name: string, points: Points } | undefined} */ #opened;

  /** @param {Saved} scene */
  put({ origin, kept, settings, points, encoded }) {
    const { name, title, digest } = /** @type {NonNullable<Saved["kept"]>} */ (kept);
    return transact(async (store) => {
      let from = this.#continued.get(origin), entry = from && await result(store.get(from.key));
      if (entry?.latest === name) return;
      if (!entry) {
        const all = await entries(store),
          opened = this.#opened?.points.equals(points, -1) && this.#opened.name;
        [from, entry] = [undefined, all.find(({ latest }) => latest === name || latest === opened)];
        // An earlier version gets an entry of its own once it is changed, so that it never hides the latest.
        if (!entry && all.some(({ names }) => names.includes(name))) return;
        entry ??= { key: ABOUT + Math.random(), title, names: [], digest: points.length > 1 ? digest : "" };
      }
      const { key } = entry, needed = [name];
      if (await result(store.getKey(name))) {
        const records = await sources(store, name), [[base, whole]] = records;
        needed.push(...records.map(([source]) => source));
        from = { key, base, whole: Points.decoded(whole) };
      } else {
        // The base may never have been written, if storage was full.
        const found = from && await result(store.getKey(from.base)) ? difference(from.whole, points) : null;
        const own = found ? { base: from?.base, runs: found.runs, ...found.own.encoded() } : encoded();
        store.put({ ...settings, ...own }, name);
        if (!found) from = { key, base: name, whole: points };
      }
      // An empty canvas is where many drawings start.
      if (from && points.length) this.#remember(origin, from);
      const isEdited = entry.digest ? digest !== entry.digest : entry.isEdited;
      const names = [...new Set([...entry.names, ...needed])];
      store.put({ ...entry, names, isEdited, latest: name, count: points.length, time: Date.now() }, key);
    });
  }

  /** The scene as Python restores it, or null. @param {string} name */
  get(name) {
    return transact(async (store) => {
      const [whole, ...later] = (await sources(store, name)).map(([, record]) => record);
      const points = later.reduce(
        (base, record) => rebuilt(base, record.runs, Points.decoded(record)),
        Points.decoded(whole),
      );
      this.#opened = { name, points };
      return later.length ? { ...later.at(-1), ...points.encoded() } : whole;
    }).catch(() => null);
  }

  /** One entry for a scene and all its later versions, the newest first. @returns {Promise<Kept[]>} */
  async list() {
    const all = await transact(entries).catch(() => []);
    return all.filter(({ count, names }) => count || names.length > 1).sort((a, b) => b.time - a.time);
  }

  /** What another entry also needs stays. @param {Kept} entry @returns {Promise<() => Promise<unknown>>} a way to put it all back */
  remove({ key }) {
    return transact(async (store) => {
      const all = await entries(store),
        entry = all.find((other) => other.key === key),
        names = entry?.names ?? [];
      const spared = new Set(all.flatMap((other) => other === entry ? [] : other.names));
      const records = await Promise.all(names.map((name) => result(store.get(name))));
      for (const name of [key, ...names]) if (!spared.has(name)) store.delete(name);
      return () =>
        transact(async (again) => {
          const needed = new Set(names);
          for (const [at, name] of names.entries()) {
            // One that has been kept anew meanwhile has other sources.
            if (!await result(again.getKey(name))) again.put(records[at], name);
            else for (const [source] of await sources(again, name)) needed.add(source);
          }
          if (entry) again.put({ ...entry, names: [...needed] }, key);
        });
    });
  }

  /** @param {string} origin @param {{ key: string, base: string, whole: Points }} from */
  #remember(origin, from) {
    this.#continued.delete(origin);
    this.#continued = new Map([...this.#continued.set(origin, from)].slice(-MAX_CONTINUED));
  }
}
