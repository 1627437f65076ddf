"""The labelled points of a scene."""

from functools import cached_property
from uuid import uuid4

import numpy as np
from numpy.typing import ArrayLike

from playground.scene.values import LARGEST, SceneError
from playground.svm.line import Pair, standard_scale
from playground.text import number

MAX_POINTS = 200_000


class PointSet:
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
        self.X, self.y = points + 0.0, labels.astype(np.int64)
        self.X.flags.writeable = self.y.flags.writeable = False
        self.key = uuid4().hex
        """Stands for these points in caches, without hashing them or keeping them alive."""

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, PointSet)
            and np.array_equal(self.y, other.y)
            and np.array_equal(self.X, other.X)
        )

    def __repr__(self) -> str:
        return f"PointSet({len(self)} points)"

    @property
    def nbytes(self) -> int:
        return self.X.nbytes + self.y.nbytes

    @cached_property
    def deviations(self) -> Pair:
        return standard_scale(self.X)

    @cached_property
    def class_sizes(self) -> tuple[int, int]:
        plus = int(np.count_nonzero(self.y > 0))
        return plus, len(self) - plus

    def plus(self, more: "PointSet") -> "PointSet":
        return PointSet(np.vstack([self.X, more.X]), np.concatenate([self.y, more.y]))
