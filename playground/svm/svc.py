"""A fitted `SVC` of scikit-learn's as one of our models, with its own numbers, so that it can be drawn."""

import warnings
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.svm.exact_fit import ExactFit
from playground.svm.inputs import check_C, check_training_set, dense
from playground.svm.kernels import KernelModel
from playground.svm.kernels.curves import Curve, Score
from playground.svm.kernels.warm import Trail
from playground.svm.line import UNSCALED
from playground.svm.linear import LinearModel
from playground.svm.model import hinge
from playground.svm.problem import LabelledPoints, Problem

TrainingSet = tuple[ArrayLike, ArrayLike]


def is_svc(model: object) -> bool:
    """By name, as importing scikit-learn takes a second."""
    return any(kind.__name__ == "SVC" for kind in type(model).__mro__)


def from_svc(svc: Any, data: TrainingSet | None) -> LinearModel | KernelModel:
    """An SVC keeps only its support vectors, so without `data` those are the points."""
    _check(svc)
    beta = _array(svc.dual_coef_)[0]
    points, support = _points(svc, beta, data)
    X, y, b = points.X, points.y, float(svc.intercept_[0])
    alpha, curve = np.zeros(len(y)), _SvcCurve(svc, beta)
    alpha[support] = np.abs(beta)
    # It stops within `tol` of the optimum, so that near the margin is on it.
    score, heights = Score(curve, b, svc.tol), curve(X)
    margin = np.where(np.abs(y * (heights + b) - 1) <= svc.tol, 1, y * (heights + b))
    by_class = float(svc.class_weight_[0]), float(svc.class_weight_[1])
    slack = float(hinge(margin).sum())
    fields: dict[str, Any] = {
        "X": X,
        "y": y,
        "classes": points.classes,
        "columns": points.columns,
        "C": (C := check_C(svc.C)),
        "b": b,
        "b_range": (b, b),
        "alpha": alpha,
        "functional_margin": margin,
        "regulariser": abs(float(beta @ heights[support])) / 2,
        "total_slack": slack,
        "weights": None if svc.class_weight is None else svc.class_weight_[(y > 0).astype(int)],
    }
    if svc.kernel == "linear":
        w = _array(svc.coef_)[0]
        given = Fraction(w[0]), Fraction(w[1]), Fraction(b)
        solved = ExactFit(
            Problem(points, C=C, class_weight=by_class), given[:2], (given[2], given[2]), Fraction(slack)
        )
        return LinearModel(**fields, w=w, scale=UNSCALED, as_solved=solved)
    # The number that "scale" came to has no public name.
    shape = {"degree": svc.degree, "coef0": svc.coef0} if svc.kernel == "poly" else {}
    problem = Problem(points, svc.kernel, C=C, gamma=float(svc._gamma), class_weight=by_class, **shape)
    trail = Trail(X, alpha * y, heights, svc.tol, curve)
    return KernelModel(**fields, kernel=svc.kernel, problem=problem, score=score, trail=trail)


@dataclass(frozen=True, eq=False)
class _SvcCurve(Curve):
    svc: Any
    weights: Floats

    def __call__(self, X: Floats) -> Floats:
        return self._of_block(X)  # libsvm holds one row at a time

    def _of_block(self, X: Floats) -> Floats:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # these rows have no names
            return np.asarray(self.svc.decision_function(X) - self.svc.intercept_[0])


def _check(svc: Any) -> None:
    if not hasattr(svc, "support_"):
        raise ValueError("This SVC is not fitted yet. Call its fit(X, y) first.")
    if callable(svc.kernel) or svc.kernel == "precomputed":
        raise ValueError("This SVC does not keep its points. Fit one whose kernel is a name, such as 'rbf'.")
    if svc.n_features_in_ != 2:
        raise ValueError(f"This SVC has {svc.n_features_in_} features. Fit it on two, as with X[:, :2].")
    if len(svc.classes_) != 2:
        raise ValueError(f"This SVC has {len(svc.classes_)} classes. Fit it on two, as with y == label.")


def _points(svc: Any, beta: Floats, data: TrainingSet | None) -> tuple[LabelledPoints, Any]:
    """The points, and the rows of the support vectors."""
    vectors, signs = dense(svc.support_vectors_), np.where(beta > 0, 1, -1)
    columns = getattr(svc, "feature_names_in_", ())
    if data is None:
        return LabelledPoints(vectors, signs, columns, svc.classes_), np.arange(len(beta))
    given = check_training_set(*data)
    y = np.where(given.classes[1] == svc.classes_[1], given.y, -given.y)
    is_same = len(y) == svc.shape_fit_[0] and np.array_equal(given.X[svc.support_], vectors)
    if not (is_same and np.array_equal(y[svc.support_], signs)):
        raise ValueError("These are not the X and y that the SVC was fitted on. Pass those, in their order.")
    return LabelledPoints(given.X, y, given.columns or columns, svc.classes_), svc.support_


def _array(values: Any) -> Floats:
    """An SVC that was fitted on a sparse X has sparse attributes."""
    return np.asarray(values.toarray() if hasattr(values, "toarray") else values, dtype=np.float64)
