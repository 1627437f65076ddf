// The address bar, as Streamlit and Community Cloud expect it to be used.
/** @import { Destination } from "../../../web/types.js" */

/** @param {string} page */
const rootPath = (page) => location.pathname.replace(new RegExp(`/(${page}/?)?$`), "") + "/";

/** Streamlit's own options, which outlast the scene. */
const embedding = () => location.search.slice(1).split("&").filter((field) => field.startsWith("embed"));

/** The app's root as the user sees it. Community Cloud runs the app in a frame under /~/+/. @param {string} page */
export const appAddress = (page) => location.origin + rootPath(page).replace("/~/+", "");

/** Switches page as the Forward button would. st.switch_page would add two entries, and drop the query. @param {Destination} to @param {string} from */
export function turnTo({ path, same_scene }, from) {
  history.pushState(
    {},
    "",
    rootPath(from) + path + (same_scene ? location.search : `?${embedding().join("&")}`),
  );
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} query @returns {boolean} whether that changed the address */
export function writeQuery(query) {
  const search = `?${[...embedding(), query].join("&")}`;
  if (search === location.search) return false;
  // Streamlit's own query_params would add an entry to the Back button for every edit.
  history.replaceState(history.state, "", search);
  // This is how Streamlit asks its host page to follow. Only a host of the same origin gets to hear it.
  if (parent !== self) {
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "/");
  }
  return true;
}
