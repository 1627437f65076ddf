"""The labelled points of a scene."""

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Flags, Ints
from playground.scene.values import LARGEST, SceneError
from playground.svm.problem import LabelledPoints
from playground.text import number

MAX_POINTS, MAX_TEST_POINTS = 200_000, 20_000


class PointSet(LabelledPoints):
    """Checked, read-only points X and labels y."""

    def __init__(self, X: ArrayLike = (), y: ArrayLike = ()) -> None:
        try:
            points, labels = np.array(X, dtype=np.float64).reshape(-1, 2), np.array(y, dtype=np.float64)
        except (TypeError, ValueError, OverflowError):
            raise SceneError("Each point must be two numbers and a label.") from None
        if len(points) > MAX_POINTS:
            raise SceneError(f"A scene holds at most {MAX_POINTS:,} points.")
        if labels.shape != (len(points),) or (np.abs(labels) != 1).any():
            raise SceneError("Each point needs one label, +1 or −1.")
        if not (np.abs(points) <= LARGEST).all():
            raise SceneError(f"Coordinates must be numbers within ±{number(LARGEST)}.")
        super().__init__(points + 0.0, labels.astype(np.int64))
        self.X.flags.writeable = self.y.flags.writeable = False

    @property
    def nbytes(self) -> int:
        return self.X.nbytes + self.y.nbytes

    def among(self, rows: Flags | Ints) -> "PointSet":
        return PointSet(self.X[rows], self.y[rows])

    def plus(self, more: "PointSet") -> "PointSet":
        if not (len(self) and len(more)):
            return self if len(self) else more
        return PointSet(np.vstack([self.X, more.X]), np.concatenate([self.y, more.y]))
