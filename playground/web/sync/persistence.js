// Keeps the scene in the address bar or, if it is private or too large, in this browser's own storage.
/** @import { Edit, Persistence, Saved } from "../types.js" */

const MAX_KEPT = 30;
// Safari refuses more than 100 changes of address in 30 seconds.
const ADDRESS_MS = 320;

/** The time comes first, so that names sort by age. */
const newName = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function shelf() {
  if (!database) {
    const opening = indexedDB.open("svm-playground");
    opening.onupgradeneeded = () => opening.result.createObjectStore("scenes");
    database = outcome(opening);
  }
  return (await database).transaction("scenes", "readwrite").objectStore("scenes");
}

/** A frame on another site may be refused all storage. @param {(storage: Storage) => string | null | void} use */
function withTabStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** For any host that has an address bar. @implements {Persistence} */
export class BrowserPersistence {
  // Each page load writes under its own name, so that two tabs never overwrite each other.
  /** @type {Record<string, string>} */ #names = {};
  /** @type {Record<string, string>} */ #stored = {};
  #writtenAt = 0;
  #timer = 0;
  #saving = Promise.resolve();

  /** @param {(query: string) => boolean} writeQuery says whether that changed the address */
  constructor(writeQuery) {
    this.writeQuery = writeQuery;
  }

  /** @param {string} workspace @param {string} name "last", or that of a kept copy @returns {Promise<Edit[]>} */
  async load(workspace, name) {
    const link = name === "last"
      ? withTabStorage((storage) => storage.getItem(`svm-${workspace}`))
      : `kept=${name}`;
    if (!link) return [];
    if (!link.startsWith("kept=")) return [{ op: "restore", link }];
    const kept = await shelf().then((scenes) => outcome(scenes.get(link.slice(5)))).catch(() => null);
    return [{ op: "restore", snapshot: kept }];
  }

  /** In turn, so that a slow write never lands on top of a later one. @param {Saved} scene */
  save(scene) {
    const path = location.pathname;
    return this.#saving = this.#saving.catch(() => {}).then(() => this.#save(scene, path));
  }

  /** @param {Saved} scene @param {string} path */
  async #save(scene, path) {
    const query = scene.link ?? `kept=${await this.#store(scene)}`;
    withTabStorage((storage) => storage.setItem(`svm-${scene.workspace}`, query));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (path === location.pathname && this.writeQuery(query)) this.#writtenAt = performance.now();
    }, this.#writtenAt + ADDRESS_MS - performance.now());
  }

  /** @param {Saved} scene */
  async #store({ workspace, version, snapshot }) {
    const name = this.#names[workspace] ??= newName();
    if (this.#stored[workspace] === version) return name;
    const scenes = await shelf();
    await outcome(scenes.put(snapshot(), name));
    for (const old of (await outcome(scenes.getAllKeys())).slice(0, -MAX_KEPT)) {
      if (old !== name) scenes.delete(old);
    }
    this.#stored[workspace] = version;
    return name;
  }
}
