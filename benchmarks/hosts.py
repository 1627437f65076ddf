"""The static site and the notebook, against the local server in the same run."""

import gzip
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.page import HERE, clouds, drag, presses, tab
from benchmarks.plain_browser import plain_chromium
from benchmarks.report import heading, ms, row, target
from tests.browser.driving import Server, launch
from tests.browser.jupyter import Lab, Notebook
from tests.browser.static_host import StaticHost

PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
READY = "probes.firstPicture.then(() => performance.now())"
DRAGS = {
    "a point, 200 points": (clouds(200), "", None),
    "the C slider, 200 points": (clouds(200), "", "C"),
    "a point, 5,000 points": (clouds(5_000), "", None),
    "RBF, 200 points": (clouds(200), "kernels", None),
    "RBF, 2,000 points": (clouds(2_000), "kernels", None),
}
WAITS = {
    "heat map, 200 points": f"/kernels?{clouds(200, 'moons')}&panel=tune",
    "RBF from nothing, 5,000 points": f"/kernels?{clouds(5_000)}",
}


def starts(browser, host):
    heading("The site's start, from this machine", "what", "result", "target")
    times = []
    with plain_chromium(browser.browser_type, HERE / "probes.js") as new_tab:
        for _ in range(5):
            with new_tab() as page:
                host.served.clear()
                page.goto(f"{host.url}/")
                first, painted, served = page.evaluate(READY), page.evaluate(PAINTED), set(host.served)
                page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
                page.goto(f"{host.url}/")
                times.append((painted, first, page.evaluate(READY)))
    painted, first, second = (statistics.median(column) / 1e3 for column in zip(*times, strict=True))
    size = (
        sum(len(gzip.compress(Path(path).read_bytes(), 6)) for path in served if "readers" not in path) / 1e6
    )
    row("the opening picture", ms(painted), target("1 s", painted <= 1))
    row("the first fit, first visit", ms(first), "")
    row("the first fit, second visit", ms(second), target("3 s", second <= 3))
    row("fetched for the first fit, compressed", f"{size:.1f} MB", target("12 MB", size <= 12))


def gestures(browser, host, server):
    heading("The site against the local server", "what", "site", "server", "ratio", "target")

    def report(what, shown, ratio):
        row(what, *shown, f"{ratio:.2f}×", target("1.2×", ratio <= 1.2))

    for n in (20, 500):
        times = [
            presses(tab(browser, at.url), f"/?{clouds(n)}&view=-4.5,4.5,-4.5,4.5") for at in (host, server)
        ]
        report(f"a press, {n} points", map(ms, times), times[0] / times[1])
    for what, options in DRAGS.items():
        rates = [drag(tab(browser, at.url), *options)["refits"] for at in (host, server)]
        report(f"refits a second: {what}", (f"{rate:.0f}" for rate in rates), rates[1] / rates[0])
    for what, link in WAITS.items():
        times = [_wait(tab(browser, at.url), link) for at in (host, server)]
        row(what, *map(ms, times), f"{times[0] / times[1]:.2f}×", "")


def _wait(app, link):
    """By way of Back, so that neither host's start counts."""
    app.open("/kernels").page.evaluate("link => history.pushState(null, '', '?' + link.split('?')[1])", link)
    app.page.evaluate("history.pushState(null, '', '?')")
    started = time.perf_counter()
    app.page.evaluate("history.back()")
    app.page.wait_for_selector(f"[data-fit*='\"n\":{link.split('n=')[1].split('&')[0]},']", state="attached")
    seconds = app.settle() and time.perf_counter() - started
    app.page.context.close()
    return seconds


def notebook(browser, server):
    heading("JupyterLab against the local server", "refits a second", "notebook", "server", "ratio")
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        for what, (query, page, slider) in DRAGS.items():
            app, link = tab(browser, lab.url), f"/{page}?{query}&add=0.513,0.537,-1"
            widget = Notebook(app, lab, f"from playground import explore\nexplore({link!r})").widget()
            options = {"from": widget.pixel(0.513, 0.537), "slider": slider, "seconds": 4}
            found = app.page.evaluate("options => probes.drag(options)", options)
            app.page.context.close()
            ours, theirs = (
                found["refits"] / found["seconds"],
                drag(tab(browser, server.url), query, page, slider)["refits"],
            )
            row(what, f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.2f}×")


def run():
    with sync_playwright() as playwright, Server() as server, StaticHost() as host:
        browser = launch(playwright)
        starts(browser, host)
        gestures(browser, host, server)
        notebook(browser, server)
