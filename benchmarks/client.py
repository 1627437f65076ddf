"""A visitor without a browser, over real websockets on the loopback interface."""

import asyncio
import base64
import contextlib
import json
import time

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from playground.hosts.streamlit.socket import PATH


class Client:
    """Speaks to the server as a browser tab does. Without `direct`, its edits go through Streamlit."""

    def __init__(self, socket, direct, query, page):
        self.socket, self.direct, self.query, self.page = socket, direct, query, page
        self.request, self.last_id, self.parts, self.was_queued = 0, 0, {}, False

    async def rerun(self, fill=lambda state: None):
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.page_name = self.query, self.page
        fill(message.rerun_script)
        await self.socket.send(message.SerializeToString())
        while True:
            element = (answer := await self.receive()).delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.bidi_component.bytes:
                self.component, self.fragment = element.bidi_component.id, answer.delta.fragment_id
                return self.take(element.bidi_component.bytes)

    async def receive(self):
        return ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 60))

    def take(self, data):
        frame = json.loads(data)
        self.head = frame["head"]
        self.parts |= frame["parts"]
        self.was_queued |= self.head["queued"]

    async def edit(self, edit, **fields):
        """Returns the seconds until the answer."""
        self.last_id, started = self.last_id + 1, time.perf_counter()
        while self.head["acknowledged"] < self.last_id:
            await self.ask([edit | {"id": self.last_id}], **fields)
        return time.perf_counter() - started

    async def finish(self):
        while self.head["working"]:
            await self.ask([])

    async def ask(self, edits, **fields):
        self.request += 1
        message = fields | {
            "request": self.request,
            "workspace_id": self.head["workspace_id"],
            "page": self.head["page"],
            "have": {name: part["version"] for name, part in self.parts.items()},
            "edits": edits,
        }

        def fill(state):
            state.fragment_id = self.fragment
            state.widget_states.widgets.add(id=self.component, json_value=json.dumps({"message": message}))

        if self.direct:
            await self.direct.send(json.dumps(message))
            self.take(await asyncio.wait_for(self.direct.recv(), 60))
        else:
            await self.rerun(fill)

    async def upload(self, data, piece=393_216):
        for at in [*range(0, len(data), piece), len(data)]:
            text, more = base64.b64encode(data[at : at + piece]).decode(), at < len(data)
            await self.edit(
                {"op": "file", "name": "a.csv", "size": len(data), "offset": at, "data": text, "more": more}
            )

    @property
    def xs(self):
        return np.frombuffer(base64.b64decode(self.parts["points"]["value"]["x"]["bdata"])).tolist()


@contextlib.asynccontextmanager
async def visit(server, query="dataset=overlap&n=40", page="", direct=True):
    def socket(path, **options):
        return connect(
            f"ws://127.0.0.1:{server.port}/{path}", max_size=None, proxy=None, open_timeout=60, **options
        )

    async with (
        socket("_stcore/stream", subprotocols=["streamlit"]) as streamlits,
        socket(PATH) if direct else contextlib.nullcontext() as own,
    ):
        client = Client(streamlits, own, query, page)
        await client.rerun()
        yield client
