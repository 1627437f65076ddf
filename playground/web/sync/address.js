// The address bar, for a host that has one.
/** @import { Destination } from "../types.js" */

const fields = () => location.search.slice(1).split("&").filter(Boolean);
/** The options of an embed, which outlast the scene. @param {string} field */
const isEmbedding = (field) => field.startsWith("embed");

export class AddressBar {
  /** The app's path, and the page that is found at it. */
  root = "";
  #home = "";

  /** @param {string} root @param {string} home */
  anchor(root, home) {
    [this.root, this.#home] = [root, home];
  }

  /** The app's root as the user sees it. */
  get app() {
    return location.origin + this.root;
  }

  /** @param {string} page */
  shows(page) {
    return (location.pathname.slice(this.root.length).replace(/\/$/, "") || this.#home) === page;
  }

  get isEmbedded() {
    return fields().includes("embed=true");
  }

  /** The scene's part of the query. */
  read() {
    return fields().filter((field) => !isEmbedding(field)).join("&");
  }

  /** @param {string} query @param {object} state @param {boolean} isNewEntry */
  write(query, state, isNewEntry) {
    const search = [...fields().filter(isEmbedding), query].join("&");
    history[isNewEntry ? "pushState" : "replaceState"](state, "", `${location.pathname}?${search}`);
  }

  /** Adds an entry for another page. @param {Destination} to */
  turnTo({ path, same_scene }) {
    const query = fields().filter((field) => same_scene || isEmbedding(field)).join("&");
    history.pushState(same_scene ? history.state : null, "", `${this.root}${path}?${query}`);
  }
}
