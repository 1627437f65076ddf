"""Weights, against copies, scikit-learn and the KKT conditions in fractions."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from playground import NotSeparable, breakpoints, fit, fit_kernel, fit_lifted, load_dataset
from playground.svm.logistic import fit_logistic


def grid(seed, n=12):
    random = np.random.default_rng(seed)
    y = np.resize([1, -1, -1], n)
    X = (random.integers(-2, 3, (n, 2)) + (seed % 3) * y[:, None]) / (1, 10, 4)[seed % 3]
    return X, y, np.r_[1, 2, random.integers(0, 4, n - 2)], [0.01, 0.3, 1, 50, None][seed % 5]


def copied(X, y, weights):
    return np.repeat(X, weights, axis=0), np.repeat(y, weights)


@pytest.mark.parametrize("seed", range(150))
def test_a_weight_is_so_many_copies_and_0_is_removal(seed):
    X, y, weights, C = grid(seed)
    try:
        copies = fit(*copied(X, y, weights), C)
    except NotSeparable:
        with pytest.raises(NotSeparable) as proof:
            fit(X, y, C, sample_weight=weights)
        assert weights[proof.value.indices].all()
        return
    model, rows = fit(X, y, C, sample_weight=weights), np.repeat(range(len(y)), weights)
    for name in ("w", "b_range", "objective"):
        assert getattr(model.exact, name) == getattr(copies.exact, name)
    assert list(model.exact.alpha) == [
        sum(np.array(copies.exact.alpha)[rows == row]) for row in range(len(y))
    ]
    assert model.alpha == pytest.approx(np.array(model.exact.alpha, float), abs=1e-9 * model.alpha.max())
    assert breakpoints(X, y, sample_weight=weights).tolist() == breakpoints(*copied(X, y, weights)).tolist()


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(
    "fitter",
    [
        fit,
        fit_kernel,
        fit_lifted,
        lambda *given, **more: fit_kernel(*given, "poly", degree=2, coef0=1, **more),
    ],
    ids=["linear", "rbf", "lifted", "poly"],
)
def test_kernels_and_the_scaler_take_them_as_copies_too(fitter, seed):
    X, y, weights, C = grid(seed)
    model = fitter(X, y, C or 5, standardise=seed % 2, sample_weight=weights)
    copies = fitter(*copied(X, y, weights), C or 5, standardise=seed % 2)
    assert model.scores == pytest.approx(copies.decision_function(X), abs=1e-5)
    assert model.objective == pytest.approx(copies.objective, rel=1e-6)
    assert model.duality_gap <= 1e-5 * model.objective
    assert not model.alpha[weights == 0].any()
    assert model.at_bound[(model.slack > 1e-6) & (weights > 0)].all()


@pytest.mark.parametrize("seed", range(40))
def test_any_weights_meet_the_kkt_conditions_exactly(seed):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(25, 2)), np.resize([1, -1, -1], 25)
    weights = 10 ** random.uniform(-25 * (seed % 2), 2, 25)
    exact = fit(
        X, y, "2/3", class_weight=["balanced", {1: Fraction(7, 3)}][seed % 4 // 2], sample_weight=weights
    ).exact
    pulls = [(alpha * label, x) for alpha, label, x in zip(exact.alpha, exact.y, exact.X, strict=True)]
    assert tuple(sum(pull * x[axis] for pull, x in pulls) for axis in (0, 1)) == exact.w
    assert sum(pull for pull, _ in pulls) == 0
    assert all(0 <= alpha <= exact.ceiling(row) for row, alpha in enumerate(exact.alpha))
    assert sum(exact.alpha) - exact.regulariser == exact.objective


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize(
    "class_weight", [None, "balanced", {"rare": 4}, {"rare": 2, "usual": 0.5, "other": 1}]
)
def test_they_mean_what_they_do_in_scikit_learn(kernel, class_weight):
    X, signs = load_dataset("imbalanced")
    y, own = np.where(signs > 0, "rare", "usual"), np.random.default_rng(0).uniform(0.1, 3, 100)
    peer = SVC(C=0.05, kernel=kernel, gamma=0.5, class_weight=class_weight, tol=1e-9).fit(X, y, own)
    model = fit_kernel(X, y, 0.05, kernel, 0.5, class_weight=class_weight, sample_weight=own)
    assert model.scores == pytest.approx(peer.decision_function(X), abs=1e-4)


def test_logistic_regression_takes_them_too():
    (X, y), own = load_dataset("imbalanced"), np.arange(100) % 4.0
    peer = LogisticRegression(tol=1e-12, solver="newton-cholesky").fit(X, y, own)
    assert fit_logistic(X, y, 1, (1, 1), own).w == pytest.approx(peer.coef_[0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sample_weight": [1, 2]}, r"shape \(8,\)"),
        ({"sample_weight": [-1] * 8}, "must be 0, or from"),
        ({"sample_weight": [np.nan] * 8}, "must be 0, or from"),
        ({"sample_weight": [0] * 4 + [1] * 4}, "have weight 0"),
        ({"class_weight": {1: 0}}, "have weight 0"),
        ({"class_weight": {0: 2}}, r"names 0, but the labels in y are \[-1, 1\]"),
        ({"class_weight": "even"}, '"balanced", or a dict'),
        ({"class_weight": {1: "much"}}, "class_weight must hold real numbers"),
    ],
)
def test_bad_weights_name_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        fit(*load_dataset("worked-example"), **options)
