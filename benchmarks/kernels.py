"""Kernel fits against scikit-learn."""

from functools import partial
from itertools import product

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC, OneClassSVM

from benchmarks.report import heading, ms, row, timed, versus
from benchmarks.solver import shapes
from playground import fit_kernel, fit_one_class
from playground.data.datasets import DATASETS
from playground.scene.link import read_link
from playground.scene.studies import tune
from playground.steps import finish
from playground.svm.validation import stratified_folds


def run():
    heading("Kernels against scikit-learn", "what", "ours", "theirs", "ratio", "target")
    for name, n in product(("moons", "overlap"), (200, 2_000)):
        versus(f"refit and picture after a move, {n:,} {name}", *refits(*DATASETS[name].points(n, 1, 7)), 10)
    for name, n in (("moons", 200), ("four-clouds", 100), ("overlap", 600)):
        scene = read_link(f"dataset={name}&n={n}&seed=7&kernel=rbf")
        X, y, tuning = scene.points.X, scene.points.y, finish(tune(scene))
        folds = [(np.flatnonzero(~rows), np.flatnonzero(rows)) for rows in stratified_folds(y)]
        search = GridSearchCV(SVC(), {"C": tuning.C, "gamma": tuning.gamma}, cv=folds, refit=False)
        ours = timed(lambda scene=scene: finish(tune(scene)), 3)
        versus(f"heat map, {n} {name}, `GridSearchCV`", ours, timed(partial(search.fit, X, y), 3), 2)

    heading("Cold fits, checked to 10⁻⁶, beside scikit-learn's to 10⁻³", "what", "ours", "theirs", "ratio")
    chance = np.random.default_rng(0)
    cloud, y = chance.normal(size=(2_000, 2)) * 3, chance.choice([1, -1], 5_000)
    people = chance.normal(size=(5_000, 2)) * (8, 13) + (170, 72) + y[:, None] * (6, 7)
    fits = {f"{n:,} moons": DATASETS["moons"].points(n, 1.5, 1) for n in (200, 10_000)}
    fits |= {"10,000 overlapping": shapes(10_000)["overlapping"], "5,000 heights and weights": (people, y)}
    pairs = {
        what: (partial(fit_kernel, *data), partial(SVC(gamma=1).fit, *data)) for what, data in fits.items()
    }
    pairs["one class, a wide cloud of 2,000"] = (
        partial(fit_one_class, cloud),
        partial(OneClassSVM(nu=0.1, gamma=1).fit, cloud),
    )
    for what, pair in pairs.items():
        ours, theirs = (timed(work, 3) for work in pair)
        row(what, ms(ours), ms(theirs), f"{theirs / ours:.2f}×")


def refits(X, y, moves=20):
    """Mean seconds for ours and for `SVC`, as a support vector goes round in a circle."""
    model, across, up = fit_kernel(X, y), np.linspace(-5, 5, 160), np.linspace(-3, 3, 100)
    grid, moved = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2), model.support[0]
    path = [
        X + np.outer(np.arange(len(y)) == moved, (np.sin(turn), 1 - np.cos(turn)))
        for turn in np.arange(1, moves + 1) / 20
    ]

    def ours(model=model):
        for points in path:
            model = fit_kernel(points, y, start=model)
            model.score.on_grid(across, up)

    theirs = timed(lambda: [SVC(gamma=1).fit(points, y).decision_function(grid) for points in path], 1)
    return timed(ours, 3) / moves, theirs / moves
