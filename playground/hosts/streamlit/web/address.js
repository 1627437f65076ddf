// The address bar, as Streamlit and Community Cloud expect it to be used.
/** @import { Destination } from "../../../web/types.js" */

const fields = () => location.search.slice(1).split("&").filter(Boolean);
/** Streamlit's own options, which outlast the scene. @param {string} field */
const isEmbedding = (field) => field.startsWith("embed");

export class AddressBar {
  /** The app's path, and the page that is found at it. */
  #root = "";
  #home = "";

  /** Learns the root from the first frame, whose page the address names. @param {{ page: string, home: string }} head */
  anchor({ page, home }) {
    this.#root ||= location.pathname.replace(new RegExp(`/(${page}/?)?$`), "") + "/";
    this.#home = home;
  }

  /** The app's root as the user sees it. Community Cloud runs the app in a frame under /~/+/. */
  get app() {
    return location.origin + this.#root.replace("/~/+", "");
  }

  /** @param {string} page */
  shows(page) {
    return (location.pathname.slice(this.#root.length).replace(/\/$/, "") || this.#home) === page;
  }

  get isEmbedded() {
    return fields().includes("embed=true");
  }

  read() {
    return fields().filter((field) => !isEmbedding(field)).join("&");
  }

  /** @param {string} query @param {object} state @param {boolean} isNewEntry */
  write(query, state, isNewEntry) {
    const search = `?${[...fields().filter(isEmbedding), query].join("&")}`;
    // Streamlit's own query_params would add an entry to the Back button for every edit.
    history[isNewEntry ? "pushState" : "replaceState"](state, "", search);
    // This is how Streamlit asks its host page to follow. Only a host of the same origin gets to hear it.
    if (parent !== self) {
      parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "/");
    }
  }

  /** Switches page as the Forward button would. st.switch_page would add two entries, and drop the query. @param {Destination} to */
  turnTo({ path, same_scene }) {
    const query = fields().filter((field) => same_scene || isEmbedding(field)).join("&");
    history.pushState(same_scene ? history.state : null, "", `${this.#root}${path}?${query}`);
    this.runPage();
  }

  /** Has Streamlit run the page that the address names. */
  runPage() {
    dispatchEvent(new PopStateEvent("popstate"));
  }
}
