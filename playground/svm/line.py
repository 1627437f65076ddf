"""A linear score f(x) = w·x + b and its geometry."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats, Ints
from playground.svm.exact import ROUNDING

Pair = tuple[float, float]
UNSCALED: Pair = (1.0, 1.0)


@dataclass(frozen=True)
class Line:
    """w and b are in the user's units. Lengths and right angles are measured after dividing by `scale`."""

    w1: float
    w2: float
    b: float
    scale: Pair = UNSCALED

    @property
    def w(self) -> Floats:
        return np.array([self.w1, self.w2])

    @property
    def norm(self) -> float:
        return math.hypot(self.w1 * self.scale[0], self.w2 * self.scale[1])

    @property
    def is_drawable(self) -> bool:
        """w = 0 has no line, and one that is nearly 0 puts its street beyond the range of floats."""
        return self.norm > 1e-100

    @property
    def width(self) -> float:
        return 2 / self.norm if self.norm else math.inf

    @property
    def uphill(self) -> Floats:
        """The shortest move that raises the score by one."""
        return np.asarray(self.w * self.scale / self.norm * self.scale / self.norm)

    @property
    def along(self) -> Floats:
        """A move of unit length along the line."""
        unit = self.scale[0] / self.norm * self.scale[1]
        return np.array([-self.w2 * unit, self.w1 * unit])

    def score(self, X: ArrayLike) -> Floats:
        """f(x), with the levels 0 and ±1 hit exactly wherever only rounding is in the way."""
        points = np.asarray(X, dtype=np.float64)
        scores = points @ self.w + self.b
        rounding = ROUNDING * (np.abs(points) @ np.abs(self.w) + abs(self.b))
        level = np.rint(scores).clip(-1, 1)
        return np.where(np.abs(scores - level) <= rounding, level + 0.0, scores)

    def margins(self, X: Floats, y: Ints) -> Floats:
        return y * self.score(X) + 0.0

    def project(self, X: ArrayLike, level: ArrayLike = 0.0) -> Floats:
        """The nearest point to each x whose score is `level`."""
        rise = np.asarray(level, dtype=np.float64) - self.score(X)
        return np.asarray(X, dtype=np.float64) + np.multiply.outer(rise, self.uphill)

    def times(self, factor: float) -> "Line":
        return Line(self.w1 * factor, self.w2 * factor, self.b * factor, self.scale)


def levelled(X: Floats) -> Floats:
    """With any column that is constant but for rounding made constant. Scaling would magnify its noise."""
    if len(X) == 0:
        return X
    low, high = np.array([(column.min(), column.max()) for column in X.T]).T
    is_noise = (low < high) & (high - low <= 4 * ROUNDING * np.abs(high))
    return np.where(is_noise, low, X) if is_noise.any() else X


def standard_scale(X: Floats, weights: Floats | None = None) -> Pair:
    """Each column's standard deviation, as StandardScaler has it: 1 for a constant column."""
    if len(X) < 2 or (weights is not None and np.count_nonzero(weights) < 2):
        return UNSCALED
    if weights is not None:
        kept = levelled(X[weights > 0])
        first, second = np.sqrt(
            np.cov(kept - kept[0], rowvar=False, aweights=weights[weights > 0], ddof=0).diagonal()
        )
        return float(first) or 1.0, float(second) or 1.0
    # Sorted, so that the last digit does not depend on the order of the rows.
    first, second = (np.sort(column) for column in levelled(X).T)
    return float((first - first[0]).std()) or 1.0, float((second - second[0]).std()) or 1.0
