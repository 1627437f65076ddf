"""The hard margin, or the proof that there is none.

The street is empty when u·(p − q) ≥ 2 for every p in class +1 and q in class −1. The worst shortfall is a
loss for `cuts.minimise`. On integer points a finite price for it is already as good as an infinite one.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.cuts import Cut, Optimum, Oracle, Vector, minimise
from playground.svm.exact import ExactPoints

NO_SHORTFALL = Cut(0, 0, 0, ())


class NotSeparable(ValueError):
    """No boundary separates the classes.

    `indices` are the rows of X that prove it, at most four for a line, and `point` lies in the convex hulls
    of both classes.
    """

    def __init__(self, indices: Ints, point: Floats, message: str = "") -> None:
        self.indices, self.point = indices, point
        super().__init__(
            message
            or f"No line separates the classes: among rows {indices.tolist()}, the point "
            f"({point[0]:g}, {point[1]:g}) lies in both classes' convex hulls. "
            "Pass a finite C for a soft margin."
        )

    def __reduce__(self) -> tuple[type, tuple[Ints, Floats, str]]:
        return type(self), (self.indices, self.point, str(self))


def separate(points: ExactPoints) -> tuple[Optimum, Fraction]:
    """The widest empty street and the price K that found it. A cut's source is its pair of rows."""
    # Distinct hulls of integer points are at least 1/(3·bound) apart, which bounds ‖u‖² and so Σα.
    K = Fraction(64 * points.bound**2)
    best = _widest(_worst_pair(points), K)
    if best.loss > 0:
        raise _witness(points, best, K)
    return best, K


def _widest(oracle: Oracle, K: Fraction) -> Optimum:
    return minimise(oracle, K, [NO_SHORTFALL, next(iter(oracle(Vector(0, 0, 1))))])


def _worst_pair(points: ExactPoints) -> Oracle:
    counts = points.weights.floats > 0 if points.weights else True
    classes = [np.flatnonzero((points.y == label) & counts) for label in (1, -1)]
    signed = [points.centred[:, rows] * label for rows, label in zip(classes, (1, -1), strict=True)]

    def oracle(u: Vector) -> Iterator[Cut]:
        w = u.times(points.denominator)
        margins = [w @ columns for columns in signed]
        guess = [rows[margin.argmin()] for rows, margin in zip(classes, margins, strict=True)]
        yield _pair(points, *guess)
        if u.u1 or u.u2:
            doubt = 2 * points.rounding(w)
            close = [
                rows[margin <= margin.min() + doubt] for rows, margin in zip(classes, margins, strict=True)
            ]
            yield _pair(points, *(_nearest(points, u, rows) for rows in close))
        yield NO_SHORTFALL

    return oracle


def _nearest(points: ExactPoints, u: Vector, indices: Ints) -> int:
    rows, position = points.rows(indices)
    margins = [y * (x1 * u.u1 + x2 * u.u2) for x1, x2, y in rows]
    return int(indices[np.argmax(position == margins.index(min(margins)))])


def _pair(points: ExactPoints, positive: int, negative: int) -> Cut:
    (p1, p2, _), (q1, q2, _) = points.each(np.array([positive, negative]))
    return Cut(p1 - q1, p2 - q2, 2, (int(positive), int(negative)))


def _witness(points: ExactPoints, proof: Optimum, K: Fraction) -> NotSeparable:
    """Drop rows from the proof while it holds. By Kirchberger's theorem at most four remain."""
    positives, negatives = ({cut.source[side] for cut in proof.cuts if cut.source} for side in (0, 1))
    pairs = [_pair(points, p, q) for p in sorted(positives) for q in sorted(negatives)]
    for row in sorted(positives | negatives):
        fewer = [cut for cut in pairs if row not in cut.source]
        if fewer and (smaller := minimise(lambda _: (), K, [NO_SHORTFALL, *fewer])).loss > 0:
            pairs, proof = fewer, smaller
    used = [(cut.source, share) for cut, share in zip(proof.cuts, proof.shares, strict=True) if share]
    point = [
        sum(points.place(pair[0])[axis] * Fraction(points.scale[axis]) * share for pair, share in used)
        / sum(proof.shares)
        for axis in (0, 1)
    ]
    return NotSeparable(np.unique([pair for pair, _ in used]), np.array(point, dtype=np.float64))
