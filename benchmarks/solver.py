"""The Python API against scikit-learn."""

import contextlib
import warnings
from functools import partial

import numpy as np
from sklearn.svm import SVC, LinearSVC

from benchmarks.report import heading, ms, row, target, timed, versus
from playground import NotSeparable, breakpoints, fit
from playground.data.datasets import DATASETS


def shapes(n, seed=1):
    X, y = DATASETS["overlap"].points(n, 1, seed)
    return {
        "overlapping": (X, y),
        "separable": DATASETS["separable"].points(n, 1, seed),
        "imbalanced": DATASETS["imbalanced"].points(n, 1, seed),
        "imbalanced, w = 0": DATASETS["imbalanced"].points(n, 4, seed),
        "unscaled, all 17 digits": (X * (np.pi * 1e5, np.e / 10) + 1e6, y),
        "duplicates": (X.round(), y),
    }


def attempt(X, y, C):
    with contextlib.suppress(NotSeparable):
        fit(X, y, C)


def run():
    warnings.simplefilter("ignore")  # LinearSVC stops before it converges
    heading("`fit` against scikit-learn", "overlapping clouds", "ours", "theirs", "ratio", "target")
    for n, C, peer, factor in (
        (2_000, 100, SVC(kernel="linear", C=100), 20),
        (20_000, 1, SVC(kernel="linear"), 50),
        (200_000, 1, LinearSVC(loss="hinge"), 2),
    ):
        X, y = shapes(n)["overlapping"]
        ours, theirs = timed(partial(fit, X, y, C), 9), timed(partial(peer.fit, X, y), 3)
        versus(f"{n:,} points, C = {C}, `{type(peer).__name__}`", ours, theirs, factor)

    sizes, Cs = (20, 500, 20_000, 200_000, 2_000_000), (None, 1e-6, 0.01, 1, 100, 1e10)
    heading(
        "`fit` on other shapes: the slowest of hard and five C", "shape", *(f"{n:,}" for n in sizes), "target"
    )
    slowest = {}
    for n in sizes:
        for name, (X, y) in shapes(n).items():
            times = [timed(partial(attempt, X, y, C), 9 if n <= 500 else 1) for C in Cs]
            slowest.setdefault(name, []).append(max(times))
    for name, times in slowest.items():
        row(name, *map(ms, times), target("3 ms to 500", max(times[:2]) <= 0.003))

    heading("`breakpoints`", "what", "ours", "a `fit` at each", "ratio")
    for n in (200, 2_000):
        X, y = shapes(n)["overlapping"]
        bends = breakpoints(X, y)
        fits = timed(lambda X=X, y=y, bends=bends: [fit(X, y, C) for C in bends[::10]], 1) * 10
        ours = timed(partial(breakpoints, X, y), 3)
        row(f"{len(bends):,} bends of {n:,} points", ms(ours), ms(fits), f"{fits / ours:.1f}×")
