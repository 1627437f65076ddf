"""What the app adds to Streamlit's server."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.routing import BaseRoute, WebSocketRoute
from streamlit.cli_util import open_browser
from streamlit.url_util import make_url_path
from streamlit.web.server.server_util import get_url

from playground.ui import direct
from playground.ui.canvas import files


def routes() -> list[BaseRoute]:
    root = make_url_path(st.get_option("server.baseUrlPath"), "")
    return [WebSocketRoute(root + direct.PATH, direct.converse), *files.routes(root)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=files.packed_plotly, daemon=True).start()
    # Streamlit does this itself only for an app without routes of its own.
    if not st.get_option("server.headless"):
        open_browser(get_url(st.get_option("browser.serverAddress")))
    yield
