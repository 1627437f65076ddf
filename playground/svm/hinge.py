"""The total hinge loss as a function of w alone, with b chosen best.

Point i is on its own ±1 line when b equals t = y − w·x. With p points in class +1, the best b lies between
the p-th and (p+1)-th smallest t, and the loss is Σ t over class +1 minus the sum of the p smallest t.
So one partition of t gives the highest cut.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.svm.cuts import Cut, Vector
from playground.svm.exact import ExactPoints


class HingeLoss:
    """The oracle of the soft margin. A cut's source marks the points that it counts as violators."""

    def __init__(self, points: ExactPoints) -> None:
        self._points = points
        self._positive = points.y > 0
        self._count = int(self._positive.sum())
        self._positive_total = points.total(self._positive)
        # The split falls inside the larger class. Centring t there keeps tiny scores from rounding away.
        self._labels = points.y - (1.0 if 2 * self._count > len(points.y) else -1.0)

    def __call__(self, u: Vector) -> Iterator[Cut]:
        w, t, last = self._levels(u)
        lowest = t <= last
        if np.count_nonzero(lowest) > self._count:
            lowest = t < last
            lowest[np.flatnonzero(t == last)[: self._count - np.count_nonzero(lowest)]] = True
        yield self._cut(lowest)
        if u.u1 or u.u2:
            lowest, close = self._split(w, t, last)
            ranked, _ = self._rank(u, close)
            lowest[ranked[: self._count - np.count_nonzero(lowest)]] = True
            yield self._cut(lowest)

    def first_cut(self) -> Cut:
        return next(self(Vector(0, 0, 1)))

    def b_range(self, u: Vector) -> tuple[Fraction, Fraction]:
        """Every b in this interval is optimal for u."""
        if not (u.u1 or u.u2):
            low, high = np.sort(self._points.y)[self._count - 1 : self._count + 1].tolist()
            return Fraction(low), Fraction(high)
        w, t, _ = self._levels(u)
        ends = []
        for place in (self._count - 1, self._count):
            lower, close = self._split(w, t, np.partition(t, place)[place])
            _, level = self._rank(u, close)
            ends.append(Fraction(level[place - np.count_nonzero(lower)], u.over))
        return ends[0], ends[1]

    def _levels(self, u: Vector) -> tuple[Floats, Floats, float]:
        w = u.times(self._points.denominator)
        t = self._labels - w @ self._points.centred
        ordered = t.copy()
        ordered.partition(self._count - 1)
        return w, t, ordered[self._count - 1]

    def _split(self, w: Floats, t: Floats, level: float) -> tuple[Flags, Ints]:
        """The points surely below the level, and those too close to it for floats to tell."""
        doubt = 2 * (self._points.rounding(w) + 2.0**-51 * abs(level))
        lower = t < level - doubt
        return lower, np.flatnonzero((t <= level + doubt) & ~lower)

    def _rank(self, u: Vector, indices: Ints) -> tuple[Ints, list[int]]:
        """The indices in exact order of t, and each one's t times u.over."""
        rows, position = self._points.rows(indices)
        levels = [y * u.over - x1 * u.u1 - x2 * u.u2 for x1, x2, y in rows]
        rank = np.argsort(sorted(range(len(rows)), key=levels.__getitem__))
        order = np.argsort(rank[position], kind="stable")
        return indices[order], [levels[place] for place in position[order].tolist()]

    def _cut(self, lowest: Flags) -> Cut:
        x1, x2, y = self._points.total(lowest)
        all1, all2, count = self._positive_total
        return Cut(all1 - x1, all2 - x2, count - y, lowest ^ self._positive)
