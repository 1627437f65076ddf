"""The pages in a real browser, against the stock build."""

import contextlib
import statistics
import time
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.files import as_csv
from benchmarks.plain_browser import plain_chromium
from benchmarks.report import heading, ms, row, target, timed, versus
from playground.data.datasets import DATASETS
from playground.scene.link import read_link
from tests.browser.delay import delayed
from tests.browser.driving import CANVAS, App, Server, launch, streamlit_run

HERE = Path(__file__).parent
STOCK = streamlit_run("app.py", "--runner.postScriptGC", "false", "--browser.gatherUsageStats", "false")
# Nodes of the stock build's grid, clear of the clouds so that a press adds a point.
SPOTS = [(x, y) for y in (3.2, -3.2, 2.8, -2.8) for x in np.sign(-y) * np.array([3.2, 2.8, 2.4, 2])]
STOCK_CANVAS = ".st-key-canvas .js-plotly-plot"


def stock_server():
    return Server(STOCK, cwd=HERE / "stock")


def tab(browser, url):
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.add_init_script(path=HERE / "probes.js")
    return App(page, url)


def clouds(n, dataset="overlap"):
    return f"dataset={dataset}&n={n}&seed=0&margin=soft&C=1&snap=off"


def presses(app, path, plot=CANVAS):
    app.page.goto(app.url + path)
    app.page.evaluate("probes.firstPicture")
    times = []
    for spot in SPOTS:
        time.sleep(0.5)
        app.page.mouse.move(*app.pixel(*spot, plot))
        time.sleep(0.15)
        app.page.evaluate("probes.armPress()")
        app.page.mouse.down()
        app.page.mouse.up()
        times.append(
            app.page.evaluate("Promise.race([probes.press, new Promise(end => setTimeout(end, 5000))])")
        )
    app.page.context.close()
    return statistics.median(filter(None, times[2:])) / 1e3


@contextlib.contextmanager
def driven_tab(browser):
    page = tab(browser, "").page
    with page.context:
        yield page


def first_picture(new_tab, server):
    with new_tab() as page:
        started = time.time()
        with server:
            page.goto(server.url)
            return page.evaluate("probes.firstPicture") / 1e3 - started


def starts(what, new_tab):
    # In turns, so that a slow minute of the machine falls on both.
    times = [[first_picture(new_tab, make()) for make in (Server, stock_server)] for _ in range(9)]
    versus(what, *np.median(times, axis=0), 1.5)


def drag(app, query, page="", slider=None):
    """Circles with a violator, so that every move changes the fit."""
    app.open(f"/{page}?{query}&add=0.513,0.537,-1")
    found = app.page.evaluate(
        "options => probes.drag(options)", {"from": app.pixel(0.513, 0.537), "slider": slider, "seconds": 4}
    )
    app.page.context.close()
    return found | {name: found[name] / found["seconds"] for name in ("refits", "sides")}


def against_stock(browser, server):
    heading("The page against the stock build", "what", "ours", "stock", "ratio", "target")
    with stock_server() as stock:
        for n in (20, 500):
            ours = presses(
                tab(browser, server.url),
                f"/?{clouds(n)}&view=-4.5,4.5,-4.5,4.5",
            )
            theirs = presses(tab(browser, stock.url), f"/?n={n}", STOCK_CANVAS)
            versus(f"press to the frame with the new fit, {n} points", ours, theirs, 7)
    with plain_chromium(browser.browser_type, HERE / "probes.js") as plain_tab:
        starts("server start to first picture", plain_tab)
    starts("the same with a debugger attached", partial(driven_tab, browser))


