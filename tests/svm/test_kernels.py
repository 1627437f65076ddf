import contextlib
import sys
from functools import partial

import clarabel
import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from playground.svm.kernels import (
    MAX_POINTS,
    NotConverged,
    fit_kernel,
    fit_lifted,
    fit_one_class,
    held_out_scores,
    lift,
)
from playground.svm.linear import LinearModel, fit
from playground.svm.separation import NotSeparable
from tests.reference import gram

XOR = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1, 1, -1, -1])


def sample(shape, n=60, seed=0):
    y, noise = (np.arange(n) % 5 < 2).astype(int), np.random.default_rng(seed).normal(size=(n, 2))
    y = np.arange(n) % 2 if shape in ("rings", "moons") else y
    turns = np.linspace(0, 2 * np.pi if shape == "rings" else np.pi, n)
    circle, is_plus = np.c_[np.cos(turns), np.sin(turns)], y[:, None]
    X = {
        "rings": circle * (1 - 0.6 * is_plus) + 0.05 * noise,
        "moons": np.where(is_plus, (1, 0.5) - circle, circle) + 0.25 * noise,
    }.get(shape, noise + is_plus)
    return np.round(X) if shape == "grid" else X, 2 * y - 1


def clarabel_objective(K, y, C):
    n = len(y)
    rows = [y[None] * 1.0, -np.eye(n)] + ([] if C is None else [np.eye(n)])
    bounds = np.r_[np.zeros(n + 1), [] if C is None else np.full(n, C)]
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(len(bounds) - 1)]
    P, A = sparse.csc_matrix(np.triu(K * np.outer(y, y))), sparse.csc_matrix(np.vstack(rows))
    return -clarabel.DefaultSolver(P, -np.ones(n), A, bounds, cones, settings).solve().obj_val


def assert_complementary(model):
    alpha, margin, C = model.alpha, model.functional_margin, model.C or np.inf
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert (alpha[margin > 1] == 0).all()
    assert (alpha[margin < 1] == C).all()
    assert abs(alpha @ model.y) <= 1e-10 * alpha.sum()
    assert model.duality_gap <= 1e-5 * model.objective
    assert model.decision_function(model.X) == pytest.approx(model.scores, abs=1e-6, rel=1e-6)


@pytest.mark.parametrize("C", [None, 1, 1e6])
def test_textbook_xor(C):
    model = fit_kernel(*XOR, C, "poly", degree=2, coef0=1)
    assert model.alpha == pytest.approx(1 / 8, abs=1e-12)
    assert model.b == 0
    assert model.functional_margin.tolist() == [1] * 4
    assert model.decision_function([[2, 3], [0, 5]]) == pytest.approx([6, 0], abs=1e-11)


