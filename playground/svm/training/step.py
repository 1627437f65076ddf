"""What the algorithms learn from, and what they yield."""

import math
from dataclasses import dataclass, replace

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.model import hinge

BLOWN_UP = 1e60


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Step:
    iteration: int
    w: Floats | None
    """None under a kernel."""
    b: float
    objective: float
    """The SVM's, whatever the algorithm minimises, so it is never below that of `fit`."""
    row: int | None = None
    """The one point that this step looked at, if it looked at only one."""

    def __repr__(self) -> str:
        w = "" if self.w is None else f"w=({self.w[0]:.6g}, {self.w[1]:.6g}), "
        return f"Step({self.iteration}, {w}b={self.b:.6g}, objective={self.objective:.6g})"


@dataclass(frozen=True, eq=False)
class Examples:
    X: Floats
    y: Ints
    weights: Floats
    C: float | None
    """None is the hard margin."""
    origin: tuple[float, float] = (0.0, 0.0)
    """What has been taken off the points."""

    def centred(self) -> "Examples":
        """Dot products of far-off points lose their digits. While Σαy = 0, moving them changes only b."""
        first, second = self.X[0].tolist()
        return replace(self, X=self.X - self.X[0], origin=(first, second))

    def margins(self, w: Floats, b: float) -> Floats:
        return self.y * (self.X @ w + b)

    def objective(self, squared_norm: float, margins: Floats) -> float:
        """½‖w‖² + CΣξ. Under a hard margin, ½‖w‖² once w and b are scaled to just meet it, if they can be."""
        if self.C is not None:
            return squared_norm / 2 + self.C * float(self.weights @ hinge(margins))
        least = float(margins[self.weights > 0].min())
        return squared_norm / 2 / least / least if least > 0 else math.inf

    def step(self, iteration: int, w: Floats, b: float, row: int | None = None) -> Step:
        objective = self.objective(float(w @ w), self.margins(w, b))
        return Step(iteration=iteration, w=w, b=float(b), objective=objective, row=row)


def has_blown_up(w: Floats, b: float) -> bool:
    return not max(np.abs(w).max(), abs(b)) < BLOWN_UP
