// The address bar, as Streamlit and Community Cloud expect it to be used.
/** @import { Destination } from "../../../web/types.js" */
import { AddressBar } from "../../../web/sync/address.js";

export class StreamlitAddress extends AddressBar {
  /** Learns the root from the first frame, whose page the address names. @param {{ page: string, home: string }} head */
  learnRoot({ page, home }) {
    this.anchor(this.root || location.pathname.replace(new RegExp(`/(${page}/?)?$`), "") + "/", home);
  }

  /** Community Cloud runs the app in a frame under /~/+/. @override */
  get app() {
    return super.app.replace("/~/+", "");
  }

  /**
   * Streamlit's own query_params would add an entry to the Back button for every edit.
   * @override @param {string} query @param {object} state @param {boolean} isNewEntry
   */
  write(query, state, isNewEntry) {
    super.write(query, state, isNewEntry);
    // This is how Streamlit asks its host page to follow. Only a host of the same origin gets to hear it.
    if (parent !== self) {
      parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search }, "/");
    }
  }

  /** As the Forward button would. st.switch_page would add two entries, and drop the query. @override @param {Destination} to */
  turnTo(to) {
    super.turnTo(to);
    this.runPage();
  }

  /** Has Streamlit run the page that the address names. */
  runPage() {
    dispatchEvent(new PopStateEvent("popstate"));
  }
}