@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_clarabel(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(["rings", "moons", "clouds", "grid"][seed % 4], 40, seed)
    settings = {"kernel": rng.choice(["rbf", "poly"]), "gamma": 10 ** rng.uniform(-1, 0)}
    settings |= {"degree": rng.integers(1, 5), "coef0": rng.choice([0, 1.0])}
    C = 10 ** rng.uniform(-2, 2)
    model, K = fit_kernel(X, y, C, **settings), gram(X, X, **settings)
    assert model.objective == pytest.approx(clarabel_objective(K, y, C), rel=1e-6)
    assert model.scores == pytest.approx(K @ (model.alpha * y) + model.b, abs=1e-6)
    assert_complementary(model)


@pytest.mark.parametrize("shape", ["rings", "moons", "clouds", "grid"])
@pytest.mark.parametrize("C", [1e-3, 1, 1e6])
@pytest.mark.parametrize("gamma", [1e-3, 1, 1e3])
def test_converges_at_the_ends_of_the_sliders(shape, C, gamma):
    X, y = sample(shape, 150)
    assert_complementary(fit_kernel(X, y, C, "rbf", gamma))
    degree = 2 if shape == "grid" else 6
    assert_complementary(fit_kernel(X, y, C, "poly", gamma, degree, 1))


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_standardising_matches_scikit_learn(kernel):
    X, y = sample("moons")
    X = X * [1e6, 1e-3] + [5e6, 1]
    scaler, unseen = StandardScaler().fit(X), (X[1:] + X[:-1]) / 2
    reference = SVC(C=2, kernel=kernel, gamma=0.5, tol=1e-8).fit(scaler.transform(X), y)
    model = fit_kernel(X, y, 2, kernel, 0.5, standardise=True)
    assert model.decision_function(unseen) == pytest.approx(
        reference.decision_function(scaler.transform(unseen)), abs=1e-4
    )


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_row_order_and_duplicates_do_not_matter(kernel):
    X, y = sample("grid")
    order = np.random.default_rng(0).permutation(len(y))
    model = fit_kernel(X, y, 0.1, kernel, standardise=True)
    shuffled = fit_kernel(X[order], y[order], 0.1, kernel, standardise=True)
    assert shuffled.alpha.tolist() == model.alpha[order].tolist()
    assert len(np.unique(np.c_[X, y, model.alpha], axis=0)) == len(np.unique(np.c_[X, y], axis=0))
    assert_complementary(model)


def test_b_is_the_middle_of_its_range_when_no_multiplier_is_free():
    model = fit_kernel([[0, 0], [1, 0]], [1, -1], C=0.5)
    reach = 1 - 0.5 * (1 - np.exp(-1))
    assert model.b_range == pytest.approx((-reach, reach))
    assert model.b == 0


@pytest.mark.parametrize("C", [1e-3, 1, 1e6])
def test_degree_one_matches_the_exact_linear_solver(C):
    X, y = sample("clouds")
    exact = fit_kernel(X, y, C, "linear")
    assert isinstance(exact, LinearModel)
    assert fit_kernel(X, y, C, "poly", degree=1, coef0=-2).scores == pytest.approx(exact.scores, abs=1e-9)


def test_rbf_is_the_same_far_from_the_origin():
    X, y = sample("moons")
    assert fit_kernel(X + 1e6, y, 10).scores == pytest.approx(fit_kernel(X, y, 10).scores, abs=1e-6)


def test_far_off_polynomial_is_refused_with_the_remedy_that_works():
    X, y = sample("moons")
    with pytest.raises(NotConverged, match="standardising"):
        fit_kernel(X + 1e6, y, kernel="poly", coef0=1)
    assert_complementary(fit_kernel(X + 1e6, y, kernel="poly", coef0=1, standardise=True))


def test_an_optimum_that_floats_cannot_single_out_is_refused():
    with pytest.raises(NotConverged, match="a lower C"):
        fit_kernel(*sample("grid"), 1e6, "poly", 1e3, 6, 1)


@pytest.mark.parametrize("settings", [{"gamma": 2}, {"kernel": "poly", "gamma": 1, "degree": 2, "coef0": 1}])
def test_hard_margin(settings):
    X, y = sample("rings")
    model = fit_kernel(X, y, np.inf, **settings)
    assert model.C is None
    assert model.functional_margin.min() == 1
    assert model.objective == pytest.approx(clarabel_objective(gram(X, X, **settings), y, None), rel=1e-6)


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_a_point_in_both_classes_has_no_hard_margin(kernel):
    with pytest.raises(NotSeparable) as caught:
        fit_kernel([[2, 3], [0, 0], [2, 3]], [1, 1, -1], None, kernel)
    assert caught.value.indices.tolist() == [0, 2]
    assert caught.value.point.tolist() == [2, 3]


@pytest.mark.parametrize(("degree", "coef0"), [(1, 1), (3, 0)])
def test_odd_polynomials_cannot_separate_xor(degree, coef0):
    with pytest.raises(NotSeparable) as caught:
        fit_kernel(*XOR, None, "poly", degree=degree, coef0=coef0)
    assert caught.value.indices.tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("degree", [2, 3, 4])
def test_the_witness_is_inseparable_and_has_no_spare_row(degree):
    X, y = sample("clouds", 200)
    settings = {"C": None, "kernel": "poly", "degree": degree, "coef0": 1}
    with pytest.raises(NotSeparable) as caught:
        fit_kernel(X, y, **settings)
    rows = caught.value.indices
    with pytest.raises(NotSeparable):
        fit_kernel(X[rows], y[rows], **settings)
    assert fit_kernel(X[rows[1:]], y[rows[1:]], **settings).errors == 0


def test_a_hard_margin_out_of_reach_is_not_called_impossible():
    with pytest.raises(NotConverged, match="a soft margin or a larger γ"):
        fit_kernel(*sample("clouds", 200), None, gamma=1e-3)


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_running_out_of_time(kernel):
    X, y = sample("clouds")
    with pytest.raises(NotConverged, match="out of time"):
        fit_kernel(X, y, kernel=kernel, seconds=1e-9)
    assert held_out_scores(X, y, X, kernel=kernel, seconds=1e-9) is None


# Where floats cannot hold the answer, a refusal is right. Everywhere else there must be a fit.
BEYOND_FLOATS = {1e-300: [None], 1e-99: [None, 1e300]}


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("size", [1e-300, 1e-99, 1e99])
@pytest.mark.parametrize("C", [None, 1e-300, 1, 1e300])
def test_extreme_scales_are_solved_wherever_floats_can_hold_the_answer(kernel, size, C):
    X, y = sample("rings", 20)
    refused = C in BEYOND_FLOATS.get(size, []) or (kernel, size) == ("poly", 1e99)
    with pytest.raises(NotConverged) if refused else contextlib.nullcontext():
        assert_complementary(fit_kernel(X * size, y, C, kernel, degree=2, coef0=1))


def test_the_limit_on_points():
    X, y = sample("rings", MAX_POINTS + 1)
    assert_complementary(fit_kernel(X[1:], y[1:]))
    with pytest.raises(ValueError, match="at most 10,000 points"):
        fit_kernel(X, y)
    assert fit_kernel(X, y, kernel="linear").objective == fit(X, y).objective


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"kernel": "sigmoid"}, "kernel must"),
        ({"gamma": 0}, "gamma must"),
        ({"gamma": np.nan}, "gamma must"),
        ({"gamma": "wide"}, "gamma must"),
        ({"seconds": -1}, "seconds must"),
        ({"kernel": "poly", "degree": 2.5}, "degree must"),
        ({"kernel": "poly", "coef0": -1}, "non-convex"),
    ],
)
def test_bad_settings(settings, complaint):
    with pytest.raises(ValueError, match=complaint):
        fit_kernel(*XOR, **settings)


