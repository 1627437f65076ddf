"""Exact minimisation of ½‖u‖² + K·loss(u) in the plane, for a convex piecewise-linear loss.

The loss is the largest of many planes h − g·u, called cuts. At most three of them pin the optimum.
Each round adds the cut that is highest at the present u and solves again in integers. The dual objective
rises strictly, so no set of cuts comes back and ties cannot make the search cycle.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats

# Measured worst cases need about a hundred rounds.
MAX_ROUNDS = 2_000


class Cut(NamedTuple):
    """The plane h − g·u, and the points that it was made from."""

    g1: int
    g2: int
    h: int
    source: Any = None


class Vector(NamedTuple):
    """The vector (u1, u2) / over, with over > 0."""

    u1: int
    u2: int
    over: int

    def height(self, cut: Cut) -> int:
        """The cut's value here, times `over`."""
        return cut.h * self.over - cut.g1 * self.u1 - cut.g2 * self.u2

    def times(self, factor: int) -> Floats:
        return np.array([self.u1 * factor / self.over, self.u2 * factor / self.over])


class Optimum(NamedTuple):
    """u = K·Σ share·g / Σ share over the cuts, which are all equally high at u."""

    u: Vector
    cuts: tuple[Cut, ...]
    shares: tuple[int, ...]

    @property
    def loss(self) -> Fraction:
        return Fraction(self.u.height(self.cuts[0]), self.u.over)


Oracle = Callable[[Vector], Iterable[Cut]]
"""Cuts that may be high at u. Quick guesses come first; the truly highest must be among them."""


def minimise(oracle: Oracle, K: Fraction, start: Iterable[Cut]) -> Optimum:
    known = list(start)
    best = solve_with(known[0], (), K)
    for _ in range(MAX_ROUNDS):
        higher = cut_above(best.u, best.cuts[0], known) or cut_above(best.u, best.cuts[0], oracle(best.u))
        if higher is None:
            return best
        best = solve_with(higher, best.cuts, K)
    raise RuntimeError(f"The solver did not reach the optimum in {MAX_ROUNDS} rounds.")


def cut_above(u: Vector, level: Cut, candidates: Iterable[Cut]) -> Cut | None:
    """The first candidate that is higher than `level` at u."""
    height = u.height(level)
    for cut in candidates:
        if u.height(cut) > height:
            return cut
    return None


def solve_with(new: Cut, kept: tuple[Cut, ...], K: Fraction) -> Optimum:
    """The optimum over the kept cuts and a new one, which is known to be among those that pin it."""
    for count in (2, 1, 0):
        for partners in combinations(kept, count):
            face = on_face((new, *partners), K)
            if face and min(face.shares) >= 0 and cut_above(face.u, new, kept) is None:
                return face
    raise AssertionError("A strictly convex problem has an optimum.")


def on_face(cuts: tuple[Cut, ...], K: Fraction) -> Optimum | None:
    """The minimum along where these cuts are equally high. None if their slopes are affinely dependent."""
    top, bottom = K.numerator, K.denominator
    g1, g2, h, _ = cuts[0]
    if len(cuts) == 1:
        return Optimum(Vector(top * g1, top * g2, bottom), cuts, (1,))
    d1, d2, dh = cuts[1].g1 - g1, cuts[1].g2 - g2, cuts[1].h - h
    if len(cuts) == 2:
        length = d1 * d1 + d2 * d2
        if length == 0:
            return None
        whole, share = top * length, dh * bottom - top * (g1 * d1 + g2 * d2)
        u = Vector(whole * g1 + share * d1, whole * g2 + share * d2, bottom * length)
        return Optimum(u, cuts, (whole - share, share))
    e1, e2, eh = cuts[2].g1 - g1, cuts[2].g2 - g2, cuts[2].h - h
    area = d1 * e2 - d2 * e1
    if area == 0:
        return None
    u1, u2 = dh * e2 - eh * d2, eh * d1 - dh * e1
    r1, r2 = u1 * bottom - top * area * g1, u2 * bottom - top * area * g2
    second, third = r1 * e2 - r2 * e1, r2 * d1 - r1 * d2
    u = Vector(u1, u2, area) if area > 0 else Vector(-u1, -u2, -area)
    return Optimum(u, cuts, (top * area * area - second - third, second, third))
