// Streamlit calls this with each frame that it carries. Python puts PATHS, the routes that it serves, in front.
/* global PATHS */

const RETRY_MS = [300, 1500];
// Relative to the page, so that the app works under any path prefix.
const at = (/** @type {string} */ path) => new URL(path, document.baseURI).href;
let host, plotly, attempts = 0;

const loadPlotly = () =>
  new Promise((done, fail) => {
    // Kept at once, as Streamlit's own copy may replace the global later.
    const onload = () => done(globalThis.Plotly);
    const onerror = () => (plotly = undefined, fail(new Error("Plotly did not load")));
    document.head.append(
      Object.assign(document.createElement("script"), { src: at(PATHS.plotly), onload, onerror }),
    );
  });

async function start([pause, ...later]) {
  try {
    const library = plotly ??= loadPlotly();
    const code = import(at(`${PATHS.app}/${attempts++}/hosts/streamlit/web/host.js`))
      .catch(() => Promise.reject(new Error("its scripts did not load")));
    const started = code.then(({ startHost }) => startHost(library, at(PATHS.socket).replace(/^http/, "ws")));
    return (await Promise.all([started, library]))[0];
  } catch (error) {
    if (!pause) throw error;
    await new Promise((done) => setTimeout(done, pause));
    return start(later);
  }
}

export default async function (component) {
  const ready = await (host ??= start(RETRY_MS)).catch(({ message }) => {
    host = undefined;
    const textContent =
      `SVM Playground could not start: ${message}. Check the connection, and reload the page.`;
    component.parentElement.replaceChildren(
      Object.assign(document.createElement("p"), { role: "alert", textContent }),
    );
  });
  ready?.mount(component);
}
