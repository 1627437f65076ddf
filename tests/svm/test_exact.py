from fractions import Fraction as F

import numpy as np
import pytest
from scipy.optimize import linprog

from playground import NotSeparable, breakpoints, fit, fit_kernel
from tests.reference import OUTLIER_X, OUTLIER_Y, awkward


def on_a_grid(seed):
    rng = np.random.default_rng(seed)
    n, over = rng.integers(3, 14), int(rng.choice([1, 1, 3, 7]))
    X = [[F(int(value), over) for value in row] for row in rng.integers(-2, 3, (n, 2))]
    y = np.r_[1, -1, rng.choice([1, -1], n - 2)] if seed % 2 else np.where([x + z > 0 for x, z in X], 1, -1)
    y[:2] = 1, -1
    return X, y.tolist(), [None, F(1, 3), F(1), F(7, 2), F(1, 50)][seed % 5]


def assert_kkt(exact, X, y, C):
    w, alpha = exact.w, exact.alpha
    assert all(
        type(value) is F for value in (*w, exact.b, *exact.b_range, *alpha, *exact.slack, exact.objective)
    )
    assert sum(a * sign for a, sign in zip(alpha, y, strict=True)) == 0
    for axis in (0, 1):
        assert sum(a * sign * x[axis] for a, sign, x in zip(alpha, y, X, strict=True)) == w[axis]
    for b in exact.b_range:
        for a, sign, x in zip(alpha, y, X, strict=True):
            margin = sign * (w[0] * x[0] + w[1] * x[1] + b)
            assert a == 0 if margin > 1 else a == C if margin < 1 else 0 <= a <= (C or a)
    assert exact.objective == sum(alpha) - (w[0] ** 2 + w[1] ** 2) / 2


@pytest.mark.parametrize("seed", range(300))
def test_the_kkt_conditions_hold_exactly_on_random_grids(seed):
    X, y, C = on_a_grid(seed)
    try:
        model = fit(X, y, C)
    except NotSeparable:
        model = fit(X, y, C := F(5, 3))
    exact = model.exact
    assert_kkt(exact, X, y, C)
    assert np.array(exact.alpha, float) == pytest.approx(model.alpha, abs=1e-9)
    # How far each α can move among the optima, by a linear programme.
    pulls = np.c_[np.array(X, float), np.ones(len(y))].T * y
    bounds = [(0, C) if row in exact.on_margin else (a, a) for row, a in enumerate(model.alpha)]
    spans = [
        [
            sign * linprog(sign * np.eye(len(y))[row], A_eq=pulls, b_eq=[*model.w, 0], bounds=bounds).fun
            for sign in (1, -1)
        ]
        for row in exact.on_margin
    ]
    assert exact.is_alpha_unique in (None, all(high - low < 1e-7 for low, high in spans))
    for row, (low, high) in zip(exact.on_margin[:2], spans, strict=False):
        assert exact.allows({row: F((low + high) / 2).limit_denominator(10**6)})
        assert not exact.allows({row: F(high) + F(1, 10**5)})


@pytest.mark.parametrize("seed", range(40))
def test_awkward_floats_too(seed):
    X, y = awkward(seed, 5 + seed)
    exact = fit(X, y, 0.3).exact
    assert_kkt(exact, exact.X, exact.y, F(3, 10))
    assert np.array(exact.X, float).tolist() == X.tolist()


@pytest.mark.parametrize(
    ("X", "y", "C", "w", "b", "alpha"),
    [
        ([[0, 0], [2, 2], [2, 0]], [-1, -1, 1], None, (1, -1), -1, (F(1, 2), F(1, 2), 1)),
        ([[1, 3], [1, 1], [2, 2], [3, 2]], [1, 1, -1, -1], None, (-2, 0), 3, (1, 1, 2, 0)),
        (
            OUTLIER_X,
            OUTLIER_Y,
            1,
            (F(2, 3), F(2, 3)),
            F(-7, 3),
            (1, F(7, 18), F(7, 18), 0, 0, 0, 0, F(7, 9), 1),
        ),
    ],
)
def test_textbook_cases(X, y, C, w, b, alpha):
    exact = fit(X, y, C).exact
    assert (exact.w, exact.b, exact.alpha) == (w, b, alpha)


@pytest.mark.parametrize("C", [F(2, 3), "2/3", " 4 / 6 "])
def test_two_thirds_is_the_breakpoint_and_its_float_is_not(C):
    assert fit(OUTLIER_X, OUTLIER_Y, C).exact.w == (F(2, 3), F(2, 3))
    assert F(2, 3) == fit(OUTLIER_X, OUTLIER_Y, C).exact.C
    assert fit(OUTLIER_X, OUTLIER_Y, 2 / 3).exact.w[0] < F(2, 3)


def test_thirds_are_collinear_as_on_paper():
    X = [[0, 0], ["1/3", 0.1], [1, 0.3]]
    with pytest.raises(NotSeparable):
        fit(X, [1, -1, 1], None)
    assert fit([[0, 0], [1 / 3, 0.1], [1, 0.3]], [1, -1, 1], None).errors == 0
    assert breakpoints([[0, 0], [F(1, 3), 0]], [1, -1]).tolist() == [18]
    assert fit_kernel(X, [1, -1, 1], "2/3", gamma="1/3").b == fit_kernel(X, [1, -1, 1], 2 / 3, gamma=1 / 3).b


@pytest.mark.parametrize("C", ["1/0", "2/3/4", "-1/3", "one"])
def test_what_is_no_fraction(C):
    with pytest.raises(ValueError, match="C must"):
        fit(OUTLIER_X, OUTLIER_Y, C)


def test_a_standardised_fit_has_no_fractions():
    assert fit(OUTLIER_X, OUTLIER_Y, standardise=True).exact is None
