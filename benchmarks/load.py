"""A whole class at once, over real websockets on the loopback interface."""

import asyncio
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import requests

from benchmarks.client import visit
from benchmarks.files import as_csv
from benchmarks.report import heading, ms, row, target
from playground.hosts.streamlit.assets import PLOTLY
from tests.browser.driving import Server, streamlit_run

VISITORS, SECONDS, PAUSE = 100, 120, 2
EDITS, DRAGGERS = 20_000, 25


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def a_point(chance):
    return {
        "op": "add",
        "points": [[chance.uniform(-3, 3), chance.uniform(-3, 3)]],
        "label": chance.choice([1, -1]),
    }


async def student(server, number, times, direct):
    """True if the scene ends with this visitor's own points, all of them and no others."""
    chance = random.Random(number)
    async with visit(server, direct=direct) as client:
        expected, started = client.xs, time.monotonic() + chance.uniform(0, PAUSE)
        for turn in range(SECONDS // PAUSE):
            await asyncio.sleep(started + turn * PAUSE - time.monotonic())
            edit = a_point(chance)
            expected.append(edit["points"][0][0])
            times.append(await client.edit(edit))
        return client.xs == expected


async def whole_class(server, direct=True):
    times, peak = [], 0
    students = asyncio.gather(*(student(server, number, times, direct) for number in range(VISITORS)))
    while not students.done():
        peak = max(peak, megabytes(server))
        await asyncio.sleep(0.5)
    right, slow = sum(students.result()), statistics.quantiles(times, n=20)[-1]
    who = f"{VISITORS} visitors{'' if direct else ' through Streamlit'}"
    row(
        f"{who}, {len(times):,} edits: scenes that end right",
        right,
        target("all", right == VISITORS),
    )
    row(
        "95% answered within",
        f"{ms(slow)} (median {ms(statistics.median(times))})",
        target("250 ms", slow <= 0.25),
    )
    row("peak memory", f"{peak:.0f} MB", target("600 MB", peak < 600))


async def class_through_streamlit(server):
    await whole_class(server, direct=False)


async def stampede(server):
    """Everyone scans the QR code at once: a session and Plotly's code each, with nothing cached."""

    def fetch_plotly():
        # Left packed: each visitor's own device would unpack it.
        reply = requests.get(f"{server.url}/{PLOTLY}", stream=True)
        assert len(reply.raw.read()) > 1e6

    async def arrive():
        async with visit(server):
            await loop.run_in_executor(pool, fetch_plotly)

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
            await client.upload(table)
            await client.finish()
            assert client.head["fit"]["n"] == len(numbers)

    async def kernel():
        async with visit(server, "dataset=overlap&n=5000&noise=3&C=1e6&gamma=10", "kernels") as client:
            for _ in range(50):
                await client.ask([])

    async def drag():
        async with visit(server) as client:
            for turn in range(300):
                slide = {"op": "set", "name": "C", "value": str(1 + turn % 30), "gesture": "a drag"}
                await client.edit(slide, live=True, sides=turn % 3 == 0)

    async def drags():
        await asyncio.gather(*(drag() for _ in range(DRAGGERS)))

    await beside(server, f"{DRAGGERS} people dragging", drags())
    await beside(server, f"an upload of {len(table) / 1e6:.0f} MB", upload())
    await beside(server, "a very long kernel fit", kernel())


def run(parts=(stampede, whole_class, class_through_streamlit, long_run, waves, heavy_neighbours)):
    heading("Load on one server process", "what", "result", "target")
    # These clients should not wait two minutes to be forgotten.
    options = {waves: ("--server.disconnectedSessionTTL", "2")}
    for part in parts:
        with Server(streamlit_run("streamlit_app.py", *options.get(part, ()))) as server:
            asyncio.run(part(server))
