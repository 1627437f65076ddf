from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from playground import fit, fit_kernel, load_dataset, train
from playground.svm.training.smo import heights_of, keeps_constraints, smo, state
from playground.svm.training.step import Examples

RECITATION = Examples(
    np.array([[1.0, 3], [1, 1], [2, 2], [3, 2]]), np.array([1, 1, -1, -1]), np.ones(4), None
)


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_smo_keeps_its_constraints_never_lowers_the_dual_and_reaches_the_fit(kernel, seed):
    C = [0.02, 1, 5, None][seed % 4]
    X, y = load_dataset("overlap" if C else "separable", n=24, seed=seed)
    own = (np.arange(24) % 5 if seed % 3 else np.ones(24)) + 0.0
    X, options = (
        X.round() if C and seed % 2 else X,
        {"kernel": kernel, "gamma": 0.5, "degree": 2, "coef0": 1, "sample_weight": own},
    )
    steps, best = list(train(X, y, C, steps=100_000, **options)), fit_kernel(X, y, C, **options)
    for step in steps:
        assert (step.alpha >= 0).all()
        assert (step.alpha <= own * (C or 1e9)).all()
        assert abs(step.alpha @ y) < 1e-10
        assert step.dual_objective - 1e-9 <= best.objective <= step.objective + 1e-7
    for before, after in pairwise(steps):
        assert after.dual_objective >= before.dual_objective - 1e-11
        assert np.count_nonzero(after.alpha != before.alpha) <= 2
    last = steps[-1]
    assert len(steps) < 100_000
    assert (last.objective, last.dual_objective, last.b) == pytest.approx(
        (best.objective, best.objective, best.b), abs=1e-6, rel=1e-6
    )
    assert last.w == pytest.approx(best.w, abs=1e-7) if kernel == "linear" else last.w is None


@pytest.mark.parametrize(
    ("alpha", "w", "dual"),
    [((1, 0, 1, 0), (-1, 1), 1), ((1 / 2, 1, 3 / 2, 0), (-3 / 2, -1 / 2), 7 / 4), ((1, 1, 2, 0), (-2, 0), 2)],
)
def test_the_states_of_the_recitation(alpha, w, dual):
    alpha = np.array(alpha, float)
    step = state(RECITATION, None, alpha, heights_of(RECITATION, None, alpha))
    assert (tuple(step.w), step.dual_objective, keeps_constraints(RECITATION, alpha)) == (w, dual, True)
    *_, last = smo(RECITATION, None, alpha)
    assert (*last.alpha, last.b) == pytest.approx((1, 1, 2, 0, 3), abs=1e-8)


def test_a_chosen_pair_takes_the_textbooks_step():
    _, first, *_ = smo(RECITATION, None, np.zeros(4), (0, 2))
    assert (first.alpha.tolist(), first.update.eta, first.update.unclipped) == ([1, 0, 1, 0], 2, 1)
    _, second, *_ = smo(Examples(RECITATION.X, RECITATION.y, np.ones(4), 0.25), None, np.zeros(4), (0, 2))
    assert (second.update.unclipped, second.update.after) == (1, (0.25, 0.25))


@pytest.mark.parametrize("seed", range(30))
def test_the_perceptron_keeps_to_its_mistake_bound(seed):
    X, y = load_dataset("separable", n=30, seed=seed)
    X += seed % 4
    steps, best = list(train(X, y, None, "perceptron", seed=seed)), fit(X, y, None)
    assert len(steps) <= (np.square(X).sum(axis=1).max() + 1) * (best.w @ best.w + best.b**2)
    assert (y * (X @ steps[-1].w + steps[-1].b) > 0).all()
    assert best.objective <= steps[-1].objective < np.inf


@pytest.mark.parametrize("method", ["perceptron", "subgradient", "logistic"])
def test_a_run_is_seeded_ends_after_its_steps_and_never_beats_the_optimum(method):
    X, y = load_dataset("overlap")
    more = {"one_at_a_time": True} if method == "subgradient" else {}
    first, again = (list(train(X, y, 1, method, 50, seed=3, **more)) for _ in range(2))
    assert [step.iteration for step in first] == list(range(1, 51))
    assert [step.b for step in first] == [step.b for step in again]
    for step in first:
        assert step.objective == pytest.approx(
            step.w @ step.w / 2 + (1 - y * (X @ step.w + step.b)).clip(0).sum()
        )
        assert step.objective > fit(X, y).objective


@pytest.mark.parametrize(("one_at_a_time", "within"), [(False, 0.02), (True, 0.1)])
@pytest.mark.parametrize(
    ("name", "C"),
    [
        ("outlier", 1),
        ("outlier", 0.1),
        ("overlap", 1),
        ("overlap", 100),
        ("imbalanced", 0.01),
        ("separable", 1),
    ],
)
def test_subgradient_descent_nears_the_optimum(name, C, one_at_a_time, within):
    X, y = load_dataset(name)
    *_, last = train(X, y, C, "subgradient", 5_000, one_at_a_time=one_at_a_time)
    assert last.objective == pytest.approx(fit(X, y, C).objective, rel=within)


def test_a_step_size_that_is_too_large_ends_the_run_in_finite_numbers():
    *_, last = train(*load_dataset("overlap"), 1, "subgradient", step_size=1e4)
    assert 1e100 < last.objective < np.inf


def test_logistic_regression_converges_on_overlap_and_drifts_without_it():
    X, y = load_dataset("overlap")
    *_, last = train(X, y, method="logistic", start=[3, -2, 1])
    assert last.iteration < 10_000
    assert last.w == pytest.approx(
        LogisticRegression(C=1e12, tol=1e-12, solver="newton-cholesky").fit(X, y).coef_[0]
    )
    lengths = [
        np.hypot(*step.w) for step in train(*load_dataset("separable"), method="logistic", steps=2_000)
    ]
    assert (len(lengths), lengths) == (2_000, sorted(lengths))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "newton"}, "one of smo"),
        ({"method": "perceptron", "kernel": "rbf"}, "takes no kernel"),
        ({"method": "subgradient", "C": None}, "finite C"),
        ({"method": "logistic", "step_size": 0}, "step_size must"),
        ({"method": "logistic", "start": [1, 2]}, "3 numbers"),
        ({"start": [1] + [0] * 7}, "Σαy = 0"),
        ({"steps": 2.5}, "whole number"),
    ],
)
def test_bad_input_is_refused_at_the_call(options, cause):
    with pytest.raises(ValueError, match=cause):
        train(*load_dataset("worked-example"), **options)


@pytest.mark.parametrize(("shift", "size"), [(1e8, 1), (0, 1e-7)])
def test_smo_keeps_its_digits_far_from_the_origin_and_among_tiny_numbers(shift, size):
    X, y = load_dataset("separable", n=20)
    X = X * size + shift
    steps, best = list(train(X, y, None)), fit(X, y, None)
    duals = [step.dual_objective / best.objective for step in steps]
    assert all(before - 1e-12 <= after <= 1 + 1e-6 for before, after in pairwise(duals))
    assert (*steps[-1].w, steps[-1].b) == pytest.approx((*best.w, best.b), rel=1e-6)
