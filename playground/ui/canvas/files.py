"""Serves the browser's code. Each URL changes with what it names, so browsers never use a stale copy."""

import gzip
import re
import zlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

STATIC = Path(__file__).parent / "static"
APP = f"svm/app-{zlib.crc32(b''.join(path.read_bytes() for path in sorted(STATIC.iterdir()))):x}"
PLOTLY = f"svm/plotly-{version('plotly')}.js"


def routes(root: str) -> list[BaseRoute]:
    return [Route(root + PLOTLY, _send_plotly), Mount(root + APP, StaticFiles(directory=STATIC))]


@cache
def packed_plotly() -> bytes:
    """Compressed once. The server would do it for each visitor, and a class arrives all together."""
    code = files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    # One function holds the whole library. Browsers parse it twice, unless brackets say that it runs at once.
    code = re.sub(rb"(?s)(?<=: this, )\(\) => \{.*\}(?=\)\);\s*$)", rb"(\g<0>)", code, count=1)
    return gzip.compress(code, compresslevel=2)


async def _send_plotly(_: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(packed_plotly(), headers=headers, media_type="text/javascript")
