// Saves a file that Python sent. Plotly turns figures into images here, so the server needs no browser.
/** @import { Head } from "../types.js" */

/** @param {NonNullable<Head["download"]>} download @param {any} Plotly */
export async function save({ name, text, format, figure }, Plotly) {
  const { width, height } = figure?.layout ?? {};
  const href = figure
    ? await Plotly.toImage(figure, { format, width, height, scale: format === "png" ? 2 : 1 })
    : URL.createObjectURL(new Blob([text ?? ""]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
