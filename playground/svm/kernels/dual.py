"""The dual problem shared by two-class and one-class SVMs, and the check that an answer solves it."""

from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats
from playground.svm.kernels.kernel import Curve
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


@dataclass(frozen=True, eq=False)
class Score:
    """f(x), with the levels 0 and ±1 hit exactly wherever only the fit's error is in the way."""

    curve: Curve
    b: float
    error: float

    def __call__(self, X: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return _snap(self.curve(X) + self.b, self.error)


@dataclass(frozen=True, eq=False)
class Solution:
    beta: Floats
    score: Score
    scores: Floats
    b_range: tuple[float, float]
    regulariser: float


def confirm(
    dual: Dual, beta: Floats, curve: Curve, heights: Floats, rounding: float, tolerance: float
) -> Solution:
    """Find b and check the optimality conditions. `heights` is the curve at the training points."""
    floors, ceilings = dual.b_bounds(beta, dual.target - heights)
    low, high = float(floors.max()), float(ceilings.min())
    # With ν = 1 every β is at its ceiling and nothing holds b from below.
    low = high if low == -np.inf else low
    rounding += EPSILON * float(np.abs(dual.target).max())
    miss = max(low - high, 0.0) + rounding
    balanced = abs(beta.sum() - dual.total) <= 1e-11 * np.abs(beta).sum()
    if not (miss <= tolerance and balanced and ((dual.low <= beta) & (beta <= dual.high)).all()):
        raise Stuck(IMPRECISE)

    error = miss + min(16 * rounding, tolerance - miss)
    b = (low + high) / 2
    b = 0.0 if abs(b) <= rounding else b
    return Solution(
        beta=beta,
        score=Score(curve, b, error),
        scores=_snap(heights + b, error),
        b_range=(low, high) if high - low > error else (b, b),
        regulariser=max(float(beta @ heights) / 2, 0.0),
    )


def _snap(scores: Floats, error: float) -> Floats:
    level = np.rint(scores).clip(-1, 1)
    return np.where(np.abs(scores - level) <= error, level + 0.0, scores)
