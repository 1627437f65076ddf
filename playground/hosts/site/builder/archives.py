"""Packs the site's Python into /out. It runs under Pyodide, as only that can compile for Pyodide.

Compiling takes most of a start, so the archives hold compiled modules and templates.
"""

import ast
import marshal
import re
import shutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from playground.engine.render import compile_templates, keep_compiled_in

Files = Iterable[tuple[str, bytes]]
WHEELS, CHECKOUT, OUT = Path("/wheels"), Path("/checkout"), Path("/out")
ARCHIVES = {
    "libraries": "numpy contourpy jinja2 markupsafe latex2mathml markdown_it mdit_py_plugins mdurl segno",
    "readers": "chardet python_calamine",
}
# latex2mathml and python-calamine look up their own versions.
METADATA = {"libraries": "latex2mathml", "readers": "python_calamine"}
UNUSED = """
*/tests/* *_tests.* */__pycache__/* *.pyi *.pyd *.pxd *.h *.c *.a *.pc *.ini *.md *.yaml *.typed *.build
numpy/f2py/* numpy/testing/* numpy/fft/* numpy/polynomial/* numpy/core/* numpy/random/_examples/*
playground/web/* playground/cli.py playground/hosts/*/web/* playground/hosts/site/builder/*
playground/hosts/streamlit/* playground/hosts/notebook/*
_pyrepl/* unittest/* multiprocessing/* xmlrpc/* wsgiref/* sqlite3/* dbm/* xml/dom/*
pdb.py bdb.py doctest.py pydoc.py mailbox.py imaplib.py smtplib.py ftplib.py poplib.py optparse.py
numpy/linalg/lapack_lite.* contourpy/util/* segno/cli.py http/cookies.py configparser.py pickletools.py
_pyio.py _pydatetime.py http/server.py http/cookiejar.py logging/handlers.py
""".split()  # noqa: SIM905


def main() -> None:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as standard:
        _pack("standard", [(name, standard.read(name)) for name in standard.namelist() if name[-1] != "/"])
    for archive, packages in ARCHIVES.items():
        patterns = [f"{METADATA[archive]}-*/METADATA", *(f"{name}/**/*" for name in packages.split())]
        _pack(archive, _files(WHEELS, *patterns))
    keep_compiled_in(compiled := OUT / "playground/hosts/site/compiled")
    compiled.mkdir(parents=True)
    compile_templates()
    _pack("app", [*_files(CHECKOUT, "playground/**/*"), *_files(OUT, "playground/**/*")])
    shutil.rmtree(OUT / "playground")
    _check_imports()


def _check_imports() -> None:
    """Imports all that the app ever does, and refuses a build that has left any of it out."""
    for name, source in _files(CHECKOUT, "playground/**/*.py"):
        for node in ast.walk(ast.parse(source)):
            is_ours = isinstance(node, ast.ImportFrom) and str(node.module).startswith("playground")
            if isinstance(node, ast.Import | ast.ImportFrom) and not is_ours:
                with suppress(ModuleNotFoundError):  # SciPy and the like
                    exec(compile(ast.Module([node], []), name, "exec"), {})
    files = (getattr(module, "__file__", None) or "" for module in sys.modules.values())
    if missing := [file for file in files if not _is_used(re.sub(r"^/(wheels|lib/\w+\.zip)/", "", file))]:
        raise ImportError(f"Take these out of UNUSED, as the app imports them: {missing}")
    imported = {name.partition(".")[0] for name in sys.modules}
    # Only plot() imports Plotly.
    if unpacked := {path.name for path in WHEELS.iterdir()} & imported - {
        *" ".join(ARCHIVES.values()).split(),
        "plotly",
        "_plotly_utils",
    }:
        raise ImportError(f"Add these to ARCHIVES, as the app imports them: {unpacked}")


def _files(root: Path, *patterns: str) -> Iterator[tuple[str, bytes]]:
    for path in (path for pattern in patterns for path in root.glob(pattern) if path.is_file()):
        if _is_used(name := path.relative_to(root).as_posix()):
            yield name, path.read_bytes()


def _is_used(name: str) -> bool:
    is_template = name.startswith("playground/export/solution/")
    return is_template or not any(fnmatch(name, pattern) for pattern in UNUSED)


def _pack(archive: str, files: Files) -> None:
    """Stored, and without dates: the whole is compressed later, and named after its content."""
    with zipfile.ZipFile(OUT / f"{archive}.zip", "w") as packed:
        for name, content in sorted(file for file in files if _is_used(file[0])):
            if name.endswith(".py"):
                # Other people's docstrings are a fifth of the download. Our own asserts must stay.
                code = compile(content, name, "exec", dont_inherit=True, optimize=2 * (archive != "app"))
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), content)


if __name__ == "__main__":
    main()
