"""A whole class at once, over real websockets on the loopback interface."""

import asyncio
import base64
import contextlib
import json
import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.report import heading, ms, row, target
from benchmarks.solver import as_csv
from tests.browser.driving import Server, streamlit_run

VISITORS, SECONDS, PAUSE = 100, 120, 2
EDITS = 20_000


class Client:
    """Speaks Streamlit's protocol as a browser tab does."""

    def __init__(self, socket, query, page):
        self.socket, self.query, self.page = socket, query, page
        self.request, self.parts, self.widgets = 0, {}, {}

    async def rerun(self, fill=lambda state: None):
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.page_name = self.query, self.page
        fill(message.rerun_script)
        await self.socket.send(message.SerializeToString())
        while True:
            element = (answer := await self.receive()).delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.HasField("file_uploader"):
                self.widgets["upload"] = element.file_uploader.id
            if element.bidi_component.bytes:
                self.loader = element.bidi_component.js_content
                frame = json.loads(element.bidi_component.bytes)
                self.head, self.fragment = frame["head"], answer.delta.fragment_id
                self.widgets["canvas"] = element.bidi_component.id
                self.parts |= frame["parts"]
                return

    async def receive(self):
        answer = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 60))
        if answer.new_session.initialize.session_id:
            self.session = answer.new_session.initialize.session_id
        return answer

    async def edit(self, edit):
        """Returns the seconds until the answer."""
        self.request += 1
        have = {name: part["version"] for name, part in self.parts.items()}
        message = {"request": self.request, "epoch": self.head["epoch"], "have": have}
        value = json.dumps({"message": message | {"edits": [edit | {"id": self.request}]}})

        def fill(state):
            state.fragment_id = self.fragment
            state.widget_states.widgets.add(id=self.widgets["canvas"], json_value=value)

        started = time.perf_counter()
        await self.rerun(fill)
        assert self.head["acknowledged"] == self.request
        return time.perf_counter() - started

    async def upload(self, server, data):
        ask = BackMsg()
        ask.file_urls_request.file_names.append("big.csv")
        ask.file_urls_request.session_id = self.session
        await self.socket.send(ask.SerializeToString())
        while not (urls := (await self.receive()).file_urls_response.file_urls):
            pass
        sent = await asyncio.to_thread(
            requests.put, server.url + urls[0].upload_url, files={"file": ("big.csv", data)}
        )
        sent.raise_for_status()

        def fill(state):
            files = state.widget_states.widgets.add(id=self.widgets["upload"]).file_uploader_state_value
            files.uploaded_file_info.add(
                name="big.csv", size=len(data), file_id=urls[0].file_id, file_urls=urls[0]
            )

        await self.rerun(fill)

    @property
    def xs(self):
        return np.frombuffer(base64.b64decode(self.parts["points"]["value"]["x"]["bdata"])).tolist()


@contextlib.asynccontextmanager
async def visit(server, query="dataset=overlap&n=40", page=""):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(
        address, subprotocols=["streamlit"], max_size=None, proxy=None, open_timeout=60
    ) as socket:
        client = Client(socket, query, page)
        await client.rerun()
        yield client


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def a_point(chance):
    return {
        "op": "add",
        "points": [[chance.uniform(-3, 3), chance.uniform(-3, 3)]],
        "label": chance.choice([1, -1]),
    }


