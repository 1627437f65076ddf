"""Other people's releases. pip checks wheels against wheels.txt, and Deno the rest against deno.lock."""

import hashlib
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[3]
DENO = Path(sysconfig.get_path("scripts"), "deno")
_LOCKED = ("--quiet", "--frozen", "--config", CHECKOUT / "deno.json")
FOR_PYODIDE = (
    "--only-binary=:all:",
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=win32",
)


def wheels(downloads: Path) -> Path:
    """The folder that they are unpacked in."""
    pins = HERE / "wheels.txt"
    folder = downloads / f"wheels-{hashlib.sha256(pins.read_bytes()).hexdigest()[:12]}"
    if not (done := folder / "done").exists():
        options = ["--quiet", "--upgrade", "--no-compile", "--no-deps", "--require-hashes"]
        pip = [sys.executable, "-m", "pip", "install", *options, *FOR_PYODIDE]
        subprocess.run([*pip, "--target", str(folder), "-r", str(pins)], check=True)
        done.touch()
    return folder


def npm_package(name: str) -> Path:
    """The folder of one that deno.json names."""
    subprocess.run([DENO, "install", *_LOCKED], check=True)
    code = f"console.log(import.meta.resolve('{name}/package.json'))"
    address = subprocess.check_output([DENO, "eval", *_LOCKED, code], text=True)
    return Path(url2pathname(urlsplit(address.strip()).path)).parent


def under_pyodide(module: str, *arguments: str, **folders: Path) -> list[str]:
    """The command that runs a module there. Each folder is mounted as /name, and is on the path."""
    mounts = [f"{name}={folder.resolve()}" for name, folder in folders.items()]
    run = [
        DENO,
        "run",
        *_LOCKED,
        "--allow-read",
        "--allow-write",
        "--allow-env",
        "--allow-sys",
        HERE / "run.js",
    ]
    return [*map(str, run), *mounts, "--", module, *arguments]