@pytest.mark.parametrize("kernel", ["rbf", "poly", "linear"])
def test_held_out_scores_are_close_to_the_full_fit(kernel):
    X, y = sample("moons", 200)
    full = fit_kernel(X[:160], y[:160], 10, kernel).decision_function(X[160:])
    assert held_out_scores(X[:160], y[:160], X[160:], 10, kernel) == pytest.approx(full, abs=0.02)


def test_scores_of_many_points_and_of_none():
    X, y = sample("clouds")
    model, grid = fit_kernel(X, y), np.random.default_rng(0).normal(size=(20_000, 2))
    expected = gram(grid, X, gamma=1) @ (model.alpha * y) + model.b
    assert np.abs(model.decision_function(grid) - expected).max() < 1e-9
    assert model.decision_function([]).shape == (0,)


@pytest.mark.parametrize("C", [None, 0.1, 100])
def test_a_plane_separates_lifted_rings(C):
    X, y = sample("rings")
    model, raised = fit_lifted(X, y, C), lift(X)
    assert model.errors == 0
    assert model.decision_function(X) == pytest.approx(raised @ model.w + model.b)
    assert model.objective == pytest.approx(clarabel_objective(raised @ raised.T, y, C), rel=1e-6)


def test_lifted_xor_has_no_hard_margin():
    assert lift([[3, 4]]).tolist() == [[3, 4, 25]]
    with pytest.raises(NotSeparable, match="No circle or line"):
        fit_lifted(*XOR, None)


@pytest.mark.parametrize("shape", ["rings", "moons", "clouds", "grid"])
def test_the_answer_is_the_same_without_scikit_learn(shape, monkeypatch):
    X, y = sample(shape, 150)
    fits = [partial(fit_kernel, X, y, 10), partial(fit_kernel, X, y, 1, "poly"), partial(fit_one_class, X)]
    expected = [fit_one().scores for fit_one in fits]
    monkeypatch.setitem(sys.modules, "sklearn.svm", None)
    for fit_one, scores in zip(fits, expected, strict=True):
        assert fit_one().scores == pytest.approx(scores, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_a_polynomial_hard_margin_exists_just_when_a_linear_programme_finds_one(seed):
    degree = 2 + seed % 3
    X, y = sample(["rings", "moons", "clouds"][seed // 3 % 3], 12 + seed, seed)
    design = PolynomialFeatures(degree).fit_transform(X) * y[:, None]
    found = linprog(np.zeros(design.shape[1]), -design, -np.ones(len(y)), bounds=(None, None)).success
    with contextlib.nullcontext() if found else pytest.raises(NotSeparable):
        assert fit_kernel(X, y, None, "poly", degree=degree, coef0=1).functional_margin.min() == 1


@pytest.mark.parametrize("seed", range(30))
def test_b_is_the_middle_of_its_range_among_duplicates(seed):
    X, y = sample("moons", 30, seed)
    model = fit_kernel(X.round(), y, 0.01, gamma=0.08)
    wanted = np.sort(y - model.scores + model.b)
    assert model.b_range == pytest.approx(wanted[14:16], abs=1e-9)
