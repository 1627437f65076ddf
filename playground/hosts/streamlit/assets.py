"""Serves the browser's code. Each URL changes with what it names, so browsers never use a stale copy."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

_PACKAGE = Path(__file__).parents[2]
# Not from mimetypes, which on Windows takes whatever the registry says of .js.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".woff2": "font/woff2"}
_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}

# Read once, so that an update under a running server cannot pair new scripts with old Python.
FILES = {
    path.relative_to(_PACKAGE).as_posix(): path.read_bytes()
    for folder in ("web", "hosts/streamlit/web")
    for path in sorted((_PACKAGE / folder).rglob("*"))
    if path.suffix in _TYPES
}
APP = f"svm/app-{hashlib.sha256(b''.join(FILES.values())).hexdigest()[:12]}"
PLOTLY = f"svm/plotly-{version('plotly')}.js"


def routes(root: str) -> list[BaseRoute]:
    # A browser never asks again for a module that failed, so each attempt has URLs of its own.
    return [Route(root + PLOTLY, _send_plotly), Route(root + APP + "/{attempt:int}/{name:path}", _send_file)]


@cache
def packed_plotly() -> bytes:
    """Compressed once. The server would do it for each visitor, and a class arrives all together."""
    return gzip.compress(files("plotly").joinpath("package_data/plotly.min.js").read_bytes(), compresslevel=2)


async def _send_plotly(_: Request) -> Response:
    return Response(
        packed_plotly(), headers=_FOR_GOOD | {"Content-Encoding": "gzip"}, media_type=_TYPES[".js"]
    )


async def _send_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    return Response(FILES[name], headers=_FOR_GOOD, media_type=_TYPES[Path(name).suffix])
