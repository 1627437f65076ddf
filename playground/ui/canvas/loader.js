// Streamlit calls this with every frame. Python puts SETUP, the folders that it serves, in front.
/* global SETUP */

// Relative to the page, so that the app works under any path prefix.
const at = (/** @type {string} */ path) => new URL(path, document.baseURI).href;

/** @type {Promise<{ receive: (component: unknown) => void }> | undefined} */
let workbench;

async function start() {
  const script = Object.assign(document.createElement("script"), { src: at(`${SETUP.plotly}plotly.min.js`) });
  const plotly = new Promise((resolve, reject) => {
    // Streamlit's own copy may replace the global later.
    script.onload = () => resolve(globalThis.Plotly);
    script.onerror = () => reject(new Error("Plotly did not load. Reload the page."));
  });
  document.head.append(script);
  const main = await import(at(`${SETUP.app}main.js`));
  return main.start(plotly);
}

export default async function (/** @type {{ data: unknown }} */ component) {
  workbench ??= start();
  if (component.data) (await workbench).receive(component);
}
