// Starts everything loading, and says how that goes. It is part of the page, which puts SITE in front.
/* global SITE, keepClicks */

(function start() {
  const [main, loading, trouble] = ["main", "#loading", "#trouble"].map((name) =>
    document.querySelector(name)
  );
  const fields = new URLSearchParams(location.search);
  // Hosts serve a page as /lessons, /lessons/ or /lessons/index.html, in a folder of any name.
  const ending = new RegExp(SITE.path ? `${SITE.path}(/|/index\\.html)?$` : "[^/]*$");
  const root = new URL(location.origin + location.pathname.replace(ending, "")).href;
  const at = (path) => new URL(path, root).href;
  const theme = fields.getAll("embed_options").find((option) => /^(light|dark)_theme$/.test(option));
  document.documentElement.style.colorScheme = theme?.split("_")[0] ?? "";

  // The opening screen would be a wrong picture of any other scene.
  const isForeign = (name) => SITE.foreign.some((start) => name.startsWith(start));
  if (fields.has("embed") || ![...fields.keys()].every(isForeign)) main.replaceChildren();
  const canRun = ["WebAssembly", "Worker", "DecompressionStream"].every((name) => globalThis[name]) &&
    CSS.supports("color", "light-dark(red, blue)");
  if (!canRun) return main.replaceChildren();
  SITE.isStarted = true;

  const say = (textContent) => Object.assign(trouble, { textContent, hidden: !textContent });
  if (location.protocol === "file:") {
    main.replaceChildren();
    return say("These files must come from a web server. In their folder, run: python -m http.server");
  }
  const opening = document.getElementById("opening"), early = opening ? keepClicks(opening) : [];
  const [words, bar, amount] = [...loading.children].slice(1),
    megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const progress = (done, total) => {
    const isAll = done === total;
    words.textContent = `${isAll ? "Starting" : "Loading"} Python.${opening ? " Clicks are kept." : ""}`;
    amount.textContent = isAll ? "" : `${megabytes(done)} of ${megabytes(total)} MB`;
    isAll ? bar.removeAttribute("value") : bar.value = done / total;
  };
  loading.hidden = false;

  const own = (name) => import(at(`${SITE.app}hosts/site/web/${name}`));
  const python = own("python.js").then(({ Python }) => new Python(SITE, root, progress, say));
  const plotly = new Promise((done, onerror) => {
    const script = { src: at(SITE.plotly), onload: () => done(globalThis.Plotly), onerror };
    document.head.append(Object.assign(document.createElement("script"), script));
  });
  document.fonts.add(
    new FontFace("Source Sans", `url(${at(SITE.font)})`, { weight: "200 900", display: "swap" }),
  );
  Promise.all([own("host.js"), python, plotly])
    .then(([{ startHost }, python, Plotly]) => startHost(SITE, root, python, Plotly, main, early))
    .catch((error) =>
      say(error?.advice ?? "SVM Playground did not load. Check the connection, and reload the page.")
    )
    .finally(() => loading.remove());
})();
