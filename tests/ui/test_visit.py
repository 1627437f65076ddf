import asyncio
import json

from anyio.from_thread import start_blocking_portal
from starlette.websockets import WebSocket

from playground.ui.direct import converse
from playground.ui.visit import Visit, answer_directly
from tests.visitor import Visitor


def adding(epoch, count):
    edits = [{"op": "add", "points": [[9, place]], "label": 1, "id": place + 1} for place in range(count)]
    return {"epoch": epoch, "page": "play", "request": count, "edits": edits}


def test_each_epoch_reaches_its_own_desk():
    first, second = Visitor(), Visitor()
    answer_directly(adding(second.desk.epoch, 2))
    assert (len(first.scene.points), len(second.scene.points)) == (8, 10)


def test_an_unknown_page_gets_no_answer():
    visitor = Visitor()
    assert answer_directly(adding(visitor.desk.epoch, 1) | {"page": "elsewhere"}) is None


def test_a_visit_ends_with_its_streamlit_session():
    visitor = Visitor()
    epoch = visitor.desk.epoch
    del visitor
    assert answer_directly(adding(epoch, 1)) is None


def test_a_run_that_nobody_asked_for_keeps_the_canvas_size():
    visitor = Visitor().send(width=300, height=200)
    serial = visitor.head["serial"]
    visitor.exchange({})
    assert (visitor.head["shape"], visitor.head["serial"]) == ([300, 200], serial + 1)


def test_of_messages_that_wait_only_the_newest_is_answered():
    visit, heads, incoming = Visit(""), [], asyncio.Queue()
    incoming.put_nowait({"type": "websocket.connect"})
    for count in (1, 2, 3):
        text = json.dumps(adding(visit.desk("own").epoch, count))
        incoming.put_nowait({"type": "websocket.receive", "text": text})

    async def send(message):
        if message["type"] == "websocket.send":
            heads.append(json.loads(message["bytes"])["head"])
            incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})

    with start_blocking_portal() as loop:
        loop.call(converse, WebSocket({"type": "websocket"}, incoming.get, send))
    assert [(head["request"], head["fit"]["n"]) for head in heads] == [(3, 11)]
