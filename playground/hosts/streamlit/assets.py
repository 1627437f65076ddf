"""Serves the browser's code. Each URL changes with what it names, so browsers never use a stale copy."""

from importlib.metadata import version
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from playground.hosts import browser_code

_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}

# Read once, so that an update under a running server cannot pair new scripts with old Python.
FILES = browser_code.read("hosts/streamlit/web")
APP = f"svm/app-{browser_code.digest(FILES)}"
PLOTLY = f"svm/plotly-{version('plotly')}.js"


def routes(root: str) -> list[BaseRoute]:
    # A browser never asks again for a module that failed, so each attempt has URLs of its own.
    return [Route(root + PLOTLY, _send_plotly), Route(root + APP + "/{attempt:int}/{name:path}", _send_file)]


async def _send_plotly(_: Request) -> Response:
    return Response(
        browser_code.packed_plotly(),
        headers=_FOR_GOOD | {"Content-Encoding": "gzip"},
        media_type=browser_code.TYPES[".js"],
    )


async def _send_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    return Response(FILES[name], headers=_FOR_GOOD, media_type=browser_code.TYPES[Path(name).suffix])
