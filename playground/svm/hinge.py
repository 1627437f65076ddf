"""The total hinge loss as a function of w alone, with b chosen best.

Point i is on its own ±1 line when b equals t = y − w·x. With p points in class +1, the best b lies between
the p-th and (p+1)-th smallest t, and the loss is Σ t over class +1 minus the sum of the p smallest t.
So one partition of t gives the highest cut.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.svm.cuts import Cut, Vector
from playground.svm.exact import ExactPoints


class Violators(NamedTuple):
    """The points that a cut counts. With weights, one may count only by a share."""

    rows: Flags | tuple[int, ...]
    pivot: int | None = None
    share: Fraction = Fraction(0)


class HingeLoss:
    """The oracle of the soft margin. A cut's source is its `Violators`."""

    unit = 1
    """The loss is this many times the true one, to keep it in integers."""

    def __init__(self, points: ExactPoints) -> None:
        self.points = points
        self._positive = points.y > 0
        self.split, self.total_weight = int(self._positive.sum()), len(points.y)
        self._positive_total = points.total(self._positive)
        # The split falls inside the larger class. Centring t there keeps tiny scores from rounding away.
        self._labels = points.y - (1.0 if 2 * self.split > len(points.y) else -1.0)

    def __call__(self, u: Vector) -> Iterator[Cut]:
        w, t, last = self.levels(u)
        lowest = t <= last
        if np.count_nonzero(lowest) > self.split:
            lowest = t < last
            lowest[np.flatnonzero(t == last)[: self.split - np.count_nonzero(lowest)]] = True
        yield self.cut(lowest)
        if u.u1 or u.u2:
            lowest, close = self._around(w, t, last)
            ranked, _ = self._rank(u, close)
            lowest[ranked[: self.split - np.count_nonzero(lowest)]] = True
            yield self.cut(lowest)

    def highest(self, u: Vector) -> Cut:
        *_, last = self(u)
        return last

    def first_cut(self) -> Cut:
        return next(self(Vector(0, 0, 1)))

    def b_range(self, u: Vector) -> tuple[Fraction, Fraction]:
        """Every b in this interval is optimal for u."""
        if not (u.u1 or u.u2):
            low, high = np.sort(self.points.y)[self.split - 1 : self.split + 1].tolist()
            return Fraction(low), Fraction(high)
        w, t, _ = self.levels(u)
        ends = []
        for place in (self.split - 1, self.split):
            lower, close = self._around(w, t, np.partition(t, place)[place])
            _, level = self._rank(u, close)
            ends.append(Fraction(level[place - np.count_nonzero(lower)], u.over))
        return ends[0], ends[1]

    def levels(self, u: Vector) -> tuple[Floats, Floats, float]:
        w = u.times(self.points.denominator)
        t = self._labels - w @ self.points.centred
        ordered = t.copy()
        ordered.partition(self.split - 1)
        return w, t, ordered[self.split - 1]

    def levels_along(self, path: list[Vector], rows: Ints) -> tuple[Floats, Floats]:
        """w, and t of these points, with a row for each u."""
        w = np.array([u.times(self.points.denominator) for u in path])
        t = -w @ self.points.centred.take(rows, 1)
        t += self._labels[rows]
        return w, t

    def doubt(self, w: Floats, level: float) -> float:
        """Floats cannot tell the order of values of t that are this close to the level."""
        return 2 * (self.points.rounding(w) + 2.0**-51 * abs(level))

    def _around(self, w: Floats, t: Floats, level: float) -> tuple[Flags, Ints]:
        """The points surely below the level, and those too close to it for floats to tell."""
        doubt = self.doubt(w, level)
        lower = t < level - doubt
        return lower, np.flatnonzero((t <= level + doubt) & ~lower)

    def _rank(self, u: Vector, indices: Ints) -> tuple[Ints, list[int]]:
        """The indices in exact order of t, and each one's t times u.over."""
        rows, position = self.points.rows(indices)
        levels = [y * u.over - x1 * u.u1 - x2 * u.u2 for x1, x2, y in rows]
        rank = np.argsort(sorted(range(len(rows)), key=levels.__getitem__))
        order = np.argsort(rank[position], kind="stable")
        return indices[order], [levels[place] for place in position[order].tolist()]

    def cut(self, lowest: Flags) -> Cut:
        x1, x2, y = self.points.total(lowest)
        all1, all2, count = self._positive_total
        return Cut(all1 - x1, all2 - x2, count - y, Violators(lowest ^ self._positive))
