// A notebook's output as a host. Python holds the scene, so the browser keeps nothing.
/** @import { Host, Listener } from "../../../web/types.js" */
import { createWorkbench, fetchText } from "../../../web/main.js";

const CAPACITY = 3;
const SILENCE = "Waiting for Python. If no cell is running, it may have been restarted: run this cell again.";

/**
 * @param {any} Plotly @param {(path: string) => string} urlOf
 * @param {any} model anywidget's @param {HTMLElement} output @param {string} view @param {AbortSignal} signal
 */
export async function show(Plotly, urlOf, model, output, view, signal) {
  /** @type {Listener | undefined} */
  let listener;
  const box = Object.assign(document.createElement("div"), { className: "svm-box" });
  const ask = (request = {}) => {
    try {
      model.send({ view, ...request });
    } catch {
      // Python has been restarted, which the workbench says once no answer comes.
    }
  };
  /** @type {Host} */
  const host = {
    post: (message) => ask({ message }),
    listen: (own) => listener = own,
    navigate: ({ page }) => ask({ page }),
    persist: { save: () => Promise.resolve(), load: () => Promise.resolve([]) },
    locate: (name) => urlOf(`web/${name}`),
    box,
    silence: SILENCE,
  };
  const [workbench, textContent] = await Promise.all([
    createWorkbench(host, Plotly),
    fetchText(new URL(urlOf("hosts/notebook/web/box.css"))),
  ]);
  if (signal.aborted) return void workbench.destroy();

  /** @param {{ view?: string, changed_by?: string, files?: unknown }} news @param {DataView[]} buffers */
  const hear = (news, buffers) => {
    if (news.changed_by !== undefined && news.changed_by !== view) ask();
    if (news.view !== view || news.files) return;
    if (room.parentNode !== output) output.replaceChildren(room);
    listener?.frame(JSON.parse(new TextDecoder().decode(buffers[0])), CAPACITY);
  };
  const room = Object.assign(document.createElement("div"), { className: "svm-room" });
  room.append(Object.assign(document.createElement("style"), { textContent }), box);
  box.append(workbench.element);
  box.addEventListener("keydown", keepOwnKeys);
  model.on("msg:custom", hear);
  // Notebooks name their theme on the body.
  const themes = new MutationObserver(() => workbench.redraw());
  themes.observe(document.body, { attributes: true });
  signal.addEventListener("abort", () => {
    themes.disconnect();
    model.off("msg:custom", hear);
    workbench.destroy();
    ask({ is_closed: true });
  });
  ask();
}

/** To a notebook, a plain key outside its editors is a command, such as to cut the cell. @param {KeyboardEvent} event */
function keepOwnKeys(event) {
  const runsTheCell = event.key === "Enter" && event.shiftKey;
  const isForTheNotebook = event.ctrlKey || event.metaKey || event.altKey || runsTheCell;
  if (event.defaultPrevented || !isForTheNotebook) event.stopPropagation();
}
