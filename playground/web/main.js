// The way in for a host.
/** @import { Host } from "./types.js" */
import { PLOT_CSS } from "./draw/plot.js";
import { Workbench } from "./workbench.js";

const STYLES = ["layout", "controls", "panels", "lessons", "importer", "canvas", "small"].map((name) =>
  `css/${name}.css`
);

/** @param {URL} url */
export async function fetchText(url) {
  const reply = await fetch(url).catch(() => null), text = reply?.ok && await reply.text().catch(() => "");
  if (!text) throw new Error(`${url.pathname.split("/").at(-1)} did not load`);
  return text;
}

/** Rules that ask for the window's size then ask for that of the container named svm. @param {string} css */
const sizedByTheBox = (css) =>
  css.replace(/@media (.+) \{/g, (_, cases) => `@container svm (${cases.replaceAll(", ", ") or (")}) {`)
    .replace(/(?<=\d)[ds]?v([wh])\b/g, "cq$1");

/**
 * The host puts the workbench's `element` on the page, lets it hear a first frame, and may `destroy` it.
 * @param {Host} host @param {any} plotly the library, or a promise of it
 */
export async function createWorkbench(host, plotly) {
  const locate = (/** @type {string} */ name) => new URL(host.locate?.(name) ?? name, import.meta.url);
  const files = ["workbench.html", ...STYLES].map(async (name) => {
    const text = await fetchText(locate(name));
    return host.box && /layout|small/.test(name) ? sizedByTheBox(text) : text;
  });
  const [Plotly, innerHTML, ...styles] = await Promise.all([plotly, ...files]);
  // It takes the focus from any click inside, and with it the keys.
  const element = Object.assign(document.createElement("div"), { className: "svm", tabIndex: -1, innerHTML });
  // The rules all start with .svm, and leave the page with the element.
  element.append(Object.assign(document.createElement("style"), { textContent: styles.join("") + PLOT_CSS }));
  element.toggleAttribute("data-embed", Boolean(host.isEmbedded));
  const workbench = new Workbench(element, Plotly, host);
  // Few phones have a font that can lay out fractions and roots.
  const font = new FontFace("SVM Math", `url(${locate("fonts/math.woff2")})`, {
    display: "swap",
  });
  const fonts = /** @type {Set<FontFace>} */ (/** @type {unknown} */ (document.fonts));
  fonts.add(font);
  workbench.signal.addEventListener("abort", () => fonts.delete(font));
  return workbench;
}
