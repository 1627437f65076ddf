"""The hinge loss with a weight on each point, as a function of w alone.

In hinge.py the cut takes the p smallest t. Here it takes them in order until they weigh what class +1 does,
so that the last, the pivot, may count only in part.
"""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.svm.cuts import Cut, Vector
from playground.svm.exact import ExactPoints
from playground.svm.hinge import HingeLoss, Violators


class Filled(NamedTuple):
    place: int
    """The pivot's, in the order."""
    before: Flags
    left: int
    """The weight that is still wanted at the pivot."""


def loss_of(points: ExactPoints) -> HingeLoss:
    return WeightedHingeLoss(points) if points.weights else HingeLoss(points)


class WeightedHingeLoss(HingeLoss):
    def __init__(self, points: ExactPoints) -> None:
        assert points.weights
        self.points, self._weights, self._positive = points, points.weights, points.y > 0
        self._positive_total = points.weighted_total(self._positive)
        self._wanted, self.unit = self._positive_total[2], points.weights.denominator
        self.total_weight = self._wanted + self._weights.total(~self._positive)
        self._labels = points.y - (1.0 if 2 * self._wanted > self.total_weight else -1.0)

    def __call__(self, u: Vector) -> Iterator[Cut]:
        w, t, order = self._ordered(u)
        yield self._cut(order, filled := self._fill(order, self._wanted))
        if u.u1 or u.u2:
            order, _ = self._made_exact(u, w, t, order, filled.place)
            yield self._cut(order, self._fill(order, self._wanted))

    def b_range(self, u: Vector) -> tuple[Fraction, Fraction]:
        w, t, order = self._ordered(u)
        ends = []
        for wanted in (self._wanted, self._wanted + 1):
            place = self._fill(order, wanted).place
            if u.u1 or u.u2:
                exact, levels = self._made_exact(u, w, t, order, place)
                ends.append(Fraction(levels[self._fill(exact, wanted).place], u.over))
            else:
                ends.append(Fraction(int(self.points.y[order[place]])))
        return ends[0], ends[1]

    def _ordered(self, u: Vector) -> tuple[Floats, Floats, Ints]:
        w = u.times(self.points.denominator)
        t = self._labels - w @ self.points.centred
        return w, t, t.argsort()

    def _made_exact(
        self, u: Vector, w: Floats, t: Floats, order: Ints, place: int
    ) -> tuple[Ints, dict[int, int]]:
        """The order, right wherever the true pivot can be, and t times u.over at those places."""
        lower, close = self._around(w, t, t[order[place]])
        start, (ranked, levels) = np.count_nonzero(lower), self._rank(u, close)
        exact = np.concatenate([order[:start], ranked, order[start + len(close) :]])
        return exact, dict(enumerate(levels, int(start)))

    def _fill(self, order: Ints, wanted: int) -> Filled:
        """Up to the first place at which the weights add up to `wanted`. Floats guess it."""

        def up_to(place: int) -> Filled:
            before = np.zeros(len(order), dtype=bool)
            before[order[:place]] = True
            return Filled(place, before, wanted - self._weights.total(before))

        sums = self._weights.floats[order].cumsum()
        guess = up_to(min(int(sums.searchsorted(wanted / self.unit * (1 - 1e-12))), len(order) - 1))
        if 0 < guess.left <= self._weights.of(order[guess.place]):
            return guess
        return up_to(bisect_left(range(len(order)), True, key=lambda place: up_to(place + 1).left <= 0))

    def _cut(self, order: Ints, filled: Filled) -> Cut:
        pivot = int(order[filled.place])
        sums = zip(
            self._positive_total,
            self.points.weighted_total(filled.before),
            *self.points.each(np.array([pivot])),
            strict=True,
        )
        g1, g2, h = (whole - before - filled.left * own for whole, before, own in sums)
        share = Fraction(filled.left, self._weights.of(pivot))
        return Cut(
            g1,
            g2,
            h,
            Violators(filled.before ^ self._positive, pivot, 1 - share if self._positive[pivot] else share),
        )
