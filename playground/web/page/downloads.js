// Saves a file that Python sent. Plotly turns figures into images here, so the server needs no browser.
/** @import { Head } from "../types.js" */
/** @import { Workbench } from "../workbench.js" */
import { withCamera } from "../draw/plot.js";

const PNG_WIDTH = 2560;

/** @param {NonNullable<Head["download"]>} download @param {Workbench} bench */
export async function download({ name, text, format, figure, of }, bench) {
  const layout = figure && withCamera(figure.layout, bench.find(`[data-figure="${of}"] > div`));
  const { width, height } = layout ?? {}, scale = format === "png" ? PNG_WIDTH / width : 1;
  const href = figure
    ? await bench.Plotly.toImage({ ...figure, layout }, { format, width, height, scale })
    : URL.createObjectURL(new Blob([text ?? ""]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
