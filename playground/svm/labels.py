"""Any two labels, as the +1 and −1 that the maths uses."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.arrays import Ints
from playground.ratio import as_float

Labels = NDArray[Any]
SIGNS: Labels = np.array([-1, 1])
SIGNS.flags.writeable = False
MAX_LISTED = 5


def read_labels(y: ArrayLike) -> tuple[Labels, Ints]:
    """The distinct labels in sorted order, and each row's place among them."""
    given = np.asarray(y)
    if given.dtype.kind in "US" and not isinstance(y, np.ndarray):
        _check_objects(np.asarray(y, dtype=object).ravel())  # NumPy has turned any NaN beside text into text
    given = given[:, 0] if given.shape[1:] == (1,) else given
    if given.ndim != 1:
        raise ValueError(f"y must hold one label for each row of X, but its shape is {given.shape}.")
    if given.dtype.kind == "O":
        _check_objects(given)
    elif given.dtype.kind in "fcmM" and (given != given).any():
        raise _missing(int(np.argmax(given != given)))
    if given.dtype.kind in "biuf" and len(given):
        # Sorting would take a tenth of the whole fit.
        ends = np.array([given.min(), given.max()])
        is_later = given > ends[0]
        if np.count_nonzero(given == ends[1]) == np.count_nonzero(is_later):
            return ends, is_later.astype(np.int64)
    classes, places = np.unique(given, return_inverse=True)
    if as_numbers(classes) == [1, -1]:  # as text, "+1" sorts before "-1"
        classes, places = classes[::-1], 1 - places
    return classes, places.astype(np.int64)


def two_classes(y: ArrayLike) -> tuple[Labels, Ints]:
    """Both labels, and +1 for each row that has the later."""
    classes, places = read_labels(y)
    listed = ", ".join(map(repr, classes[:MAX_LISTED].tolist())) + ", …" * (len(classes) > MAX_LISTED)
    if len(classes) == 1:
        raise ValueError(f"There is only one class ({listed}). An SVM needs points of both classes.")
    if len(classes) > 2:
        raise ValueError(
            f"y must hold two labels, but it holds {len(classes):,}: {listed}. "
            "Keep the rows of two, or pass y == label to set one against the rest."
        )
    return classes, 2 * places - 1


def signs_among(y: ArrayLike, known: Labels) -> tuple[Labels, Ints]:
    """As `two_classes`, but labels that are all `known` keep their signs, even if only one occurs."""
    classes, places = read_labels(y)
    signs = dict(zip(known.tolist(), (-1, 1), strict=True))
    if not all(label in signs for label in classes.tolist()):
        return two_classes(y)
    return known, np.array([signs[label] for label in classes.tolist()], dtype=np.int64)[places]


def labelled(classes: Labels, signs: ArrayLike) -> Labels:
    """The later class where the sign or score is zero or more."""
    return classes[(np.asarray(signs) >= 0).astype(np.intp)]


def as_numbers(classes: Labels) -> list[float]:
    """Empty unless they all read as numbers."""
    with suppress(TypeError, ValueError):
        return [as_float(label) for label in classes.tolist()]
    return []


def _check_objects(labels: Labels) -> None:
    for row, label in enumerate(labels):
        # pandas' NA equals nothing, and is neither true nor false.
        if label is None or not isinstance(same := label == label, bool | np.bool_) or not same:
            raise _missing(row)
    try:
        sorted(set(labels))
    except TypeError:
        raise ValueError("The labels in y cannot be sorted. Make them all text, or all numbers.") from None


def _missing(row: int) -> ValueError:
    return ValueError(f"Row {row} of y has no label (NaN or None). Drop or fill that row.")
