"""Solves the dual in rounds, each on the free multipliers and on those that most want to leave a bound."""

import math

import numpy as np

from playground.arrays import Floats, Ints
from playground.steps import Steps, as_part
from playground.svm.kernels.dual import Dual, Solution, Start, confirm, scattered
from playground.svm.kernels.gram import MAX_HELD, Gram, Held, gram_of
from playground.svm.kernels.kernel import Kernel
from playground.svm.kernels.limits import EPSILON, TOLERANCE
from playground.svm.kernels.newton import descend

MIN_CANDIDATES, MAX_CANDIDATES = 50, 200
"""How many multipliers at a bound join the free ones in a round. One more comes for every five of those."""
MAX_IDLE_ROUNDS = 3
DIGITS = 6
"""Progress counts those by which the violations have shrunk. The rest then go at once."""


def solve_dual(kernel: Kernel, dual: Dual, start: Start, tolerance: float = 0.0) -> Steps[Solution]:
    """The confirmed optimum: as precise as floats allow, or within `tolerance` if that is larger.

    It goes on for as long as a round lowers the objective or the gap by more than rounding could.
    """
    unit = float(np.abs(dual.target).max())
    beta = dual.made_feasible(start.beta)
    rise, more = kernel.times(beta - start.known)
    heights, rounding = start.heights + rise, start.rounding + more
    is_fresh, best, idle, rounds, first, digits = not start.rounding, math.inf, 0, 0, 0.0, 0.0
    while True:
        yield digits / DIGITS
        # One-class scores have no natural unit, and shrink with ν and γ.
        accepted = max(tolerance, TOLERANCE * (unit or min(1.0, float(np.abs(heights).max()))))
        goal = max(min(32 * (rounding + EPSILON * unit), accepted / 2), 4 * rounding, tolerance / 2)
        wanted_b = dual.target - heights
        gap = dual.gap(beta, wanted_b)
        # Where the kernel has underflowed to 0, a hard margin's β would grow for ever without any rounding.
        is_lost = not rounding <= 10 * accepted or (np.isinf(dual.high).any() and beta.max() > 1e280)
        is_over = not gap > goal or idle > MAX_IDLE_ROUNDS or is_lost
        if is_over and (is_fresh or rounding <= 1e-6 * accepted):
            return confirm(dual, beta, kernel.curve(beta), heights, rounding, accepted)
        if is_over:  # adding up the changes has let rounding errors grow
            (heights, rounding), is_fresh = kernel.times(beta), True
            continue

        rounds, violations = rounds + 1, dual.violations(beta, wanted_b)
        first = first or float(violations.clip(0).sum())
        digits = min(max(digits, np.log10(first / violations.clip(0).sum())), DIGITS - 1)
        rows, gram, gap_elsewhere = _working_set(kernel, dual, beta, wanted_b, violations, rounds)
        part = Dual(wanted_b[rows], dual.low[rows], dual.high[rows])
        # Precision is wasted on these rows while others are far out.
        enough = max(goal / 2, 0.4 * min(gap_elsewhere, part.gap(beta[rows], part.target)))
        before = beta.copy()
        beta[rows] = yield from as_part(descend(gram, part, beta[rows], enough), digits, DIGITS)
        beta = dual.settled(beta, goal / gram.largest)
        change = beta - before
        rise, more = kernel.times(change)
        heights, rounding, is_fresh = heights + rise, rounding + more, False
        has_gained = gap > accepted / 2 and change @ (wanted_b - rise / 2) > goal * np.abs(change).sum()
        idle = 0 if has_gained or gap < best / 2 else idle + 1
        best = min(best, gap)


def _working_set(
    kernel: Kernel, dual: Dual, beta: Floats, wanted_b: Floats, violations: Floats, turn: int
) -> tuple[Ints, Gram, float]:
    """The rows for a round, their Gram matrix, and the gap among the rest."""
    free = dual.is_free(beta)
    floors, ceilings = dual.b_bounds(beta, wanted_b)
    # The worst violators huddle together, where moving one would content them all. So chance has a say.
    urge = np.where(violations > 0, np.sqrt(violations.clip(0)) / scattered(len(beta), turn), violations)
    urge[[floors.argmax(), ceilings.argmin()]] = np.inf
    count = int(free.sum())
    wanted = 2 * int((violations[~free] > 0).sum()) + MIN_CANDIDATES
    order = np.argsort(np.where(free, -np.inf, -urge), kind="stable")
    size = count + count // 5 + min(wanted, MAX_CANDIDATES)
    gram = gram_of(kernel, rows := order[:size])
    if gram is None:
        order, size = np.argsort(-urge, kind="stable"), MAX_HELD
        gram = Held(kernel.gram(rows := order[:size], rows))
    rest = order[size:]
    return rows, gram, floors[rest].max(initial=-np.inf) - ceilings[rest].min(initial=np.inf)
