"""Test points, weights, feature maps and pins: the API against scikit-learn, and drags on the page."""

from functools import partial

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn.svm import SVC

from benchmarks.page import clouds, drag, tab
from benchmarks.report import heading, row, target, timed, versus
from playground import fit, fit_kernel, fit_lifted, load_dataset
from playground.scene.link import read_link
from playground.scene.resampling import plan_of, resampling
from playground.scene.samples import fresh_sample
from playground.steps import finish
from playground.svm.expressions import read_features
from tests.browser.driving import Server, launch

PINS = "pins=kernel%3Dlinear|kernel%3Drbf|kernel%3Drbf%26gamma%3D10|kernel%3Dpoly"
DRAGS = [
    ("500 test points, a point", "", "fresh=500", None, 55),
    ("500 test points, the C slider", "", "fresh=500", "C", 55),
    ("500 test points, their tab open", "", "fresh=500&panel=test", None, 55),
    ("500 test points, RBF", "kernels", "fresh=500", None, 55),
    ("balanced, with two points weighed", "", "class_weight=balanced&weights=1:3,2:0&panel=weights", None, 0),
    ("two features, beside their space", "kernels", "kernel=lifted&features=x1*x2,x1&panel=lift", None, 0),
    ("three features, beside their space", "kernels", "kernel=lifted&panel=lift", None, 0),
    ("30 fresh samples, the C slider", "", "resample=fresh&panel=test", "C", 0),
    ("four pins", "kernels", f"{PINS}&panel=pins", None, 0),
]


def _by_svc(samples, test):
    return [SVC(kernel="linear").fit(sample.X, sample.y).score(test.X, test.y) for sample in samples]


def api():
    heading("Weights and features against `SVC`", "what", "ours", "theirs", "ratio", "target")
    for n in (200, 5_000):
        (X, y), own = load_dataset("imbalanced", n=n, seed=7), np.random.default_rng(0).uniform(0.1, 3, n)
        for kernel, fitter in (("linear", fit), ("rbf", fit_kernel)):
            ours = timed(partial(fitter, X, y, class_weight="balanced", sample_weight=own))
            versus(
                f"{kernel}, weighted, {n:,} points",
                ours,
                timed(partial(SVC(kernel=kernel, gamma=1, class_weight="balanced").fit, X, y, own), 3),
                2,
            )
        X, y = load_dataset("four-clouds", n=n, noise=2, seed=7)
        for features in ("x1*x2, x1", "x1^2, x2^2, x1*x2"):
            peer = partial(SVC(kernel="linear").fit, read_features(features)(X), y)
            versus(
                f"({features}), {n:,} points",
                timed(partial(fit_lifted, X, y, 1, features)),
                timed(peer, 3),
                2,
            )
    for n in (60, 2_000):
        plan = plan_of(read_link(f"dataset=overlap&n={n}&fresh=500&resample=fresh"))
        peer = partial(_by_svc, [fresh_sample("overlap", n, 1, 0, draw) for draw in range(1, 31)], plan.test)
        versus(
            f"30 samples of {n:,}", timed(lambda plan=plan: finish(resampling(plan)), 3), timed(peer, 3), 2
        )


def run():
    api()
    heading("Drags among 100 points", "what", "refits a second", "target")
    with sync_playwright() as playwright, Server() as server:
        browser = launch(playwright)
        for what, page, settings, slider, wanted in [("nothing else", "", "", None, 0), *DRAGS]:
            rate = drag(tab(browser, server.url), f"{clouds(100)}&{settings}", page, slider)["refits"]
            row(what, f"{rate:.0f}", target(wanted, rate >= wanted) if wanted else "")
