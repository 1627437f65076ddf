"""A class that opens one heavy link together, on a server that the kernel holds to a small host's memory."""

import asyncio
import json
import random
import re
import statistics
import time
from contextlib import AsyncExitStack
from pathlib import Path

import numpy as np

from benchmarks.client import visit
from benchmarks.files import as_csv
from benchmarks.load import a_point
from benchmarks.report import heading, ms, row, target
from tests.browser.driving import Server, streamlit_run

CAP, GOAL = 690, 550
# The cap counts what is reserved as well as what is used, so the threads get small stacks.
CAPPED = ["prlimit", f"--data={CAP * 10**6}", f"--stack={2**20}", *streamlit_run()]
KERNEL = "dataset=overlap&n=5000&C=10"


def peak_megabytes(server):
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])
        * 1024
        / 1e6
    )


async def gather(server, queries, page, upload=None):
    """The visitors' last frames, and the seconds that each took. All stay until the last is served."""

    async def one(query):
        started, client = time.perf_counter(), await stack.enter_async_context(visit(server, query, page))
        if upload:
            await client.upload(upload)
        await client.finish()
        return client, time.perf_counter() - started

    async with AsyncExitStack() as stack:
        return zip(*await asyncio.gather(*map(one, queries)), strict=True)


async def beside_a_bystander(server, what, queries, page, upload=None):
    async with visit(server) as bystander:
        crowd, times = asyncio.create_task(gather(server, queries, page, upload)), []
        while not crowd.done():
            times.append(await bystander.edit(a_point(random.Random(len(times)))))
            await asyncio.sleep(0.05)
    clients, waits = await crowd
    fitted = sum(client.head["fit"]["b"] is not None for client in clients)
    peak, median = peak_megabytes(server), statistics.median(times)
    row(
        what,
        f"{fitted} fits in {max(waits):.1f} s; {sum(client.was_queued for client in clients)} told to wait",
        f"{peak:.0f} MB",
        f"{ms(median)} (slowest {ms(max(times))})",
        target(f"all, {GOAL} MB, 250 ms", fitted == len(queries) and peak < GOAL and median <= 0.25),
    )


async def heat_map(server, kernel):
    def link(seed):
        return f"dataset=moons&n=200&kernel={kernel}&panel=tune&seed={seed}"

    await gather(server, [link(0)], "kernels")  # loads the code
    alone = statistics.median([[*await gather(server, [link(seed)], "kernels")][1][0] for seed in (1, 2, 3)])
    clients, waits = await gather(server, [link(4)] * 30, "kernels")
    maps = {json.dumps(client.parts["figure:tune"]["value"]) for client in clients}
    ratio = max(waits) / alone
    row(
        f"{kernel} heat map",
        ms(alone),
        ms(max(waits)),
        f"{ratio:.1f}×",
        target("one map, 3×", len(maps) == 1 and ratio <= 3),
    )


def scenarios():
    numbers = np.random.default_rng(0).normal(size=(200_000, 10))
    table = as_csv(numbers, np.sign(numbers[:, 0] + numbers[:, 5])).partition(b"\n")[2]
    return [
        ("30 on one kernel link of 5,000 points", [KERNEL] * 30, "kernels"),
        ("30 with a seed each", [f"{KERNEL}&seed={seed}" for seed in range(30)], "kernels"),
        ("10 on one link of 200,000 points", ["dataset=overlap&n=200000"] * 10, ""),
        (f"5 uploads of {len(table) / 1e6:.0f} MB", [""] * 5, "data", table),
    ]


def run():
    heading(
        f"A crowd, under a cap of {CAP} MB", "who", "served", "peak memory", "a bystander's edit", "target"
    )
    for scenario in scenarios():
        with Server(CAPPED) as server:
            asyncio.run(beside_a_bystander(server, *scenario))
    heading("One link for all", "what", "one visitor", "the last of 30", "ratio", "target")
    with Server() as server:
        for kernel in ("rbf", "poly"):
            asyncio.run(heat_map(server, kernel))
