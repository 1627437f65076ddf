// anywidget calls this for each output that shows the widget. Python puts RELEASE, a digest of the rest, in front.
// The rest comes by message, unless the page has it: a notebook has no files to serve, and must not grow by megabytes.
/* global RELEASE */

const TYPES = { js: "text/javascript", woff2: "font/woff2" }, PATIENCE_MS = 4000;
const WAITING = "SVM Playground waits for Python. If no cell is running, run this one again.";
const loaded = globalThis[Symbol.for("svm-playground")] ??= {};

async function load(names, [plotly, ...contents]) {
  const urls = {}, resolved = (path, from) => new URL(path, `file:///${from}`).pathname.slice(1);
  // A blob has no folder, so each import is pointed at another blob.
  const urlOf = (name) => {
    if (urls[name]) return urls[name];
    const type = TYPES[name.split(".").at(-1)], content = contents[names.indexOf(name)];
    const pointed = (_, path) => `from "${urlOf(resolved(path, name))}";`;
    const part = name.endsWith(".js")
      ? new TextDecoder().decode(content).replace(/from "(\..+)";/g, pointed)
      : content;
    return urls[name] = URL.createObjectURL(new Blob([part], { type }));
  };
  const unpacked = new Blob([plotly]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = await new Response(unpacked, { headers: { "Content-Type": TYPES.js } }).blob();
  // The notebook may have a Plotly of its own.
  const theirs = globalThis.Plotly;
  await import(URL.createObjectURL(script));
  const { Plotly } = globalThis;
  globalThis.Plotly = theirs;
  const { show } = await import(urlOf("hosts/notebook/web/host.js"));
  return (...view) => show(Plotly, urlOf, ...view);
}

function render({ model, el }) {
  const view = Math.random().toString(36), life = new AbortController();
  setTimeout(() => el.firstChild || el.append(WAITING), PATIENCE_MS);
  const start = async () => {
    const show = await loaded[RELEASE].catch((error) => {
      delete loaded[RELEASE];
      return () => el.textContent = `SVM Playground could not start in this browser: ${error.message}`;
    });
    if (!life.signal.aborted) await show(model, el, view, life.signal);
  };
  const hear = ({ view: to, files }, buffers) => {
    if (to !== view || !files) return;
    loaded[RELEASE] ??= load(files, buffers);
    start();
  };
  model.on("msg:custom", hear);
  if (loaded[RELEASE]) start();
  else model.send({ view, wants_code: true });
  return () => (life.abort(), model.off("msg:custom", hear));
}

export default { render };
