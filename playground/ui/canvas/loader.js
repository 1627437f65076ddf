// Streamlit calls this with each frame that it carries. Python puts PATHS, the routes that it serves, in front.
/* global PATHS */

// Relative to the page, so that the app works under any path prefix.
const at = (/** @type {string} */ path) => new URL(path, document.baseURI).href;

/** @type {Promise<{ mount: (component: unknown) => void }> | undefined} */
let workbench;

async function loadPlotly() {
  await new Promise((onload, fail) => {
    const onerror = () => fail(new Error("Plotly did not load. Reload the page."));
    const script = Object.assign(document.createElement("script"), {
      src: at(PATHS.plotly),
      onload,
      onerror,
    });
    document.head.append(script);
  });
  // Streamlit's own copy may replace the global later.
  return globalThis.Plotly;
}

async function start() {
  const plotly = loadPlotly();
  return (await import(at(`${PATHS.app}/main.js`))).start(plotly, at(PATHS.socket).replace(/^http/, "ws"));
}

export default async function (/** @type {{ data: unknown }} */ component) {
  workbench ??= start();
  if (component.data) (await workbench).mount(component);
}
