"""A websocket that answers the canvas without a Streamlit rerun, which would cost more than the answer."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

import anyio
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState
from streamlit import config
from streamlit.url_util import get_hostname
from streamlit.web.server.server_util import allowlisted_origins
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

PATH = "svm/socket"


async def converse(socket: WebSocket) -> None:
    if not _is_welcome(socket.headers.get("origin"), socket.headers.get("host")):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    # A thread for each visitor, so that a crowd's slow fits keep nobody else waiting for one.
    thread = anyio.CapacityLimiter(1)
    await socket.accept()
    with suppress(WebSocketDisconnect):
        async with aclosing(_newest_messages(socket)) as messages:
            async for message in messages:
                frame = await anyio.to_thread.run_sync(_answer, message, limiter=thread)
                if frame is None:
                    break
                await socket.send_bytes(frame)
        if socket.client_state is WebSocketState.CONNECTED:
            await socket.close()


def _is_welcome(origin: str | None, host: str | None) -> bool:
    """Streamlit's rules for its own socket, less its last resort of asking another host for our address."""
    if not is_host_allowed(host):
        return False
    if origin is None or origin.partition("//")[2] == host or not config.get_option("server.enableCORS"):
        return True
    named = {"localhost", "127.0.0.1", config.get_option("browser.serverAddress")}
    return get_hostname(origin) in named | set(map(get_hostname, allowlisted_origins()))


async def _newest_messages(socket: WebSocket) -> AsyncGenerator[object, None]:
    """Each message repeats the edits not yet acknowledged, so one that has been overtaken needs no answer."""
    newest: deque[object] = deque(maxlen=1)
    news = asyncio.Event()

    async def listen() -> None:
        # Anything but JSON text ends the conversation.
        with suppress(KeyError, ValueError, RecursionError):
            async for message in socket.iter_json():
                newest.append(message)
                news.set()

    listening = asyncio.create_task(listen())
    listening.add_done_callback(lambda _: news.set())
    try:
        while await news.wait() and not listening.done():
            news.clear()
            yield newest.pop()
    finally:
        listening.cancel()


def _answer(message: object) -> bytes | None:
    from playground.hosts.streamlit.tabs import (
        answer_directly,  # NumPy stays off the way to the server's start
    )

    return answer_directly(message)
