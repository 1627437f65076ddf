// Runs a Python module under Pyodide, as `python -m` would: run.js name=folder… -- module arguments…
import { loadPyodide } from "pyodide";

const split = Deno.args.indexOf("--"), mounts = Deno.args.slice(0, split).map((pair) => pair.split(/=(.*)/));
// Without the columns for tracebacks, compiled modules are a sixth smaller.
const env = {
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONNODEBUGRANGES: "1",
  PYTHONPATH: mounts.map(([name]) => `/${name}`).join(":"),
};
const indexURL = decodeURIComponent(new URL(".", import.meta.resolve("pyodide")).pathname);
const python = await loadPyodide({ env, indexURL });
for (const [name, folder] of mounts) python.mountNodeFS(`/${name}`, folder);
python.globals.set("argv", python.toPy(Deno.args.slice(split + 1)));
Deno.exit(python.runPython(`
import importlib, runpy, sys
importlib.invalidate_caches()
sys.argv, status = argv, 0
try:
    runpy.run_module(argv[0], run_name="__main__", alter_sys=True)
except SystemExit as end:
    status = int(end.code or 0)
status
`));
