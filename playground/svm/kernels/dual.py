"""The dual problem shared by two-class and one-class SVMs, and the check that an answer solves it."""

from dataclasses import dataclass

import numpy as np

from playground.arrays import Flags, Floats
from playground.svm.kernels.curves import Curve, Score
from playground.svm.kernels.limits import EPSILON, IMPRECISE, Stuck


@dataclass(frozen=True, eq=False)
class Dual:
    """Minimise ½βᵀKβ − target·β with low ≤ β ≤ high and Σβ = total.

    `target` is the score of a free support vector: its label, or 0 with one class.
    """

    target: Floats
    low: Floats
    high: Floats
    total: float = 0.0

    @classmethod
    def two_class(cls, y: Floats, ceiling: Floats) -> "Dual":
        return cls(y, np.where(y > 0, 0, -ceiling), np.where(y > 0, ceiling, 0))

    def b_bounds(self, beta: Floats, wanted_b: Floats) -> tuple[Floats, Floats]:
        """The least and the greatest b that each point allows, given the b that puts it on its target."""
        return np.where(beta < self.high, wanted_b, -np.inf), np.where(beta > self.low, wanted_b, np.inf)

    def gap(self, beta: Floats, wanted_b: Floats) -> float:
        """How far the points disagree about b. At the optimum it is 0 or less."""
        floors, ceilings = self.b_bounds(beta, wanted_b)
        return float(floors.max() - ceilings.min())

    def violations(self, beta: Floats, wanted_b: Floats) -> Floats:
        """How far each point is from content with the likeliest b. It is below 0 with room to spare."""
        floors, ceilings = self.b_bounds(beta, wanted_b)
        free = np.sort(wanted_b[floors == ceilings])
        b = free[len(free) // 2] if len(free) else (floors.max() + ceilings.min()) / 2
        return np.asarray(np.maximum(floors - b, b - ceilings))

    def made_feasible(self, beta: Floats) -> Floats:
        """Within the bounds, and with the right sum. Free points make up the difference if they can."""
        beta = self.settled(beta.clip(self.low, self.high), np.inf)
        short = self.total - beta.sum()
        if abs(short) <= 1e-14 * np.abs(beta).sum():
            return beta
        order = np.lexsort((scattered(len(beta), 1), ~self.is_free(beta)))
        room = np.minimum(np.abs((self.high if short > 0 else self.low) - beta)[order], abs(short))
        beta[order] += np.sign(short) * np.clip(abs(short) - (np.cumsum(room) - room), 0, room)
        return self.settled(beta, np.inf)

    def settled(self, beta: Floats, unfelt: float) -> Floats:
        """A β that only rounding keeps off its bound would count as free, and so pin b."""
        above, below, sizes = beta - self.low, self.high - beta, np.abs(beta)
        distance = np.minimum(above, below)
        # If none is plainly free, what is left over is the rounding of the sum.
        near = np.inf if distance.max() <= 4e-12 * sizes.sum() else min(unfelt, 1e-13 * sizes.max())
        return np.where(distance <= near, np.where(above <= below, self.low, self.high), beta)

    def is_free(self, beta: Floats) -> Flags:
        return (self.low < beta) & (beta < self.high)


@dataclass(frozen=True, eq=False)
class Start:
    """A β to begin from. `heights` is Kβ for `known`, which may differ from it in a few places."""

    beta: Floats
    known: Floats | float = 0.0
    heights: Floats | float = 0.0
    rounding: float = 0.0


@dataclass(frozen=True, eq=False)
class Solution:
    beta: Floats
    heights: Floats
    rounding: float
    score: Score
    scores: Floats
    b_range: tuple[float, float]
    regulariser: float


def scattered(n: int, turn: int) -> Floats:
    """Numbers between 0 and 1 that are spread evenly over any run of rows, and differ in each turn."""
    return 1 - (np.arange(n, dtype=np.float64) * 0.6180339887 + turn * 0.4142135624) % 1


def confirm(
    dual: Dual, beta: Floats, curve: Curve, heights: Floats, rounding: float, tolerance: float
) -> Solution:
    """Find b and check the optimality conditions. `heights` is the curve at the training points."""
    floors, ceilings = dual.b_bounds(beta, dual.target - heights)
    low, high = float(floors.max()), float(ceilings.min())
    # With ν = 1 every β is at its ceiling and nothing holds b from below.
    low = high if low == -np.inf else low
    own_rounding = rounding
    rounding += EPSILON * float(np.abs(dual.target).max())
    miss = max(low - high, 0.0) + rounding
    balanced = abs(beta.sum() - dual.total) <= 1e-11 * np.abs(beta).sum()
    if not (miss <= tolerance and balanced and ((dual.low <= beta) & (beta <= dual.high)).all()):
        raise Stuck(IMPRECISE)

    error = miss + min(16 * rounding, tolerance - miss)
    b = (low + high) / 2
    b = 0.0 if abs(b) <= rounding else b
    score = Score(curve, b, error)
    return Solution(
        beta=beta,
        heights=heights,
        rounding=own_rounding,
        score=score,
        scores=score.of_heights(heights),
        b_range=(low, high) if high - low > error else (b, b),
        regulariser=max(float(beta @ heights) / 2, 0.0),
    )
