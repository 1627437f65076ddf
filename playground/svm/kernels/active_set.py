"""Finishes the dual in float64: Newton steps on the free multipliers, freeing or fixing one at a time."""

from contextlib import suppress

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.kernels.dual import Dual, Solution, confirm
from playground.svm.kernels.kernel import Kernel
from playground.svm.kernels.libsvm import first_guess
from playground.svm.kernels.limits import EPSILON, IMPRECISE, TOLERANCE, Deadline, Stuck
from playground.svm.kernels.triangular import solve_positive

CANDIDATES = 250
"""How many multipliers at a bound join the free ones in a round."""
MAX_ROWS = 900
"""The largest part of the Gram matrix that is ever formed."""


def solve_dual(kernel: Kernel, dual: Dual, deadline: Deadline, tolerance: float = 0.0) -> Solution:
    """The confirmed optimum: as precise as floats allow, or within `tolerance` if that is larger."""
    # A β that is a hair off its bound would count as free, and pin b to one end of its interval.
    beta = _settle(first_guess(kernel, dual, deadline), dual.low, dual.high, np.inf)
    unit = float(np.abs(dual.target).max())
    stalled = False
    while True:
        heights, rounding = kernel.times(beta, deadline)
        # One-class scores have no natural unit, and shrink with ν and γ.
        accepted = max(tolerance, TOLERANCE * (unit or min(1.0, float(np.abs(heights).max()))))
        if not rounding <= 10 * accepted:
            raise Stuck(IMPRECISE)
        goal = max(8 * (rounding + EPSILON * unit), tolerance / 2)
        if np.count_nonzero((dual.low < beta) & (beta < dual.high)) > MAX_ROWS - CANDIDATES:
            # Too many to solve for at once, so each further digit would cost several rounds.
            goal = max(goal, accepted / 2)
        wanted_b = dual.target - heights
        floors, ceilings = dual.b_bounds(beta, wanted_b)
        if stalled or floors.max() - ceilings.min() <= goal:
            return confirm(dual, beta, kernel.curve(beta), heights, rounding, accepted)
        rows = _working_rows(floors, ceilings)
        part = Dual(wanted_b[rows], dual.low[rows], dual.high[rows])
        better = _descend(kernel.gram(rows), part, beta[rows], goal / 8, accepted, deadline)
        stalled, beta[rows] = np.array_equal(better, beta[rows]), better


def _working_rows(floors: Floats, ceilings: Floats) -> Ints:
    """The free points and those that disagree most about b, from each side in turn."""
    free = np.isfinite(floors) & np.isfinite(ceilings)
    rank = np.minimum(np.argsort(np.argsort(-floors)), np.argsort(np.argsort(ceilings)))
    size = np.count_nonzero(free) + CANDIDATES
    if size <= MAX_ROWS:
        rank[free] = -1
    return np.sort(np.argsort(rank)[: size if size <= MAX_ROWS else CANDIDATES])


def _descend(K: Floats, part: Dual, beta: Floats, goal: float, accepted: float, deadline: Deadline) -> Floats:
    """Optimise these rows with the others held. `part.target` is the b that each wants at the start."""
    wanted_b, low, high = part.target.copy(), part.low, part.high
    largest = float(np.abs(K).max())
    for _ in range(4 * len(beta)):
        deadline.check()
        floors, ceilings = part.b_bounds(beta, wanted_b)
        rising, falling = int(floors.argmax()), int(ceilings.argmin())
        if floors[rising] - ceilings[falling] <= goal:
            break
        rows = np.flatnonzero(floors == ceilings)
        pair = np.array([rising, falling])
        if not len(rows):
            rows = pair
        else:
            wanted = wanted_b[rows]
            above, below = floors[rising] - wanted.max(), wanted.min() - ceilings[falling]
            if wanted.max() - wanted.min() <= max(goal, 1e-3 * max(above, below)):
                rows = np.append(rows, rising if above > below else falling)

        columns = K[rows]
        step = _newton_step(columns[:, rows], wanted_b[rows])
        moved = _advance(beta[rows], step, low[rows], high[rows], wanted_b[rows], columns[:, rows])
        if moved is None:
            # The worst pair can always move, whatever rounding did to the Newton step.
            rows, columns = pair, K[pair]
            step = np.array([1.0, -1.0])
            moved = _advance(beta[rows], step, low[rows], high[rows], wanted_b[rows], columns[:, rows])
        if moved is None or not EPSILON * largest * np.abs(moved).max() <= 1e3 * accepted:
            raise Stuck(IMPRECISE)
        wanted_b -= (moved - beta[rows]) @ columns
        beta[rows] = moved
    return _settle(beta, low, high, goal / (largest or 1))


def _newton_step(K: Floats, wanted_b: Floats) -> Floats:
    """The move with Σ = 0 after which all these points want the same b. The last point takes up the sum."""
    edge = K[-1, :-1] - K[-1, -1] / 2
    curvature = (K[:-1, :-1] - edge - edge[:, None]) / (np.abs(K).max() or 1)
    # A ridge at rounding level turns a flat direction into a long step, which ends at a bound.
    ridge = 4 * EPSILON
    while ridge < 1:
        curvature.flat[:: len(edge) + 1] += ridge
        with suppress(np.linalg.LinAlgError):
            step = solve_positive(curvature, wanted_b[:-1] - wanted_b[-1])
            step = np.append(step, -step.sum())
            return np.asarray(step / np.abs(step).max())
        ridge *= 8
    raise Stuck(IMPRECISE)


def _advance(
    beta: Floats, step: Floats, low: Floats, high: Floats, wanted_b: Floats, K: Floats
) -> Floats | None:
    """β at the lowest objective along `step` within the bounds, or None if it cannot move."""
    slope, bend = step @ (wanted_b - wanted_b[-1]), step @ K @ step
    wall = np.where(step > 0, high, low)
    room = np.where(step != 0, (wall - beta) / step, np.inf)
    length = min(room.min(), slope / bend if bend > 0 else np.inf)
    if not (slope > 0 and 0 < length < np.inf):
        return None
    return np.where(room <= length * (1 + 4 * EPSILON), wall, (beta + length * step).clip(low, high))


def _settle(beta: Floats, low: Floats, high: Floats, unfelt: float) -> Floats:
    """Put on its bound each β that only rounding keeps off it."""
    near = min(unfelt, 1e-13 * float(np.abs(beta).max()))
    return np.where(beta - low <= near, low, np.where(high - beta <= near, high, beta))
