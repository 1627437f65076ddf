"""Checks on what callers hand to the solvers."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.ratio import Ratio, as_float
from playground.svm.labels import two_classes
from playground.svm.problem import LabelledPoints, Problem

LARGEST_COORDINATE = 1e100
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
    points, given = _real_numbers(dense(X), "X"), columns_of(X)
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
    number = _real_numbers(C, "C")
    if number.ndim or not number > 0:
        raise ValueError(f"C must be a positive number, or None for the hard margin, not {C}.")
    return None if math.isinf(number) else as_float(np.asarray(C, dtype=object).item())


def check_problem(
    X: ArrayLike, y: ArrayLike, kernel: str, standardise: bool, C: Number | None = 1.0
) -> Problem:
    return Problem(check_training_set(X, y), kernel, standardise, check_C(C), fractions=fractions_in(X))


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


def _real_numbers(values: Any, name: str) -> Floats:
    try:
        if np.iscomplexobj(values):
            raise TypeError("found complex ones")
        return np.array(_numbers_in(values), dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers in a regular shape ({error}).") from None
