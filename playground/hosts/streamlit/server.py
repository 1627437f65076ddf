"""What the app adds to Streamlit's server."""

import json
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.cli_util import open_browser
from streamlit.url_util import make_url_path
from streamlit.web.server.server_util import get_url

from playground.hosts import browser_code
from playground.hosts.streamlit import assets, socket


def routes() -> list[BaseRoute]:
    root = make_url_path(st.get_option("server.baseUrlPath"), "")
    return [WebSocketRoute(root + socket.PATH, socket.converse), *assets.routes(root)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=browser_code.packed_plotly, daemon=True).start()
    # The engine loads now, and not for the first visitor, by when an update may have replaced its files.
    threading.Thread(target=import_module, args=["playground.hosts.streamlit.page"], daemon=True).start()
    url = get_url(st.get_option("browser.serverAddress"))
    print(f"SVM Playground is at {url}", flush=True)
    # Streamlit does this itself only for an app without routes of its own.
    if not st.get_option("server.headless"):
        open_browser(url)
    yield


def _without_error_dialogs(app: ASGIApp) -> ASGIApp:
    """Streamlit's "Connection error" would cover our own banner. Its switch is in a reply that it writes."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].endswith("/_stcore/host-config"):
            return await app(scope, receive, send)

        async def amend(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif message["body"].startswith(b"{"):
                message["body"] = json.dumps(
                    json.loads(message["body"]) | {"blockErrorDialogs": True}
                ).encode()
            await send(message)

        return await app(scope, receive, amend)

    return serve


MIDDLEWARE = [Middleware(_without_error_dialogs)]
