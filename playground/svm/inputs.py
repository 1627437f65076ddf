"""Checks on what callers hand to the solvers."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.ratio import Ratio, as_float
from playground.svm.labels import two_classes
from playground.svm.line import Pair
from playground.svm.problem import LabelledPoints, Problem

LARGEST_COORDINATE, LARGEST_WEIGHT = 1e100, 1e50
ClassWeight = Mapping[Any, Any] | str | None
Number = float | Fraction | str
"""Text such as "2/3" is read exactly."""


def columns_of(X: ArrayLike) -> tuple[object, ...]:
    """The names in a data frame. An array has none."""
    return tuple(getattr(X, "columns", ()))


def dense(X: Any) -> Any:
    """SciPy's sparse matrices hold nothing worth saving in two columns."""
    if not hasattr(X, "toarray"):
        return X
    if X.shape[1:] != (2,):
        raise _misshapen(X.shape)
    return X.toarray()


def check_points(X: ArrayLike, columns: tuple[object, ...] = ()) -> Floats:
    """Return X as finite floats of shape (n, 2). A data frame's are put in the order of `columns`."""
    points, given = real_numbers(dense(X), "X"), columns_of(X)
    if columns and given and given != columns:
        if given == columns[::-1]:
            points = points[:, ::-1]
        elif all(isinstance(name, str) for name in given + columns):
            raise ValueError(f"The model was fitted on the columns {list(columns)}, but X has {list(given)}.")
    if points.shape[:1] == (0,):
        return np.empty((0, 2))
    if points.ndim != 2 or points.shape[1] != 2:
        raise _misshapen(points.shape)
    if not np.abs(points).max() <= LARGEST_COORDINATE:
        row = int(np.argmin((np.abs(points) <= LARGEST_COORDINATE).all(axis=1)))
        if np.isfinite(points[row]).all():
            raise ValueError(f"Row {row} of X is beyond the limit of ±{LARGEST_COORDINATE:g}. Rescale X.")
        raise ValueError(f"X must be finite, but row {row} holds NaN or infinity. Drop or fill that row.")
    return points


def check_training_set(X: ArrayLike, y: ArrayLike) -> LabelledPoints:
    """Return points and ±1 labels, with both classes present."""
    points = check_points(X)
    if len(points) == 0:
        raise ValueError("There are no points: X is empty.")
    classes, signs = two_classes(y)
    if len(signs) != len(points):
        raise ValueError(f"y must have shape ({len(points)},), one label a row of X, not {signs.shape}.")
    return LabelledPoints(points, signs, columns_of(X), classes)


def check_C(C: Number | None) -> float | None:
    """Return C as a positive float, or None for the hard margin."""
    if C is None:
        return None
    number = real_numbers(C, "C")
    if number.ndim or not number > 0:
        raise ValueError(f"C must be a positive number, or None for the hard margin, not {C}.")
    return None if math.isinf(number) else as_float(np.asarray(C, dtype=object).item())


def check_problem(
    X: ArrayLike,
    y: ArrayLike,
    kernel: str,
    standardise: bool,
    C: Number | None = 1.0,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
) -> Problem:
    points, fractions = check_training_set(X, y), fractions_in(X)
    if sample_weight is not None:
        own = _weights(sample_weight, "sample_weight")
        if own.shape not in ((), (len(points),)):
            raise ValueError(f"sample_weight must have shape ({len(points)},), not {own.shape}.")
        own = None if (own == 1).all() else np.resize(own, len(points))
        points = LabelledPoints(points.X, points.y, points.columns, points.classes, own)
        fractions = tuple(sorted({*fractions, *fractions_in(sample_weight)}))
    by_class = _class_weight(class_weight, points.classes.tolist())
    problem = Problem(points, kernel, standardise, check_C(C), fractions=fractions, class_weight=by_class)
    if not problem.has_both_classes:
        raise ValueError("All the points of one class have weight 0. An SVM needs points of both classes.")
    return problem


def _class_weight(given: ClassWeight, classes: list[Any]) -> Pair | Literal["balanced"]:
    if given is None or (isinstance(given, str) and given == "balanced"):
        return "balanced" if given else (1.0, 1.0)
    if not isinstance(given, Mapping):
        raise ValueError(f'class_weight must be "balanced", or a dict from label to weight, not {given!r}.')
    # As in scikit-learn, a label too many is harmless once both classes are there.
    if (unknown := [label for label in given if label not in classes]) and not all(
        label in given for label in classes
    ):
        raise ValueError(f"class_weight names {unknown[0]!r}, but the labels in y are {classes}.")
    minus, plus = (given.get(label, 1) for label in classes)
    _weights([minus, plus], "class_weight")
    return as_float(minus), as_float(plus)


def _weights(given: object, name: str) -> Any:
    weights = real_numbers(given, name)
    if not ((weights == 0) | ((weights >= 1 / LARGEST_WEIGHT) & (weights <= LARGEST_WEIGHT))).all():
        raise ValueError(f"Each of {name} must be 0, or from {1 / LARGEST_WEIGHT:g} to {LARGEST_WEIGHT:g}.")
    return weights


def fractions_in(X: ArrayLike) -> tuple[Ratio, ...]:
    """Of points that have been checked."""
    given = _numbers_in(dense(X))
    found = {value for value in given.flat if isinstance(value, Ratio)} if given.dtype == object else set()
    return tuple(sorted(found))


def _misshapen(shape: tuple[int, ...]) -> ValueError:
    remedy = " Choose two columns, as with X[:, :2]." * (len(shape) == 2 and shape[1] > 2)
    return ValueError(f"X must have shape (n, 2), one row a point, but its shape is {shape}.{remedy}")


def _numbers_in(values: object) -> Any:
    given = np.asarray(values)
    if given.dtype.kind not in "OU":
        return given
    # Read again, as NumPy has turned any number beside a text into text.
    return np.asarray(
        np.frompyfunc(lambda value: value and as_float(value), 1, 1)(np.asarray(values, dtype=object)),
        dtype=object,
    )


def real_numbers(values: Any, name: str) -> Floats:
    try:
        if np.iscomplexobj(values):
            raise TypeError("found complex ones")
        return np.array(_numbers_in(values), dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers in a regular shape ({error}).") from None
