import asyncio
import gzip
import json
from importlib.resources import files
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from starlette.websockets import WebSocket
from streamlit.testing.v1.util import patch_config_options

from playground.hosts.browser_code import packed_plotly
from playground.hosts.streamlit.socket import converse
from playground.hosts.streamlit.tabs import Tab, answer_directly

PACKAGE = Path(__file__).parents[2] / "playground"


def head(frame):
    return json.loads(frame)["head"]


def adding(tab, count):
    edits = [{"op": "add", "points": [[9, place]], "label": 1, "id": place + 1} for place in range(count)]
    known = head(tab.answer("play", None))["workspace_id"]
    return {"workspace_id": known, "page": "play", "request": count, "edits": edits}


def talk(messages, **headers):
    """What the direct socket sends, up to its first frame, with no server or network."""
    sent, incoming = [], asyncio.Queue()
    incoming.put_nowait({"type": "websocket.connect"})
    for message in messages:
        incoming.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def send(message):
        sent.append(message)
        if message["type"] == "websocket.send":
            incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})

    scope = {
        "type": "websocket",
        "headers": [(name.encode(), text.encode()) for name, text in headers.items()],
    }
    with start_blocking_portal() as loop:
        loop.call(converse, WebSocket(scope, incoming.get, send))
    return sent


def test_each_id_reaches_its_own_tab():
    first, second = Tab(""), Tab("")
    adding(first, 1)
    answer_directly(adding(second, 2))
    assert [head(tab.answer("play", None))["fit"]["n"] for tab in (first, second)] == [8, 10]


def test_an_unknown_page_gets_no_answer():
    tab = Tab("")
    assert answer_directly(adding(tab, 1) | {"page": "elsewhere"}) is None


def test_a_tab_ends_with_its_streamlit_session():
    message = adding(Tab(""), 1)
    assert answer_directly(message) is None


def test_of_messages_that_wait_only_the_newest_is_answered():
    tab = Tab("")
    _, answer = talk([adding(tab, count) for count in (1, 2, 3)])
    assert (head(answer["bytes"])["request"], head(answer["bytes"])["fit"]["n"]) == (3, 11)


@pytest.mark.parametrize(
    ("origin", "options", "reply"),
    [
        ("https://app.example", {}, "accept"),
        ("https://other.example", {}, "close"),
        ("null", {}, "close"),
        ("https://other.example", {"server.corsAllowedOrigins": ["https://other.example"]}, "accept"),
        ("https://other.example", {"server.enableCORS": False}, "accept"),
        ("https://app.example", {"server.allowedHosts": ["mine.example"]}, "close"),
    ],
)
def test_the_socket_keeps_streamlits_rules_on_origin_and_host(origin, options, reply):
    tab = Tab("")
    with patch_config_options(options):
        assert talk([adding(tab, 1)], origin=origin, host="app.example")[0]["type"] == f"websocket.{reply}"


def test_plotly_is_served_as_it_ships():
    assert (
        gzip.decompress(packed_plotly())
        == files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    )


def test_the_browsers_code_and_the_templates_know_no_host():
    paths = [path for folder in ("web", "engine/templates") for path in (PACKAGE / folder).rglob("*.*")]
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths if path.suffix != ".woff2"}
    assert len(texts) > 40
    assert [name for name, text in texts.items() if "streamlit" in text.lower() or "--st-" in text] == []
