"""Lays the site out. All but the pages and offline.js is named after its content, so releases never mix."""

import gzip
import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from playground.engine.pages import PAGES
from playground.hosts import browser_code
from playground.hosts.site.builder import pinned
from playground.hosts.site.builder.notices import notices
from playground.hosts.site.builder.page import page_html

WEB = "hosts/site/web"
FONT = "WOFF2/VF/SourceSans3VF-Upright.ttf.woff2"


class Assets:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, name: str, content: bytes) -> str:
        stem, _, suffix = name.partition(".")
        self.files[path := f"assets/{stem}-{_digest(content)}.{suffix}"] = content
        return path

    def add_folder(self, name: str, files: dict[str, bytes]) -> str:
        folder = f"assets/{name}-{browser_code.digest(files)}/"
        self.files |= {folder + name: content for name, content in files.items()}
        return folder

    def add_download(self, name: str, content: bytes) -> dict[str, Any]:
        """Compressed here, as many hosts would not. Named .gz, some would unpack it on the way."""
        packed = gzip.compress(content, mtime=0)
        return {"path": self.add(f"{name}.bin", packed), "size": len(packed)}


def build_site(folder: Path, downloads: Path) -> None:
    wheels, pyodide, font = pinned.wheels(downloads), *map(pinned.npm_package, ("pyodide", "source-sans"))
    assets, code = Assets(), browser_code.read(WEB)
    binaries = {"wasm": (pyodide / "pyodide.asm.wasm").read_bytes(), **_archives(wheels)}
    site = {
        "app": assets.add_folder("app", code),
        "plotly": assets.add("plotly.js", (wheels / "plotly/package_data/plotly.min.js").read_bytes()),
        "font": assets.add("source-sans.woff2", (font / FONT).read_bytes()),
        # As .js, since not every host knows .mjs for a script.
        "loader": assets.add("pyodide.js", (pyodide / "pyodide.mjs").read_bytes()),
        "runtime": assets.add("pyodide-runtime.js", (pyodide / "pyodide.asm.mjs").read_bytes()),
        "lock": json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}},
        "downloads": {name: assets.add_download(name, content) for name, content in binaries.items()},
        "pages": {
            name: {"path": page.path, "title": f"{page.title} · " * bool(page.path) + "SVM Playground"}
            for name, page in PAGES.items()
        },
    }
    pages = {page.path: page_html(page, site, code).encode() for page in PAGES.values()}
    # The copies for use offline. A page at its own address may be of a later release by then.
    copies = {path: assets.add("page.html", html) for path, html in pages.items()}
    release = json.dumps({"files": sorted(assets.files), "pages": copies})
    files = assets.files | {f"{path or '.'}/index.html": html for path, html in pages.items()}
    files["offline.js"] = f"const RELEASE = {release};\n".encode() + code[f"{WEB}/offline.js"]
    files["licences.txt"] = notices(wheels, pyodide, font).encode()
    shutil.rmtree(folder / "assets", ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _archives(wheels: Path) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as out:
        module = "playground.hosts.site.builder.archives"
        subprocess.run(
            pinned.under_pyodide(module, checkout=pinned.CHECKOUT, wheels=wheels, out=Path(out)), check=True
        )
        return {path.stem: path.read_bytes() for path in sorted(Path(out).iterdir())}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
