import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.svm.linear import fit
from playground.svm.path import breakpoints
from tests.reference import OUTLIER_X, OUTLIER_Y, awkward, clouds


def test_worked_example_with_its_outlier():
    assert breakpoints(OUTLIER_X, OUTLIER_Y).tolist() == [4 / 55, 2 / 15, 1 / 6, 1 / 2, 2 / 3]


def test_xor_never_bends():
    assert breakpoints([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]).size == 0


@pytest.mark.parametrize("seed", range(52))
def test_w_is_linear_between_bends_and_constant_after_the_last(seed):
    # The last are large enough for some points to be held on their side.
    n = 5 + seed % 20 if seed < 40 else 130
    X, y = awkward(seed, n) if seed % 4 else clouds(seed, max(n, 25))
    bends = breakpoints(X, y)
    knots = np.r_[0, bends, 1e3 * (bends[-1] if len(bends) else 1)]
    at_knots = np.array([[0, 0]] + [fit(X, y, C).w for C in knots[1:]])
    size = np.abs(at_knots).max(axis=0) + 1e-300
    assert_allclose(at_knots[-1] / size, at_knots[-2] / size, atol=1e-8)
    for place in range(len(knots) - 1):
        for share in (0.01, 0.5, 0.99):
            between = fit(X, y, knots[place] + share * (knots[place + 1] - knots[place])).w
            expected = at_knots[place] + share * (at_knots[place + 1] - at_knots[place])
            assert_allclose(between / size, expected / size, atol=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_every_mark_is_a_real_bend(seed):
    X, y = clouds(seed, 20)
    X = X.round(seed % 2)
    for C in breakpoints(X, y):
        before, at, after = (fit(X, y, C * factor).w for factor in (0.9999, 1, 1.0001))
        assert np.abs(before + after - 2 * at).max() > 1e-12
