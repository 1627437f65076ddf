from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from playground.svm.linear import fit
from playground.svm.separation import NotSeparable
from tests.reference import assert_kkt, awkward, by_clarabel, by_enumeration, clouds


def some_C(seed):
    return 10.0 ** (seed * 5 % 17 - 6)


@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_exact_enumeration(seed):
    X, y = awkward(seed, 6)
    objective, w, b_range = by_enumeration(X, y, some_C(seed))
    model = fit(X, y, some_C(seed))
    assert model.w.tolist() == [float(part) for part in w]
    assert model.b_range == tuple(map(float, b_range))
    assert_allclose(model.objective, float(objective), rtol=1e-14)
    scores = [float(w @ np.array([Fraction(repr(v)) for v in x]) + sum(b_range) / 2) for x in X.tolist()]
    for found in (model.scores, model.decision_function(X)):
        assert_allclose(
            found, scores, rtol=0, atol=1e-7 * max(1, *np.abs(scores)) * max(1, abs(model.b) / 1e8)
        )


@pytest.mark.parametrize("seed", range(24))
def test_agrees_with_clarabel(seed):
    X, y = clouds(seed, 150, gap=seed % 7)
    C = [None, 0.01, 1, 100][seed % 4]
    expected = by_clarabel(X, y, C)
    if expected is None:
        with pytest.raises(NotSeparable):
            fit(X, y, C)
    else:
        model = fit(X, y, C)
        assert_allclose(model.w, expected[0], atol=1e-5)
        assert_allclose(model.objective, expected[1], rtol=1e-8)


@pytest.mark.parametrize("seed", range(150))
def test_kkt_row_order_and_label_swap(seed):
    X, y = awkward(seed, 4 + seed % 60)
    model = fit(X, y, some_C(seed))
    assert_kkt(model)
    order = np.random.default_rng(seed).permutation(len(y))
    shuffled, swapped = fit(X[order], y[order], some_C(seed)), fit(X, -y, some_C(seed))
    assert [*shuffled.w, shuffled.b] == [*model.w, model.b] == [*-swapped.w, -swapped.b]
    for alpha in (shuffled.alpha[np.argsort(order)], swapped.alpha):
        assert_allclose(alpha, model.alpha, rtol=0, atol=1e-9 * model.alpha.max())
        assert (alpha > 0).tolist() == (model.alpha > 0).tolist()


@pytest.mark.parametrize("seed", range(30))
def test_translation_and_rotation_keep_the_scores(seed):
    X, y = clouds(seed, 40)
    X = X.round(seed % 3)
    C = 10.0 ** (seed % 7 - 3)
    turn = np.array([[np.cos(seed), np.sin(seed)], [-np.sin(seed), np.cos(seed)]])
    for moved in (X + 1e6, X @ turn):
        model = fit(moved, y, C)
        assert_allclose(model.decision_function(moved), fit(X, y, C).scores, atol=1e-7)
        assert_kkt(model)


@pytest.mark.parametrize("seed", range(80))
def test_hard_margin_is_feasible_or_has_a_witness(seed):
    X, y = awkward(seed, 4 + seed % 12)
    witness = None
    try:
        model = fit(X, y, None)
    except NotSeparable as error:
        witness = error
    if witness is None:
        assert model.functional_margin.min() == 1
        assert_kkt(model)
        return
    assert 2 <= len(witness.indices) <= 4
    for label in (1, -1):
        corners = (X[witness.indices[y[witness.indices] == label]] - witness.point) / np.ptp(X, axis=0).clip(
            1e-3
        )
        mix = linprog(np.zeros(len(corners)), A_eq=np.c_[corners, np.ones(len(corners))].T, b_eq=[0, 0, 1])
        assert mix.success


def test_standardising_is_scikit_learns():
    X, y = clouds(0, 80)
    X = X * [1000, 0.01] + [5e4, 3]
    expected = SVC(kernel="linear", tol=1e-9).fit(StandardScaler().fit_transform(X), y)
    model = fit(X, y, standardise=True)
    assert_allclose(
        [*model.standardised_w, model.standardised_b], [*expected.coef_[0], *expected.intercept_], atol=1e-5
    )
    assert_kkt(model)


@pytest.mark.parametrize("shape", ["overlap", "duplicates", "no line"])
def test_large_inputs_are_optimal(shape):
    X, y = clouds(1, 50_000, gap=0.1 if shape == "no line" else 1.5)
    if shape == "no line":
        y[:40_000] = -1
    assert_kkt(fit(X.round() if shape == "duplicates" else X, y, 100))
