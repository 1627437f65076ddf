import argparse
from pathlib import Path

from playground.hosts.site.builder.pinned import CHECKOUT
from playground.hosts.site.builder.site import build_site

parser = argparse.ArgumentParser(prog="python -m playground.hosts.site.builder")
parser.add_argument("folder", type=Path)
folder = parser.parse_args().folder
if any(folder.glob("[!.]*")) and not (folder / "offline.js").exists():
    parser.error(f"{folder} holds other files. Give a new folder, or that of an earlier build.")
build_site(folder, CHECKOUT / "build/downloads")
print(f"The site is in {folder}. Try it with: python -m http.server -d {folder}")
