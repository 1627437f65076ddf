import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground.svm.kernels import fit_kernel, fit_lifted, fit_one_class
from playground.svm.linear import fit
from playground.svm.separation import NotSeparable
from tests.reference import OUTLIER_X, OUTLIER_Y, WORKED_X, WORKED_Y, assert_kkt

CASES = json.loads(Path(__file__).with_name("linear_cases.json").read_text())
LOAN_X = [[25, 0.3], [30, 0.4], [40, 0.5], [55, 0.6], [70, 0.7], [80, 0.8], [90, 0.8], [100, 0.9]]
LOAN_Y = [-1] * 4 + [1] * 4


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_textbook_and_awkward_cases(case):
    if case["optimum"] is None:
        with pytest.raises(NotSeparable):
            fit(case["X"], case["y"], case["C"])
        return
    model = fit(case["X"], case["y"], case["C"])
    for name, value in case["optimum"].items():
        assert_allclose(getattr(model, name), value, rtol=1e-13)
    assert_kkt(model)


def test_worked_example():
    model = fit(WORKED_X, WORKED_Y, np.inf)
    assert (model.w.tolist(), model.b, model.C) == ([1, 1], -3, None)
    assert model.alpha.tolist() == [1, 0, 0, 0, 0, 0, 0, 1]
    assert_allclose([model.margin, model.margin_width], [0.5**0.5, 2**0.5])
    assert model.decision_function([[1.5, 2]]).tolist() == [0.5]
    assert model.predict([[1.5, 2], [0, 0]]).tolist() == [1, -1]


@pytest.mark.parametrize(
    ("C", "w", "b_range", "objective"),
    [
        (0.01, 0.055, (-1.055, -1), 0.076975),
        (0.1, 0.4, (-1.4, -1.4), 0.52),
        (0.5, 0.5, (-1.5, -1.5), 1.75),
        (1, 2 / 3, (-7 / 3, -7 / 3), 28 / 9),
        (1e10, 2 / 3, (-7 / 3, -7 / 3), 4 / 9 + 8e10 / 3),
    ],
)
def test_outlier(C, w, b_range, objective):
    model = fit(OUTLIER_X, OUTLIER_Y, C)
    assert_allclose([*model.w, *model.b_range, model.b], [w, w, *b_range, np.mean(b_range)], rtol=1e-14)
    assert_allclose(model.objective, objective, rtol=1e-14)


@pytest.mark.parametrize(
    ("C", "support", "width"), [(0.01, 8, 19.8096), (0.1, 6, 3.3634), (1, 4, 2.1417), (100, 2, 0.7609)]
)
def test_standardised_loans(C, support, width):
    model = fit(LOAN_X, LOAN_Y, C, standardise=True)
    assert (len(model.support), round(model.margin_width, 4)) == (support, width)


def test_every_role():
    half = np.array([[x, 0] for x in (3, 1, 0.5, 0, -0.5)])
    model = fit(np.vstack([half, -half]), [1] * 5 + [-1] * 5, 100)
    assert model.roles[:5].tolist() == [
        "outside",
        "on the margin",
        "inside",
        "on the boundary",
        "misclassified",
    ]
    assert model.errors == 2


def test_xor_has_no_line():
    model = fit([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1])
    assert (model.w.tolist(), model.b_range, model.margin_width) == ([0, 0], (-1, 1), np.inf)


def test_spare_margin_points_share_alpha_evenly():
    assert_allclose(fit([[1, 0], [1, 2], [3, 0], [3, 2]], [-1, -1, 1, 1], None).alpha, 0.25)


@pytest.mark.parametrize("offset", [0, 1e6])
def test_decimals_that_are_collinear_on_paper_are_not_separable(offset):
    X = np.round(np.array([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]]) + offset, 1)
    with pytest.raises(NotSeparable) as caught:
        fit(X, [1, -1, 1], None)
    assert_array_equal(caught.value.point, X[1])
    assert pickle.loads(pickle.dumps(caught.value)).indices.tolist() == [0, 1, 2]


def test_a_hairline_gap_is_still_a_gap():
    model = fit([[0, 0], [2, 0], [1, 1e-12], [1, 1e9]], [-1, -1, 1, 1], None)
    assert_allclose(model.margin_width, 1e-12)
    assert_allclose(model.scores, [-1, -1, 1, 2e21])


@pytest.mark.parametrize(
    ("X", "y", "C", "cause"),
    [
        ([], [], 1, "no points"),
        ([[0, 0], [1, 1]], [1, 1], 1, "one class"),
        ([[0, 0], [1, np.nan]], [1, -1], 1, "row 1 holds NaN"),
        ([[0, 0], [1, 1e200]], [1, -1], 1, "beyond the limit"),
        ([[0, 0, 0], [1, 1, 1]], [1, -1], 1, r"shape \(n, 2\)"),
        (3, [1], 1, r"shape \(n, 2\)"),
        ([[0, 0], [1]], [1, -1], 1, "regular shape"),
        ([[0, 0], [1, 1]], [1, -1, 1], 1, "one label a row"),
        ([[0, 0], [1, 1], [2, 2]], [1, 0, -1], 1, "holds 3: -1, 0, 1"),
        ([[0, 0], [1, 1]], [1, -1], 0, "C must be"),
        ([[0, 0], [1, 1]], [1, -1], np.nan, "C must be"),
        ([[0, 0], [1e-300, 0]], [1, -1], None, "too large"),
    ],
)
def test_bad_input_names_its_cause(X, y, C, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, y, C)


def test_a_column_that_is_constant_but_for_rounding_is_constant():
    X, y = np.c_[range(6), [0.3, 0.3, 0.3, 0.1 + 0.2, 0.1 + 0.2, 0.3]], [-1, -1, -1, 1, 1, 1]
    model = fit(X, y, standardise=True)
    assert ([*model.w, model.b], model.X.tolist()) == (
        pytest.approx([2 / 3, 0, -5 / 3], rel=1e-15, abs=0),
        X.tolist(),
    )
    X[:, 0] = 1
    with pytest.raises(NotSeparable):
        fit(X[:5], y[:5], None, standardise=True)


@pytest.mark.parametrize("fitter", [fit, fit_kernel, fit_lifted, lambda X, _: fit_one_class(X)])
def test_a_data_frames_columns_are_found_by_name(fitter):
    frame = pd.DataFrame({"age": [0, 1, 5, 6.5], "pay": [3, 1, 2, 0]})
    model = fitter(frame, [-1, -1, 1, 1])
    assert model.decision_function(frame[["pay", "age"]]) == pytest.approx(model.scores)
    assert model.decision_function(frame.to_numpy()) == pytest.approx(model.scores)
    with pytest.raises(ValueError, match=r"fitted on the columns \['age', 'pay'\]"):
        model.predict(frame.rename(columns={"pay": "height"}))
