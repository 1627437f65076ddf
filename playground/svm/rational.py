"""A few linear equations in fractions, with bounds on the unknowns."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, count
from operator import mul

Exact = Fraction | int
Triple = Sequence[Exact]
Bounds = tuple[Exact | None, Exact | None]
"""None is no bound."""


def dot(first: Sequence[Exact], second: Sequence[Exact]) -> Exact:
    return sum(map(mul, first, second))  # type: ignore[no-any-return]


def solve(rows: Sequence[Sequence[Exact]], right: Sequence[Exact]) -> tuple[list[Fraction] | None, int]:
    """A solution, if there is one, with 0 for any unknown that is left free; and the rank."""
    waiting = [[*map(Fraction, row), Fraction(value)] for row, value in zip(rows, right, strict=True)]
    done: dict[int, list[Fraction]] = {}
    for column in range(len(rows[0])):
        if pivot := next((row for row in waiting if row[column]), None):
            waiting.remove(pivot)
            pivot = [value / pivot[column] for value in pivot]
            for row in (*waiting, *done.values()):
                row[:] = [value - row[column] * other for value, other in zip(row, pivot, strict=True)]
            done[column] = pivot
    solution = [done[column][-1] if column in done else Fraction(0) for column in range(len(rows[0]))]
    return None if any(row[-1] for row in waiting) else solution, len(done)


def can_reach(target: Triple, vectors: Sequence[Triple], bounds: Sequence[Bounds]) -> bool:
    """Whether some weights within the bounds give Σ weight·vector = target.

    Those sums fill a solid with each face along two of the vectors. The axes stand in where it is flat.
    """
    for (a1, a2, a3), (b1, b2, b3) in combinations(
        {*map(tuple, vectors), (1, 0, 0), (0, 1, 0), (0, 0, 1)}, 2
    ):
        for sign in (1, -1):
            normal = [sign * part for part in (a2 * b3 - a3 * b2, a3 * b1 - a1 * b3, a1 * b2 - a2 * b1)]
            heights = [dot(normal, vector) for vector in vectors]
            ends = [ends[height > 0] if height else 0 for height, ends in zip(heights, bounds, strict=True)]
            if None not in ends and dot(normal, target) > dot(heights, ends):  # type: ignore[arg-type]
                return False
    return True


def least_norm(
    target: Triple, vectors: Sequence[Triple], copies: Sequence[Exact], most: Fraction | None
) -> list[Exact]:
    """The weights from 0 to `most`, of least norm, with Σ copies·weight·vector = target. Some must exist.

    They have the form clip(vector·θ). Newton's method finds θ, and ends when the sum is exactly right.
    """

    def weights(theta: Triple) -> list[Exact]:
        levels = (max(dot(vector, theta), 0) for vector in vectors)
        return [level if most is None else min(level, most) for level in levels]

    def shortfall(theta: Triple) -> list[Exact]:
        shares = list(map(mul, copies, weights(theta)))
        return [
            wanted - dot(shares, column)
            for wanted, column in zip(target, zip(*vectors, strict=True), strict=True)
        ]

    def moved(theta: Triple, step: Triple, length: Exact) -> list[Exact]:
        return [part + length * more for part, more in zip(theta, step, strict=True)]

    theta: list[Exact] = [0, 0, 0]
    for turn in count(1):
        missing, levels = shortfall(theta), [dot(vector, theta) for vector in vectors]
        free = [
            (vector, times)
            for vector, times, level, weight in zip(vectors, copies, levels, weights(theta), strict=True)
            if level == weight
        ]
        step = _newton_step(
            [[sum(times * v[i] * v[j] for v, times in free) for j in range(3)] for i in range(3)], missing
        )
        if not any(shortfall(moved(theta, step, 1))):
            return weights(moved(theta, step, 1))

        def fall(length: Exact, theta: Triple = theta, step: Triple = step) -> Fraction:
            return -Fraction(dot(shortfall(moved(theta, step, length)), step))

        rates = [dot(vector, step) for vector in vectors]
        meetings = (
            Fraction(bound - level) / rate
            for level, rate in zip(levels, rates, strict=True)
            if rate
            for bound in (0, most or 0)
        )
        knots = sorted({Fraction(0), *(length for length in meetings if length > 0)})
        knots.append(knots[-1] + 1)
        after = min(bisect_left(knots, Fraction(0), key=fall), len(knots) - 1)
        before, beyond = fall(knots[after - 1]), fall(knots[after])
        length = knots[after - 1] + (knots[after] - knots[after - 1]) * before / (before - beyond)
        # Rounded ever more finely, or the numbers would grow threefold in length with each step.
        theta = [_rounded(Fraction(part), 64 * turn) for part in moved(theta, step, length)]
    raise AssertionError


def _newton_step(curvature: Sequence[Triple], missing: Triple) -> Triple:
    """Where the free weights cannot supply what is missing, the flat direction that frees others."""
    if (step := solve(curvature, missing)[0]) is not None:
        return step
    squared = [[dot(row, other) for other in curvature] for row in curvature]
    nearest = solve(squared, [dot(row, missing) for row in curvature])[0] or ()
    return [part - dot(row, nearest) for part, row in zip(missing, curvature, strict=True)]


def _rounded(value: Fraction, bits: int) -> Fraction:
    if value.denominator.bit_length() <= bits:
        return value
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - bits)
    return Fraction(round(value / unit) * unit)
