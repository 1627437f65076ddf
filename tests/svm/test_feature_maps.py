from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from playground import NotSeparable, fit_kernel, fit_lifted, load_dataset
from playground.svm.expressions import read_features

X1, X2 = (POINTS := np.array([[0.5, 2], [3, -1.5]])).T


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x2^2 - 2*x1 - 1", X2**2 - 2 * X1 - 1),
        ("X₁² − 2x₁x₂", X1**2 - 2 * X1 * X2),
        ("-x1^2", -(X1**2)),
        ("2^3^x1 / x2 / 4", 2**3**X1 / X2 / 4),
        ("(x_1 + 1)(x2 - 007.)", (X1 + 1) * (X2 - 7)),
        ("sqrt(2) x1 ** -1 + abs(x2) exp(1e-1)", 2**0.5 / X1 + abs(X2) * np.exp(0.1)),
        ("sin(π x1) + 3", np.sin(np.pi * X1) + 3),
        ("4", [4, 4]),
        ("x^2 + 2xy - exp(y)", X1**2 + 2 * X1 * X2 - np.exp(X2)),
    ],
)
def test_features_are_arithmetic(text, values):
    features = read_features(text)
    assert features(POINTS)[:, 0] == pytest.approx(values)
    assert float(features.exact(Fraction(1, 2), Fraction(2))[0]) == pytest.approx(values[0])
    assert read_features(features.text) == read_features(features.each[0].shown) == features


@pytest.mark.parametrize(
    "text",
    [
        "",
        "x3",
        "x1 +",
        "()",
        "x1 2",
        "sqrt",
        "sqrt()",
        "sqrt(*x1)",
        "sqrt(**x1)",
        "x1 // 2",
        "x1.real",
        "open('a')",
        "x1, x2, x1, x2",
        "x1 if x2 else 1",
        "9^99999999",
        "((x1^9)^9)^9",
        "x1+" * 40 + "1",
        "(" * 39 + "1" + ")" * 38,
        "1e999",
        [],
        [3],
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"feature|formula|too long"):
        read_features(text)


def test_one_feature_splits_xor_exactly():
    model = fit_lifted(*load_dataset("xor"), None, features=["x1*x2"])
    assert (model.w.tolist(), model.b, model.flat.exact.alpha) == ([1], 0, (Fraction(1, 4),) * 4)
    assert model.predict([[2, 3], [-2, 3]]).tolist() == [1, -1]
    with pytest.raises(NotSeparable, match="No line among these features"):
        fit_lifted(*load_dataset("xor"), None, features=["x1^2", "x2^2"])


def test_features_are_what_they_are_on_paper():
    exact = fit_lifted([[0.1, 0], [0.3, "1/3"]], [0, 1], None, "x1^2, x2/3").flat.exact
    assert [(Fraction(1, 100), 0), (Fraction(9, 100), Fraction(1, 9))] == exact.X


@pytest.mark.parametrize(
    "features", ["x1*x2", "x1*x2, x1", "x1^2, x2^2, sin(x1)", "sqrt((x1 - 1)^2 + x2^2), x2"]
)
@pytest.mark.parametrize("n", [60, 300])
def test_it_is_scikit_learns_fit_on_those_columns(features, n):
    X, y = load_dataset("four-clouds", n=n, noise=2)
    columns, model = read_features(features)(X), fit_lifted(X, y, 0.5, features)
    peer = SVC(kernel="linear", C=0.5, tol=1e-9).fit(columns, y)
    assert model.w == pytest.approx(peer.coef_[0], abs=1e-3)
    assert model.decision_function(X) == pytest.approx(columns @ model.w + model.b, abs=1e-6)


def test_the_degree_two_kernel_has_three_features():
    X, y = load_dataset("rings")
    model = fit_lifted(X, y, 1, "x1^2, sqrt(2) x1 x2, x2^2")
    assert model.scores == pytest.approx(fit_kernel(X, y, 1, "poly", degree=2).scores, abs=1e-6)


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ("log(x1)", r"log\(x₁\) has no value at the point \(0, 0\)"),
        ("1/0", "no value"),
        ("exp(99 x1)", "too large"),
        ("d", "landmark"),
    ],
)
def test_a_feature_without_a_value_is_named(features, cause):
    with pytest.raises(ValueError, match=cause):
        fit_lifted(*load_dataset("worked-example"), 1, features)
