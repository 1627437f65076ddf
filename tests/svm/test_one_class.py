import numpy as np
import pytest
from sklearn.svm import OneClassSVM

from playground.svm.kernels import NotConverged, fit_one_class
from tests.reference import gram

CLOUD = np.random.default_rng(0).normal(size=(80, 2))


@pytest.mark.parametrize("seed", range(60))
def test_optimal_and_nu_lies_between_the_two_fractions(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.choice([2, 10, 30, 150]), 2)).round(rng.choice([0, 8]))
    nu, gamma = rng.choice([1e-6, 0.01, 0.1, 1 / 3, 0.5, 0.99, 1]), 10 ** rng.uniform(-3, 3)
    model = fit_one_class(X, nu, gamma, seconds=60)
    assert model.outside_fraction <= nu <= model.support_fraction
    assert model.alpha.sum() == pytest.approx(nu * len(X))
    assert model.scores == pytest.approx(gram(X, X, gamma=gamma) @ model.alpha + model.b, abs=1e-9)
    assert model.at_bound[model.outside].all()
    assert (model.scores[model.support] <= 0).all()
    assert ((model.predict(X) < 0) == model.outside).all()


@pytest.mark.parametrize("gamma", [0.01, 0.5])
def test_matches_scikit_learn(gamma):
    reference = OneClassSVM(nu=0.22, gamma=gamma, tol=1e-9).fit(CLOUD)
    scores = fit_one_class(CLOUD, 0.22, gamma).decision_function(2 * CLOUD)
    assert scores == pytest.approx(reference.decision_function(2 * CLOUD), abs=1e-4)


@pytest.mark.parametrize("copies", [1, 4])
@pytest.mark.parametrize("nu", [0.3, 1])
def test_a_single_place_is_its_own_boundary(copies, nu):
    model = fit_one_class([[2, 3]] * copies, nu)
    assert model.alpha == pytest.approx(nu)
    assert model.scores.tolist() == [0] * copies
    assert model.predict([[2, 3], [2, 4]]).tolist() == [1, -1]


def test_nu_of_one_leaves_only_the_densest_point_on_the_boundary():
    model = fit_one_class(CLOUD, 1)
    assert model.at_bound.all()
    assert np.flatnonzero(~model.outside).tolist() == [gram(CLOUD, CLOUD).sum(axis=1).argmax()]


def test_rounding_in_nu_adds_no_support_vector():
    model = fit_one_class(CLOUD[:10], 0.1 * 3, gamma=1e-3)
    assert model.nu == 0.3
    assert model.alpha[model.support].min() > 1e-9


def test_units_and_row_order_do_not_matter_when_standardising():
    model = fit_one_class(CLOUD, standardise=True)
    moved = fit_one_class(CLOUD[::-1] * [1e6, 1] + 1e6, standardise=True)
    assert moved.scores[::-1] == pytest.approx(model.scores, abs=1e-7)


@pytest.mark.parametrize(("X", "nu"), [(CLOUD, 0), (CLOUD, 1.5), (CLOUD, np.nan), ([], 0.1)])
def test_bad_input(X, nu):
    with pytest.raises(ValueError, match=r"nu must|no points"):
        fit_one_class(X, nu)


def test_running_out_of_time():
    with pytest.raises(NotConverged, match="out of time"):
        fit_one_class(CLOUD, seconds=1e-9)
