// Runs the engine under Pyodide, off the page's thread.
import { Downloads } from "./downloads.js";

const turns = new MessageChannel();
const FIRST = ["wasm", "standard", "libraries", "app"];

/** @type {(page: string, message: string) => string} */ let answer;
/** @type {() => Promise<unknown>} */ let needReaders;
/** Each message repeats the edits not yet acknowledged, so one that has been overtaken needs no answer. */
let newest = /** @type {{ page: string, message: any } | null} */ (null);
let queue = Promise.resolve(), failures = 0;

onmessage = ({ data }) => {
  if (data.start) queue = start(data.start).catch(giveUp);
  newest = data;
  queue = queue.then(afterWaitingMessages).then(serve);
};

/** Not with a timer, which would add 4 ms to each frame of a drag. */
const afterWaitingMessages = () =>
  new Promise((done) => (turns.port1.onmessage = done, turns.port2.postMessage(null)));

/** @param {{ site: any, root: string, query: string }} options */
async function start({ site, root, query }) {
  const downloads = new Downloads(site.downloads, root);
  const [wasm, standard, ...archives] = downloads.all(FIRST, (...progress) => postMessage({ progress }));
  const scripts = [site.loader, site.runtime].map((path) => import(root + path));
  const [{ loadPyodide }, runtime, binary, library] = await Promise.all([...scripts, wasm, standard]);
  useWasm(binary);
  const python = await loadPyodide({
    indexURL: root,
    lockFileContents: site.lock,
    stdLibURL: URL.createObjectURL(new Blob([library])),
    createPyodideModule: runtime.default,
  });
  const install = (/** @type {ArrayBuffer} */ archive) =>
    python.unpackArchive(archive, "zip", { extractDir: python.pyimport("site").getsitepackages()[0] });
  for (const archive of archives) install(await archive);
  answer = python.pyimport("playground.hosts.site.tab").open_tab(query);

  // Fetched in the background, for use offline, but unpacked only for the first file.
  const fetchReaders = () => downloads.all(["readers"])[0];
  /** @type {Promise<ArrayBuffer | null>} */
  let readers = fetchReaders();
  readers.catch(() => {}).then(() => postMessage({ isWhole: true }));
  needReaders = async () => {
    const archive = await (readers = readers.catch(fetchReaders));
    if (archive) install(archive);
    readers = Promise.resolve(null);
  };
}

/** Pyodide would fetch it by name, uncompressed, and hang without a word if it did not compile. @param {ArrayBuffer} binary */
function useWasm(binary) {
  const { fetch } = globalThis;
  globalThis.fetch = (url, ...rest) =>
    String(url).endsWith(".wasm") ? Promise.resolve(new Response()) : fetch(url, ...rest);
  WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(binary, imports).catch(giveUp);
}

async function serve() {
  const needsReaders = newest?.message?.edits.some((/** @type {any} */ { op }) => op === "file");
  if (needsReaders && !await needReaders().then(() => true, () => false)) {
    return postMessage({ trouble: "readers" });
  }
  if (!newest) return;
  const { page, message } = newest;
  newest = null;
  try {
    postMessage({ frame: answer(page, JSON.stringify(message)) });
    failures = 0;
  } catch (error) {
    console.error(error);
    // After one of Python's own errors the session should be sound, and the message comes again.
    if (++failures > 1 || !message || !/** @type {any} */ (error).type) postMessage({ trouble: "crash" });
  }
}

/** @param {any} error @returns {Promise<never>} */
function giveUp(error) {
  console.error(error);
  postMessage({ trouble: error instanceof TypeError ? "download" : "start" });
  return new Promise(() => {});
}