def drags(browser, server):
    heading("Drags", "what", "refits a second", "hinge plots a second", "all agree after release", "target")

    def report(what, found, wanted, sides=0):
        met = found["refits"] >= wanted and found["sides"] >= sides and found["settling"] <= 0.1
        goal = target(f"{wanted}, {f'{sides}, ' * bool(sides)}100 ms", met) if wanted else ""
        row(
            what,
            f"{found['refits']:.0f}",
            f"{found['sides']:.0f}" if found["sides"] else "",
            ms(found["settling"]),
            goal,
        )

    for n, wanted in ((20, 55), (500, 55), (5_000, 10), (50_000, 0)):
        for slider in (None, "C"):
            found = drag(tab(browser, server.url), clouds(n), slider=slider)
            report(f"{'the C slider' if slider else 'a point'}, {n:,} points", found, wanted, 30 * (n <= 500))
    for dataset in ("separable", "imbalanced"):
        report(f"a point, 5,000 {dataset}", drag(tab(browser, server.url), clouds(5_000, dataset)), 10)
    for dataset, (n, wanted) in product(("moons", "overlap"), ((200, 55), (2_000, 40))):
        report(
            f"RBF, a point, {n:,} {dataset}",
            drag(tab(browser, server.url), clouds(n, dataset), "kernels"),
            wanted,
        )
    report(
        "Choose C, the C slider, 200 points", drag(tab(browser, server.url), clouds(200), "choose_c", "C"), 55
    )
    report(
        "a point, with the Solution tab open",
        drag(tab(browser, server.url), "dataset=outlier&snap=off&panel=solution"),
        0,
    )
    report(
        "a lesson, a point", drag(tab(browser, server.url), "lesson=outlier&step=3&snap=off", "lessons"), 0
    )
    for slider in (None, "C"):
        app = tab(browser, server.url)
        app.page.add_init_script("probes.refuseDirectSocket()")
        what = f"{'the C slider' if slider else 'a point'}, 20 points, through Streamlit"
        report(what, drag(app, clouds(20), slider=slider), 0)
    with delayed(server, 0.1) as url:
        found = drag(tab(browser, url), clouds(20))
    report(
        f"100 ms of delay; point under the hand in {found['followed'] / found['frames']:.0%} of frames",
        found,
        0,
    )


def waits(browser, server):
    heading("Waits, in a tab that is already open", "what", "time", "target")
    app = tab(browser, server.url)

    def report(what, work, limit=None):
        seconds = timed(work, 1)
        row(what, ms(seconds), target(f"{limit} s", seconds <= limit) if limit else "")

    def resize(n):
        app.page.get_by_role("spinbutton", name="Points").fill(str(n))
        app.page.keyboard.press("Enter")
        assert app.fit["n"] == n

    app.open(f"/?{clouds(20)}").press("Data set: Overlapping clouds")
    report("100,000 points drawn", lambda: resize(100_000), 2)
    app.page.keyboard.press("Escape")
    report("one more added to them", lambda: app.click(*read_link(clouds(100_000)).view[0:4:3]))
    for n, limit in ((200, 1), (20_000, 5)):
        app.open(f"/?{clouds(n)}")
        report(f"Choose C complete, {n:,} points", lambda: app.go("Choose C", "choose_c"), limit)
    app.open(f"/kernels?{clouds(200, 'moons')}")
    report("heat map over C and γ, 200 points", lambda: app.press("Tune C and γ"))
    report("Share with its QR code", lambda: app.press("Share"))
    for n in (2_000, 200_000):
        data = as_csv(*DATASETS["overlap"].points(n, 1, 2))
        app.open("/data")
        report(f"a file of {n:,} rows drawn", partial(upload, app, data, n))


def upload(app, data, n):
    file = {"name": "points.csv", "mimeType": "text/csv", "buffer": data}
    app.page.locator("input[type=file]").set_input_files(file)
    app.page.wait_for_selector(f"[data-fit*='\"n\":{n},']", state="attached")


def run(parts=(against_stock, drags, waits)):
    with sync_playwright() as playwright, Server() as server:
        browser = launch(playwright)
        for part in parts:
            part(browser, server)
