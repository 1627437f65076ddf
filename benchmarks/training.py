"""The Training page: playing a run, and jumping about in one."""

import random

from playwright.sync_api import sync_playwright

from benchmarks.page import clouds, tab
from benchmarks.report import heading, ms, row, target
from tests.browser.driving import Server, launch

# At this C, each goes on for thousands of steps.
RUNS = {
    "SMO": "C=10000",
    "SMO, RBF": "C=10000&kernel=rbf",
    "subgradient": "method=subgradient",
    "perceptron": "method=perceptron",
}


def run():
    heading(
        "Training on 200 points",
        "method",
        "steps in the run",
        "steps drawn a second",
        "slowest of 15 jumps",
        "target",
    )
    with sync_playwright() as playwright, Server() as server:
        browser = launch(playwright)
        for name, settings in RUNS.items():
            app = tab(browser, server.url).open(f"/training?{clouds(200)}&iterations=10000&{settings}")
            last, rate = (
                int(app.page.get_by_label("Step slider").get_attribute("max")),
                app.page.evaluate("probes.play(4)"),
            )
            jumps = [
                app.page.evaluate("step => probes.jump(step)", step)
                for step in random.Random(0).sample(range(last), 15)
            ]
            row(
                name,
                f"{last:,}",
                f"{rate:.0f}",
                ms(max(jumps)),
                target("55, 100 ms", rate >= 55 and max(jumps) < 0.1),
            )
            app.page.context.close()
