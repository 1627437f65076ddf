"""The files that a host hands to the browser."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# Not from mimetypes, which on Windows takes whatever the registry says of .js.
TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".woff2": "font/woff2"}


def read(hosts_own: str) -> dict[str, bytes]:
    """The workbench's files and those in the host's own folder, by their paths in the package."""
    return {
        path.relative_to(_PACKAGE).as_posix(): path.read_bytes()
        for folder in ("web", hosts_own)
        for path in sorted((_PACKAGE / folder).rglob("*"))
        if path.suffix in TYPES
    }


def digest(code: dict[str, bytes]) -> str:
    return hashlib.sha256(repr(code).encode()).hexdigest()[:12]


@cache
def packed_plotly() -> bytes:
    """Compressed once. A server would do it for each visitor, and a class arrives all together."""
    return gzip.compress(files("plotly").joinpath("package_data/plotly.min.js").read_bytes(), compresslevel=2)
