"""Starting from an earlier fit of much the same points, without working out all its scores again."""

from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.kernels.curves import Curve
from playground.svm.kernels.dual import Start
from playground.svm.kernels.kernel import Rbf
from playground.svm.kernels.limits import EPSILON

MIN_POINTS = 150
"""With fewer, libsvm is as quick from nothing."""
MAX_ROUNDING = 1e-10
"""With more, as at a huge C, the way to the optimum would show in the last digits of α."""


@dataclass(frozen=True, eq=False)
class Trail:
    """What a fit leaves for the next, row by row."""

    X: Floats
    beta: Floats
    heights: Floats
    rounding: float
    curve: Curve

    def leads_to(
        self, kernel: Rbf, X: Floats, merged: Ints, place: Ints, growth: float = 1.0
    ) -> Start | None:
        """A start for the rows X, with β times `growth`. None where libsvm would be quicker.

        `merged` is a row for each of the kernel's points, and `place` is each row's point.
        """
        if (
            len(X) < MIN_POINTS
            or self.rounding > MAX_ROUNDING
            or (change := kernel.change_from(self.curve)) > 2
        ):
            return None
        rows = self._rows_of(X)
        is_same = (self.X[rows] == X).all(axis=1)
        if 2 * is_same.sum() < len(X):
            return None
        # A point that is dragged takes its β along.
        beta = (
            _summed(place, self.beta[rows] * (is_same | (is_same.sum() + 1 >= len(X) == len(self.X))))
            * growth
        )
        if change != 1 or growth != 1:
            return Start(beta)
        kept = self.beta[rows] * is_same
        gone = self.beta - _summed(rows, kept, len(self.X))
        heights = self.heights[rows]
        heights[~is_same] = self.curve(X[~is_same])
        heights = heights[merged] - kernel.bumps(self.X, gone)(kernel.points)
        return Start(beta, _summed(place, kept), heights, self.rounding + EPSILON * np.abs(gone).sum())

    def _rows_of(self, X: Floats) -> Ints:
        """For each row of X, the earlier row in the same place, if there is one."""
        if len(X) == len(self.X) and np.count_nonzero(X != self.X) <= 2:
            return np.arange(len(X))
        before = self.X @ (1, 1j)
        order = np.argsort(before)
        return order.take(np.searchsorted(before, X @ (1, 1j), sorter=order), mode="clip")


def _summed(groups: Ints, values: Floats, count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(np.float64)
