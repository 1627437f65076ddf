// Keeps the scene in the address bar or, if it is private or too large, in this browser's own storage.
/** @import { Edit, Head } from "./types.js" */
/** @import { Channel } from "./channel.js" */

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

/** @param {string} page */
const rootPath = (page) => location.pathname.replace(new RegExp(`/(${page}/?)?$`), "") + "/";

/** The app's root as the user sees it. Community Cloud runs the app in a frame under /~/+/. @param {string} page */
export const appAddress = (page) => location.origin + rootPath(page).replace("/~/+", "");

/** Streamlit's own options, which outlast the scene. */
const embedding = () => location.search.slice(1).split("&").filter((field) => field.startsWith("embed"));

/** @param {Channel} channel */
export const snapshot = (channel) => ({ ...channel.part("settings"), ...channel.confirmed.encoded() });

export class Keeper {
  // Each page load writes under its own name, so that two tabs never overwrite each other.
  /** @type {Record<string, string>} */ #names = {};
  /** @type {Record<string, string>} */ #stored = {};
  #writtenAt = 0;
  #timer = 0;

  /** @param {(warning: string) => void} warn */
  constructor(warn) {
    this.warn = warn;
  }

  /** The edit that brings back the copy which Python asks for, if there is one. @param {Head} head @returns {Promise<Edit[]>} */
  async wanted({ wants, desk }) {
    if (!wants) return [];
    const link = wants === "last"
      ? withTabStorage((storage) => storage.getItem(`svm-${desk}`))
      : `kept=${wants}`;
    if (!link) return [];
    if (!link.startsWith("kept=")) return [{ op: "restore", link }];
    const kept = await shelf().then((scenes) => outcome(scenes.get(link.slice(5)))).catch(() => null);
    return [{ op: "restore", snapshot: kept }];
  }

  /** @param {Channel} channel */
  async keep(channel) {
    const { head } = channel;
    if (!head || head.live || head.keepAddress) return;
    const query = channel.part("link") ?? `kept=${await this.#store(channel, head.desk)}`;
    withTabStorage((storage) => storage.setItem(`svm-${head.desk}`, query));
    this.cancel();
    const path = location.pathname;
    this.#timer = setTimeout(
      () => this.#writeAddress(path, query),
      this.#writtenAt + ADDRESS_MS - performance.now(),
    );
  }

  /** Switches page as the Forward button would. st.switch_page would add two entries, and drop the query. @param {string} page @param {NonNullable<Head["go"]>} go */
  turnTo(page, { path, sameScene }) {
    history.pushState(
      {},
      "",
      rootPath(page) + path + (sameScene ? location.search : `?${embedding().join("&")}`),
    );
    dispatchEvent(new PopStateEvent("popstate"));
  }

  cancel() {
    clearTimeout(this.#timer);
  }

  /** @param {Channel} channel @param {string} desk */
  async #store(channel, desk) {
    const name = this.#names[desk] ??= newName();
    const version = channel.parts.points.version + channel.parts.settings.version;
    if (this.#stored[desk] === version) return name;
    const { x, y, label } = channel.part("points");
    const copy = { ...channel.part("settings"), x: x.bdata, y: y.bdata, label: label.bdata };
    try {
      const scenes = await shelf();
      await outcome(scenes.put(copy, name));
      for (const old of (await outcome(scenes.getAllKeys())).slice(0, -MAX_KEPT)) {
        if (old !== name) scenes.delete(old);
      }
      this.#stored[desk] = version;
    } catch {
      this.warn(
        "This browser will not store the scene, so a reload would lose it. Save a scene file from Share.",
      );
    }
    return name;
  }

  /** @param {string} path @param {string} query */
  #writeAddress(path, query) {
    const search = `?${[...embedding(), query].join("&")}`;
    if (path !== location.pathname || search === location.search) return;
    this.#writtenAt = performance.now();
    // Streamlit's own query_params would add an entry to the Back button for every edit.
    history.replaceState(history.state, "", search);
    // This is how Streamlit asks its host page to follow. Only a host of the same origin gets to hear it.
    if (parent !== self) {
      parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "/");
    }
  }
}
