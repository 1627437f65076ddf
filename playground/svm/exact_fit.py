"""A linear fit in fractions. What concerns each point is worked out when first asked for."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from playground.ratio import as_typed
from playground.svm.problem import Problem
from playground.svm.rational import Bounds, Triple, can_reach, dot, least_norm, solve

Point = tuple[Fraction, Fraction]
MAX_ON_MARGIN_SEARCHED = 12


def exact_places(problem: Problem) -> list[Point]:
    """Each point as the solver has it: divided by the scale, but not centred."""
    points = problem.exact_points()
    rows = points.each(np.arange(len(points.y)))
    return [
        (Fraction(first, points.denominator), Fraction(second, points.denominator))
        for first, second, _ in rows
    ]


@dataclass(frozen=True, eq=False, repr=False)
class ExactFit:
    problem: Problem
    w: Point
    b_range: tuple[Fraction, Fraction]
    total_slack: Fraction

    @property
    def b(self) -> Fraction:
        return (self.b_range[0] + self.b_range[1]) / 2

    @property
    def C(self) -> Fraction | None:
        return None if self.problem.C is None else as_typed(self.problem.C)

    @property
    def regulariser(self) -> Fraction:
        return Fraction(dot(self.w, self.w), 2)

    @property
    def objective(self) -> Fraction:
        return self.regulariser + (self.C or 0) * self.total_slack

    @property
    def squared_width(self) -> Fraction | None:
        """None when w = 0."""
        return 2 / self.regulariser if any(self.w) else None

    @cached_property
    def X(self) -> list[Point]:
        return exact_places(self.problem)

    @cached_property
    def y(self) -> list[int]:
        return list(map(int, self.problem.points.y))

    @cached_property
    def weights(self) -> list[Fraction]:
        if (exact := self.problem.exact_points().weights) is None:
            return [Fraction(1)] * len(self.y)
        return [Fraction(exact.of(row), exact.denominator) for row in range(len(self.y))]

    def ceiling(self, row: int) -> Fraction | None:
        """The most that its α may be."""
        return self.weights[row] * (self.C or 0) if self.C or not self.weights[row] else None

    @cached_property
    def functional_margin(self) -> tuple[Fraction, ...]:
        b = self.b
        return tuple(label * (dot(self.w, x) + b) for x, label in zip(self.X, self.y, strict=True))

    @cached_property
    def slack(self) -> tuple[Fraction, ...]:
        return tuple(max(1 - margin, Fraction(0)) for margin in self.functional_margin)

    @cached_property
    def on_margin(self) -> list[int]:
        return [row for row, margin in enumerate(self.functional_margin) if margin == 1 and self.weights[row]]

    @cached_property
    def alpha(self) -> tuple[Fraction, ...]:
        """Of all optimal multipliers, those of least norm."""
        copies: dict[tuple[Fraction, ...], Fraction] = defaultdict(Fraction)
        for row in self.on_margin:
            copies[self._pull(row)] += self.weights[row]
        shares = (
            least_norm(self._left_to_margin, list(copies), list(copies.values()), self.C) if copies else []
        )
        share_of = dict(zip(copies, shares, strict=True))
        return tuple(
            self.weights[row]
            * (share_of.get(self._pull(row), 0) if margin == 1 else (self.C or 0) * (margin < 1))
            for row, margin in enumerate(self.functional_margin)
        )

    @cached_property
    def margin_fixes_alpha(self) -> bool:
        """Whether the equations alone do, without the bounds on α."""
        rows = self.on_margin
        return len(rows) < 2 or (
            len(rows) < 4 and solve(list(map(self._pull, rows)), [0] * len(rows))[1] == len(rows)
        )

    @cached_property
    def is_alpha_unique(self) -> bool | None:
        """None where too many points are on the margin to tell quickly."""
        if self.margin_fixes_alpha:
            return True
        ways: dict[int, Bounds] = {
            row: (None if self.alpha[row] else 0, 0 if self.alpha[row] == self.ceiling(row) else None)
            for row in self.on_margin
        }
        if list(ways.values()).count((None, None)) > 3:
            return False
        if len(ways) > MAX_ON_MARGIN_SEARCHED:
            return None
        # Another optimum is there if some α can move while the others make up for it.
        for row, (down, up) in ways.items():
            others = [other for other in ways if other != row]
            for sign in [1] * (up is None) + [-1] * (down is None):
                undone = [-sign * part for part in self._pull(row)]
                if can_reach(undone, list(map(self._pull, others)), [ways[other] for other in others]):
                    return False
        return True

    def allows(self, alpha: Mapping[int, Fraction]) -> bool:
        """Whether some optimum has these multipliers, by row."""
        on_margin, missing = set(self.on_margin), list(self._left_to_margin)
        for row, value in alpha.items():
            if not (
                0 <= value <= (self.ceiling(row) or value) if row in on_margin else value == self.alpha[row]
            ):
                return False
            if row in on_margin:
                missing = [part - value * more for part, more in zip(missing, self._pull(row), strict=True)]
        rest = list(on_margin - alpha.keys())
        return can_reach(missing, list(map(self._pull, rest)), [(0, self.ceiling(row)) for row in rest])

    @cached_property
    def _left_to_margin(self) -> Triple:
        """What the points on the margin must add to the violators' part of Σαyx = w and Σαy = 0."""
        pulls = [(self.weights[row], self._pull(row)) for row, slack in enumerate(self.slack) if slack]
        return [
            part - (self.C or 0) * sum(weight * pull[axis] for weight, pull in pulls)
            for axis, part in enumerate((*self.w, Fraction(0)))
        ]

    def _pull(self, row: int) -> tuple[Fraction, ...]:
        (first, second), label = self.X[row], self.y[row]
        return label * first, label * second, Fraction(label)

    def __repr__(self) -> str:
        return f"ExactFit(w=({self.w[0]}, {self.w[1]}), b={self.b})"
