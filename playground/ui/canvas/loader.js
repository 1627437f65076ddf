// Streamlit calls this with every frame. Python puts SETUP, the folders that it serves, in front.
/* global SETUP */

// Relative to the page, so that the app works under any path prefix.
const at = (/** @type {string} */ path) => new URL(path, document.baseURI).href;

/** @type {Promise<{ receive: (component: unknown) => void }> | undefined} */
let workbench;

async function loadPlotly() {
  const reply = await fetch(at(SETUP.plotly), { cache: "force-cache" });
  if (!reply.ok || !reply.body) throw new Error("Plotly did not load. Reload the page.");
  const code = await new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).blob();
  const src = URL.createObjectURL(code.slice(0, code.size, "text/javascript;charset=utf-8"));
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  URL.revokeObjectURL(src);
  // Streamlit's own copy may replace the global later.
  return globalThis.Plotly;
}

async function start() {
  const plotly = loadPlotly();
  return (await import(at(`${SETUP.app}main.js`))).start(plotly);
}

export default async function (/** @type {{ data: unknown }} */ component) {
  workbench ??= start();
  if (component.data) (await workbench).receive(component);
}
