"""Rows of the report, printed as Markdown."""

import statistics
import time


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def ms(seconds):
    return f"{seconds * 1e3:,.1f} ms" if seconds < 0.02 else f"{seconds * 1e3:,.0f} ms"


def target(text, met):
    return f"{text}: {'met' if met else '**missed**'}"


def versus(what, ours, theirs, factor):
    row(what, ms(ours), ms(theirs), f"{theirs / ours:,.1f}×", target(f"{factor}×", theirs / ours >= factor))


def timed(work, repeats=5):
    """The median of several runs, in seconds."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)