async def student(server, number, times):
    """True if the scene ends with this visitor's own points, all of them and no others."""
    chance = random.Random(number)
    async with visit(server) as client:
        expected, started = client.xs, time.monotonic() + chance.uniform(0, PAUSE)
        for turn in range(SECONDS // PAUSE):
            await asyncio.sleep(started + turn * PAUSE - time.monotonic())
            edit = a_point(chance)
            expected.append(edit["points"][0][0])
            times.append(await client.edit(edit))
        return client.xs == expected


async def whole_class(server):
    times, peak = [], 0
    students = asyncio.gather(*(student(server, number, times) for number in range(VISITORS)))
    while not students.done():
        peak = max(peak, megabytes(server))
        await asyncio.sleep(0.5)
    right, slow = sum(students.result()), statistics.quantiles(times, n=20)[-1]
    row(
        f"{VISITORS} visitors, {len(times):,} edits: scenes that end right",
        right,
        target("all", right == VISITORS),
    )
    row(
        "95% answered within",
        f"{ms(slow)} (median {ms(statistics.median(times))})",
        target("250 ms", slow <= 0.25),
    )
    row("peak memory", f"{peak:.0f} MB", target("600 MB", peak < 600))


async def stampede(server):
    """Everyone scans the QR code at once: a session and Plotly's code each, with nothing cached."""

    async def arrive():
        async with visit(server) as client:
            folder = re.search(r'"plotly": "(.*?)"', client.loader)[1]
            (await loop.run_in_executor(pool, requests.get, f"{server.url}/{folder}")).raise_for_status()

    loop, pool, started, peak = asyncio.get_running_loop(), ThreadPoolExecutor(VISITORS), time.monotonic(), 0
    crowd = asyncio.gather(*(arrive() for _ in range(VISITORS)))
    while not crowd.done():
        peak = max(peak, megabytes(server))
        await asyncio.sleep(0.05)
    await crowd
    served = f"{time.monotonic() - started:.1f} s (peak {peak:.0f} MB)"
    row(f"{VISITORS} arrive at a cold server: all served in", served, target("600 MB", peak < 600))


async def long_run(server):
    chance, readings = random.Random(0), []
    async with visit(server) as client:
        for turn in range(1, EDITS + 1):
            await client.edit(a_point(chance) if turn % 50 else {"op": "load", "value": "overlap"})
            if turn % (EDITS // 4) == 0:
                readings.append(megabytes(server))
    shown = ", ".join(f"{reading:.0f}" for reading in readings)
    row(
        f"memory after each quarter of {EDITS:,} edits",
        f"{shown} MB",
        target("flat", readings[-1] < readings[0] * 1.05),
    )


async def waves(server):
    """Each wave of visitors leaves, and is forgotten, before the next."""

    async def short_visit():
        async with visit(server, "dataset=overlap&n=5000") as client:
            for turn in range(5):
                await client.edit(a_point(random.Random(turn)))

    readings = []
    for _ in range(6):
        await asyncio.gather(*(short_visit() for _ in range(VISITORS)))
        await asyncio.sleep(3)
        readings.append(megabytes(server))
    shown = ", ".join(f"{reading:.0f}" for reading in readings)
    row(
        f"memory after each wave of {VISITORS} has left",
        f"{shown} MB",
        target("flat", readings[-1] < readings[2] * 1.05),
    )


async def beside(server, what, heavy):
    async with visit(server) as client:
        work, times, peak = asyncio.create_task(heavy), [], 0
        while not work.done():
            times.append(await client.edit(a_point(random.Random(len(times)))))
            peak = max(peak, megabytes(server))
            await asyncio.sleep(0.05)
        await work
    row(
        f"slowest answer beside {what}",
        f"{ms(max(times))} (peak {peak:.0f} MB)",
        target("1 s", max(times) <= 1),
    )


async def heavy_neighbours(server):
    numbers = np.random.default_rng(0).normal(size=(200_000, 10))
    table = b"\n".join(as_csv(numbers, np.sign(numbers[:, 0] + numbers[:, 5])).split(b"\n")[1:])

    async def upload():
        async with visit(server, "", "data") as client:
            await client.upload(server, table)
            assert client.head["fit"]["n"] == len(numbers)

    async def kernel():
        async with visit(server, "dataset=overlap&n=5000&noise=3&C=1e6&gamma=10", "kernels"):
            pass

    await beside(server, f"an upload of {len(table) / 1e6:.0f} MB", upload())
    await beside(server, "the slowest kernel fit", kernel())


def run(parts=(stampede, whole_class, long_run, waves, heavy_neighbours)):
    heading("Load on one server process", "what", "result", "target")
    # These clients have no cookies for the upload's token, and should not wait two minutes to be forgotten.
    options = {
        heavy_neighbours: ("--server.enableXsrfProtection", "false"),
        waves: ("--server.disconnectedSessionTTL", "2"),
    }
    for part in parts:
        with Server(streamlit_run("streamlit_app.py", *options.get(part, ()))) as server:
            asyncio.run(part(server))
