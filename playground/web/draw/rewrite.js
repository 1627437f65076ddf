// Writes a scatter trace's new numbers straight into the SVG nodes that Plotly made for its old ones.
// Plotly would style every node again. Where there is no node to copy, it still has to, and it then works
// out its own record of the points afresh, so that is left stale here.

// Plotly cuts off lines that reach further, in pixels.
const FAR = 5000;

/** @typedef {{ x: (value: number) => number, y: (value: number) => number }} ToPixels */
/** @typedef {Map<number, string | null>} Outlines the path of each size of marker that a trace has had */

/** @param {Element} node @param {string} name @param {unknown} value */
function set(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

/** As many nodes as are wanted, by copying or removing the last. @param {Element[]} nodes @param {number} count */
function resized(nodes, count) {
  for (const spare of nodes.splice(count)) spare.remove();
  while (nodes.length < count) {
    const last = nodes[nodes.length - 1], copy = /** @type {Element} */ (last.cloneNode(true));
    last.after(copy);
    nodes.push(copy);
  }
  return nodes;
}

/** @param {Element} group @param {any} trace @param {any} _ @param {ToPixels} to */
function lines(group, { x, y, fill }, _, to) {
  const nodes = [...group.querySelectorAll(fill ? ".js-fill" : ".js-line")];
  let path = "", pen = "M";
  for (let at = 0; at < x.length; at++) {
    if (!Number.isFinite(x[at] ?? NaN)) {
      pen = "M";
      continue;
    }
    const across = to.x(x[at]), down = to.y(y[at]);
    if (!(Math.abs(across) + Math.abs(down) < FAR)) return false;
    [path, pen] = [`${path}${pen}${across},${down}`, "L"];
  }
  if (nodes.length) set(resized(nodes, 1)[0], "d", path && fill ? `${path}Z` : path);
  return nodes.length > 0;
}

/** @param {Element} group @param {any} trace @param {any} before @param {ToPixels} to @param {Outlines} known */
function markers(group, { x, y, marker }, before, to, known) {
  const nodes = [...group.querySelectorAll(".point")];
  const sizeOf = (/** @type {any} */ { size }, /** @type {number} */ at) => size[at] ?? size;
  if (nodes.length !== before.x.length || x.includes(null)) return false;
  for (const [at, node] of nodes.entries()) known.set(sizeOf(before.marker, at), node.getAttribute("d"));
  if (!x.every((/** @type {number} */ _, /** @type {number} */ at) => known.has(sizeOf(marker, at)))) {
    return false;
  }
  for (const [at, node] of resized(nodes, x.length).entries()) {
    if (x[at] !== before.x[at] || y[at] !== before.y[at]) {
      node.setAttribute("transform", `translate(${to.x(x[at])},${to.y(y[at])})`);
    }
    set(node, "d", known.get(sizeOf(marker, at)));
  }
  return true;
}

/** @param {Element} group @param {any} trace @param {any} before @param {ToPixels} to */
function texts(group, { x, y, text, textposition, textfont }, before, to) {
  const nodes = [...group.querySelectorAll(".textpoint")];
  const isPlain = (/** @type {string} */ words) => /^[^<&]+$/.test(words);
  const sides = new Set([...textposition, ...before.textposition]);
  if (nodes.length !== before.x.length || sides.size > 1 || ![...text, ...before.text].every(isPlain)) {
    return false;
  }
  for (const [at, holder] of resized(nodes, x.length).entries()) {
    const node = /** @type {SVGTextElement} */ (holder.firstElementChild);
    set(node, "x", to.x(x[at]));
    set(node, "y", to.y(y[at]));
    if (node.textContent !== text[at]) node.textContent = text[at];
    node.style.fill = textfont.color[at];
  }
  return true;
}

/** @type {Record<string, typeof markers>} */
const BY_MODE = { lines, none: lines, markers, text: texts };

/** @param {Element} group the trace's own @param {any} trace @param {any} before @param {ToPixels} to @param {Outlines} known @returns {boolean} whether that was all it took */
export const rewrite = (group, trace, before, to, known) =>
  Boolean(BY_MODE[trace.mode]?.(group, trace, before, to, known));
