"""The exact path of w as C grows."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.svm.cuts import Cut, Vector, cut_above, minimise, on_face, solve_with
from playground.svm.hinge import HingeLoss
from playground.svm.inputs import ClassWeight, check_problem
from playground.svm.nearby import NearbyLoss
from playground.svm.problem import Problem
from playground.svm.weighted_hinge import loss_of

# Far below what a float can tell apart, so stepping this far past a bend skips nothing.
JUST_PAST = 1 + Fraction(1, 2**70)
FEWEST_NEARBY, MOST_NEARBY = 28, 112
"""Among many ties, it is quicker to look at all the points with NumPy."""
STRETCHES_AT_ONCE = 14
ONE, TWO = Fraction(1), Fraction(2)


class Stretch(NamedTuple):
    """While the same cuts pin the optimum, u changes with K at one rate."""

    rate: Vector
    end: Fraction | None
    """The last such K, if there is one."""
    u: Vector
    """At the end."""


def breakpoints(
    X: ArrayLike,
    y: ArrayLike,
    *,
    standardise: bool = False,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
) -> Floats:
    """The ascending values of C at which w bends. It is linear between them, constant after the last."""
    return bends_of(check_problem(X, y, "linear", standardise, 1.0, class_weight, sample_weight))


def bends_of(problem: Problem) -> Floats:
    loss, bends = loss_of(problem.exact_points()), []
    before, *_ = stretches = list(_stretches(loss))
    for stretch in stretches:
        (a1, a2, a_over), (b1, b2, b_over) = before.rate, stretch.rate
        if before.end and (a1 * b_over, a2 * b_over) != (b1 * a_over, b2 * a_over):
            bends.append(
                before.end.numerator * loss.points.denominator**2 * loss.unit / before.end.denominator
            )
        before = stretch
    return np.unique(bends)


def _stretches(loss: HingeLoss) -> Iterator[Stretch]:
    """A few at a time are found from the points near the margin alone, and then checked against all."""
    # Up to here every score is within ±1 of the others, so w is still proportional to C.
    K = Fraction(1, 16 * loss.total_weight * loss.points.bound**2)
    count = FEWEST_NEARBY
    u = minimise(loss, K, [loss.first_cut()]).u
    while True:
        nearby = NearbyLoss(loss, u, count) if count <= MOST_NEARBY and not loss.points.weights else None
        found = list(islice(_follow(nearby or loss, u, K), STRETCHES_AT_ONCE))
        if nearby:
            del found[nearby.holds_until([u, *(stretch.u for stretch in found)]) :]
        count = max(count // 2, FEWEST_NEARBY) if found else 2 * count
        for stretch in found:
            yield stretch
            if stretch.end is None:
                return
        if found and found[-1].end:
            K, u = found[-1].end * JUST_PAST, found[-1].u


def _follow(loss: HingeLoss | NearbyLoss, near: Vector, K: Fraction) -> Iterator[Stretch]:
    cuts = minimise(loss, K, [loss.highest(near)]).cuts
    while True:
        stretch, higher = _stretch(loss, cuts, K)
        if stretch:
            yield stretch
            if stretch.end is None:
                return
            K = stretch.end * JUST_PAST
        cuts = (solve_with(higher, cuts, K) if higher else minimise(lambda _: (), K, cuts)).cuts


def _stretch(
    loss: HingeLoss | NearbyLoss, cuts: tuple[Cut, ...], K: Fraction
) -> tuple[Stretch | None, Cut | None]:
    """It ends when a share runs out, or when another cut rises above these. That cut comes with it.

    Where several rose at once, one may be above them at K already. Then there is no stretch.
    """
    once, twice = on_face(cuts, ONE), on_face(cuts, TWO)
    assert once is not None
    assert twice is not None
    # Both u and the shares are linear in K.
    (u1, u2, over), level = once.u, cuts[0]
    rate = Vector(twice.u.u1 - u1, twice.u.u2 - u2, over)
    start1, start2 = u1 - rate.u1, u2 - rate.u2
    shares = zip(once.shares, twice.shares, strict=True)
    end = min(
        (Fraction(2 * first - second, first - second) for first, second in shares if second < first),
        default=None,
    )
    if not (rate.u1 or rate.u2):
        higher = cut_above(once.u, level, [loss.highest(once.u)])
        return None if higher else Stretch(rate, end, once.u), higher

    # Newton's method walks back from too far to the first cut that rises.
    (top, bottom), found = (end or 4 * K).as_integer_ratio(), None
    while True:
        u = Vector(start1 * bottom + rate.u1 * top, start2 * bottom + rate.u2 * top, over * bottom)
        higher = loss.highest(u)
        g1, g2, h = higher.g1 - level.g1, higher.g2 - level.g2, higher.h - level.h
        if h * u.over <= g1 * u.u1 + g2 * u.u2:
            # `solve_with` needs these cuts to be still optimal among themselves just past the end.
            is_clear = (
                not end
                or top * end.denominator * JUST_PAST.numerator
                < end.numerator * bottom * JUST_PAST.denominator
            )
            return Stretch(rate, Fraction(top, bottom), u), found if is_clear else None
        top, bottom, found = g1 * start1 + g2 * start2 - h * over, -g1 * rate.u1 - g2 * rate.u2, higher
        if bottom <= 0 or top * K.denominator < K.numerator * bottom:
            return None, found
