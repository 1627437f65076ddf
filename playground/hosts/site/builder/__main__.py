import sys
from pathlib import Path

from playground.hosts.site.builder.site import build_site

folder = Path(sys.argv[1])
build_site(folder, folder.parent / "downloads")
print(f"The site is in {folder}. Try it with: python -m http.server -d {folder}")
