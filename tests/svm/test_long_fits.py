"""Kernel fits that are large, that start from another, or that share a machine."""

import itertools
import time

import numpy as np
import pytest
from sklearn.svm import SVC, OneClassSVM

from playground import fit, fit_kernel, fit_one_class
from playground.data.datasets import DATASETS
from playground.svm.kernels.gram import Banded
from playground.svm.kernels.kernel import Rbf
from playground.svm.kernels.two_class import KernelSolver
from playground.svm.problem import LabelledPoints, Problem
from tests.reference import gram

SHAPES = ["overlap", "moons", "rings", "spirals", "imbalanced"]


def assert_optimal(model, signs, ceiling, target, gamma):
    """The optimality conditions, on scikit-learn's kernel."""
    alpha, rows = model.alpha, model.support
    scores = gram(model.X, model.X[rows], gamma=gamma) @ (alpha * signs)[rows] + model.b
    surplus = scores * signs - target
    assert alpha.max() <= ceiling
    assert surplus[alpha < ceiling].min() > -1e-6
    assert surplus[rows].max() < 1e-6


def test_a_wide_cloud_with_hundreds_of_points_on_the_edge():
    X = np.random.default_rng(0).normal(size=(2000, 2)) * 3
    model = fit_one_class(X, nu=0.1, gamma=1)
    assert_optimal(model, np.ones(2000), 1, 0, 1)
    assert model.alpha.sum() == pytest.approx(200)
    assert model.scores == pytest.approx(OneClassSVM(nu=0.1, gamma=1).fit(X).decision_function(X), abs=5e-3)


def test_unscaled_heights_and_weights():
    rng = np.random.default_rng(0)
    y = rng.choice([1, -1], 5000)
    X = rng.normal(size=(5000, 2)) * (8, 13) + (170, 72) + y[:, None] * (6, 7)
    model = fit_kernel(X, y)
    assert_optimal(model, y, 1, 1, 1)
    assert model.alpha @ y == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("seed", range(60))
def test_a_fit_that_starts_from_the_last_ends_where_a_cold_one_does(seed):
    rng = np.random.default_rng(seed)
    X, y = DATASETS[SHAPES[seed % 5]].points(rng.choice([160, 300]), 1, seed)
    X, gamma, C, nu = (
        X.round(rng.choice([1, 3])),
        10 ** rng.uniform(-3, 1),
        10 ** rng.uniform(-2, 3),
        rng.choice([0.1, 0.9]),
    )

    def refit(**more):
        if seed % 3 == 0:
            return fit_one_class(X, nu, gamma, standardise=seed % 4 == 0, **more)
        return fit_kernel(X, y, C, gamma=gamma, standardise=seed % 4 == 0, **more)

    warm = refit()
    for edit in rng.permutation(["move", "move", "add", "copy", "erase", "flip", "shuffle", "C", "gamma"]):
        X, y, row = X.copy(), y.copy(), rng.choice(warm.support)
        X[row] += rng.normal(size=2) * 0.1 * (edit == "move")
        y[row] *= -1 if edit == "flip" else 1
        if edit in ("add", "copy"):
            X, y = np.r_[X, [X[row] + (edit == "add")]], np.r_[y, 1]
        rows = rng.permutation(len(y)) if edit == "shuffle" else np.arange(len(y))
        rows = rows[rows != row] if edit == "erase" else rows
        X, y = X[rows], y[rows]
        C, nu, gamma = C * 1.5 ** (edit == "C"), nu * 0.9 ** (edit == "C"), gamma * 1.2 ** (edit == "gamma")
        warm, cold = refit(start=warm), refit()
        assert warm.support.tolist() == cold.support.tolist()
        assert warm.scores == pytest.approx(cold.scores, abs=1e-7)
        assert warm.alpha == pytest.approx(cold.alpha, abs=1e-5 * cold.alpha.max())


def test_errors_do_not_add_up_over_a_long_drag(monkeypatch):
    X, y = DATASETS["overlap"].points(200, 1, 0)
    model = fit_kernel(X, y)
    with monkeypatch.context() as patch:
        patch.delattr("playground.svm.kernels.training.first_guess")
        for turn in np.arange(400) / 20:
            X = np.r_[X[:-1], [[np.cos(turn), np.sin(turn)]]]
            model = fit_kernel(X, y, start=model)
    assert model.scores == pytest.approx(fit_kernel(X, y).scores, abs=1e-10)


def test_a_start_of_another_kind():
    X, y = DATASETS["moons"].points(200, 1, 0)
    for start in (fit(X, y), fit_kernel(X, y, kernel="poly"), fit_kernel(X[:50] + 9, y[:50])):
        assert fit_kernel(X, y, start=start).scores.tolist() == fit_kernel(X, y).scores.tolist()
    with pytest.raises(ValueError, match="start must be an earlier result of fit_kernel"):
        fit_kernel(X, y, start=SVC())


def test_a_slow_machine_changes_nothing(monkeypatch):
    X, y = DATASETS["overlap"].points(400, 1, 0)
    alone = fit_kernel(X, y, 100)
    monkeypatch.setattr(time, "monotonic", itertools.count(1, 3600).__next__)
    assert fit_kernel(X, y, 100).alpha.tolist() == alone.alpha.tolist()


def test_progress_rises_all_through_a_long_fit():
    problem = Problem(LabelledPoints(*DATASETS["overlap"].points(1500, 1, 0)), "rbf", gamma=3)
    shares = list(KernelSolver(problem).fitting(1e4))
    quarters = [max(part) for part in np.array_split(shares, 4)]
    assert 0 < quarters[0] < quarters[2] < quarters[3] < 1


@pytest.mark.parametrize(
    "settings", [{"gamma": 3}, {"gamma": 1e-4}, {"kernel": "poly"}, {"standardise": True}]
)
def test_scores_on_a_grid_are_those_of_its_nodes(settings):
    model = fit_kernel(*DATASETS["moons"].points(100, 1, 0), 10, **settings)
    across, up = np.linspace(-4, 4, 7), np.linspace(-2, 3, 5)
    expected = [model.decision_function([(x, y) for x in across]) for y in up]
    assert model.score.on_grid(across, up) == pytest.approx(np.array(expected), abs=1e-11)


def test_strips_solve_what_the_whole_matrix_does():
    rng = np.random.default_rng(0)
    X, right = rng.uniform(size=(900, 2)) * (10, 60), rng.normal(size=900)
    banded, rows = Banded(Rbf(X, 1.0, (1, 1))), np.arange(0, 900, 2)
    x, b = banded.solve(rows, 1e-3, right, 2.0)
    assert len(banded.strips(rows)) > 3
    assert (gram(X, X) @ x + 1e-3 * x + b)[rows] == pytest.approx(right[rows], abs=1e-8)
    assert (x.sum(), x[1::2].any()) == (pytest.approx(2), False)
