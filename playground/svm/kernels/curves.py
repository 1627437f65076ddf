"""The score of a kernel fit, at any points or on a grid."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats

BLOCK = 2**15
"""Kernel values or features held at once, which is few enough to stay in the processor's cache."""


class Curve(ABC):
    """Points to their scores without b, as a weighted sum."""

    weights: Floats

    @abstractmethod
    def _of_block(self, X: Floats) -> Floats: ...

    def __call__(self, X: Floats) -> Floats:
        return in_blocks(self._of_block, X, len(self.weights))

    def on_grid(self, across: Floats, up: Floats) -> Floats:
        return node_by_node(self, across, up)


@dataclass(frozen=True, eq=False)
class Weighted(Curve):
    """The curve w·φ(x)."""

    features_of: Callable[[Floats], Floats]
    weights: Floats

    def _of_block(self, X: Floats) -> Floats:
        return self.features_of(X) @ self.weights


@dataclass(frozen=True, eq=False)
class Score:
    """f(x), with the levels 0 and ±1 hit exactly wherever only the fit's error is in the way."""

    curve: Curve
    b: float
    error: float

    def __call__(self, X: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.of_heights(self.curve(X))

    def on_grid(self, across: Floats, up: Floats) -> Floats:
        """A row for each of `up`."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.of_heights(self.curve.on_grid(across, up))

    def of_heights(self, heights: Floats) -> Floats:
        scores = heights + self.b
        level = np.rint(scores).clip(-1, 1)
        return np.where(np.abs(scores - level) <= self.error, level + 0.0, scores)


def in_blocks(work: Callable[[Floats], Floats], X: Floats, values_per_row: int) -> Floats:
    height = BLOCK // max(values_per_row, 1)
    return np.concatenate([work(X[at : at + height]) for at in range(0, max(len(X), 1), height)])


def node_by_node(score: Callable[[Floats], Floats], across: Floats, up: Floats) -> Floats:
    """Any score on a grid, with a row for each of `up`."""
    return score(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)).reshape(len(up), -1)
