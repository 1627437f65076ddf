// Python names each colour by its meaning. This picks the light or dark value to match the page's text.

export class Palette {
  /** @type {Record<string, string>} */ colours = {};
  name = "";

  /** @param {HTMLElement} root @param {Record<string, Record<string, string>>} palettes */
  follow(root, palettes) {
    const { color, fontFamily } = getComputedStyle(root), ink = color.match(/[\d.]+/g) ?? [];
    const name = Number(ink[1]) > 128 ? "dark" : "light";
    if (name === this.name) return;
    [this.name, this.colours] = [name, palettes[name]];
    for (const [meaning, colour] of Object.entries(this.colours)) {
      root.style.setProperty(`--svm-${meaning}`, colour);
    }
    root.style.setProperty("--svm-font", fontFamily);
    root.style.colorScheme = name;
  }

  /** A fresh copy of a figure with real colours, which Plotly is free to change. @param {object} figure */
  resolve(figure) {
    const text = JSON.stringify(figure);
    return JSON.parse(
      text.replace(
        /"var\(--svm-([a-z-]+)\)"/g,
        (whole, name) => name in this.colours ? `"${this.colours[name]}"` : whole,
      ),
    );
  }
}
