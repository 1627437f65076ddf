"""The exact path of w as C grows."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.svm.cuts import Cut, Vector, cut_above, on_face
from playground.svm.inputs import check_training_set
from playground.svm.linear import Solver
from playground.svm.problem import Problem

# Far below what a float can tell apart, so stepping this far past a bend skips nothing.
JUST_PAST = 1 + Fraction(1, 2**70)


class Stretch(NamedTuple):
    """While the same cuts pin the optimum, u = start + K·rate."""

    start: tuple[Fraction, ...]
    rate: tuple[Fraction, ...]


def breakpoints(X: ArrayLike, y: ArrayLike, *, standardise: bool = False) -> Floats:
    """The ascending values of C at which w bends. It is linear between them, constant after the last."""
    points = check_training_set(X, y)
    solver = Solver(Problem(points, standardise=standardise))
    # Up to here every score is within ±1 of the others, so w is still proportional to C.
    K: Fraction | None = Fraction(1, 16 * len(points) * solver.points.bound**2)
    bends: list[float] = []
    previous, end = None, Fraction(0)
    while K is not None:
        cuts = solver.optimum(K).cuts
        stretch = _stretch(cuts)
        if previous not in (None, stretch):
            bends.append(float(end * solver.points.denominator**2))
        last = _end_of_stretch(solver, cuts, stretch, K)
        previous, end, K = stretch, last or end, last and last * JUST_PAST
    return np.unique(bends)


def _stretch(cuts: tuple[Cut, ...]) -> Stretch:
    first, second = (_u_at(cuts, Fraction(K)) for K in (1, 2))
    rate = tuple(Fraction(second[axis], second.over) - Fraction(first[axis], first.over) for axis in (0, 1))
    return Stretch(tuple(Fraction(first[axis], first.over) - rate[axis] for axis in (0, 1)), rate)


def _end_of_stretch(solver: Solver, cuts: tuple[Cut, ...], stretch: Stretch, K: Fraction) -> Fraction | None:
    """The last K at which these cuts pin the optimum: a share runs out, or another cut rises above them."""
    once, twice = (on_face(cuts, Fraction(value)) for value in (1, 2))
    assert once is not None
    assert twice is not None
    # A share is linear in K.
    falling = [
        (first, second) for first, second in zip(once.shares, twice.shares, strict=True) if second < first
    ]
    end = min((1 + Fraction(first, first - second) for first, second in falling), default=None)
    if not any(stretch.rate):
        return end
    # w cannot grow for ever, so at a large K some cut is above. Newton's method walks back to the first.
    reach = end or 2 * K
    while True:
        u = _u_at(cuts, reach)
        higher = cut_above(u, cuts[0], solver.loss(u))
        if higher is not None:
            g1, g2, h = higher.g1 - cuts[0].g1, higher.g2 - cuts[0].g2, higher.h - cuts[0].h
            (start1, start2), (rate1, rate2) = stretch
            reach = end = (h - g1 * start1 - g2 * start2) / (g1 * rate1 + g2 * rate2)
        elif end is not None:
            return end
        else:
            reach *= 16


def _u_at(cuts: tuple[Cut, ...], K: Fraction) -> Vector:
    face = on_face(cuts, K)
    assert face is not None
    return face.u
