"""The kernels, each tied to the distinct training points."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.kernels.limits import EPSILON, Deadline, Stuck
from playground.svm.line import Pair

BLOCK = 2**16
"""Kernel values or features held at once, which is few enough to stay in the processor's cache."""

Curve = Callable[[Floats], Floats]
"""Points to their scores without b."""


class Kernel(ABC):
    """A constant added to a kernel changes only b, so each leaves out any that would cost it digits."""

    points: Floats

    @abstractmethod
    def gram(self, rows: Ints) -> Floats:
        """The kernel between each two of these rows."""

    @abstractmethod
    def times(self, beta: Floats, deadline: Deadline) -> tuple[Floats, float]:
        """Kβ, and the size of its rounding error."""

    @abstractmethod
    def curve(self, beta: Floats) -> Curve: ...

    @abstractmethod
    def for_libsvm(self) -> tuple[Floats, str]:
        """Inputs and a scikit-learn kernel name that give this kernel at gamma=1."""


@dataclass(frozen=True, eq=False)
class Rbf(Kernel):
    points: Floats
    gamma: float
    scale: Pair

    @cached_property
    def left_out(self) -> float:
        """1 when every kernel value is close to 1, so that only their differences from it are kept."""
        return float(np.ptp(self.points, axis=0) ** 2 @ self._rates < 1)

    @cached_property
    def _rates(self) -> Floats:
        return self.gamma / np.square(self.scale)

    def gram(self, rows: Ints) -> Floats:
        return self.between(self.points[rows], self.points[rows])

    def times(self, beta: Floats, deadline: Deadline) -> tuple[Floats, float]:
        centres, weights = self.points[beta != 0], beta[beta != 0]
        both, sums = np.column_stack([weights, np.abs(weights)]), []
        for block in _blocks(self.points, len(centres)):
            deadline.check()
            sums.append(self.between(block, centres) @ both)
        # The kernel values share one sign, so the second sum has no cancellation in it.
        product, size = np.concatenate(sums).T
        return product, EPSILON * float(np.abs(size).max())

    def curve(self, beta: Floats) -> Curve:
        return _Bumps(self, self.points[beta != 0], beta[beta != 0])

    def for_libsvm(self) -> tuple[Floats, str]:
        # libsvm expands ‖x − z‖², which cancels badly far from the origin.
        return (self.points - self.points.mean(axis=0)) * np.sqrt(self._rates), "rbf"

    def between(self, first: Floats, second: Floats) -> Floats:
        # Differences come before scaling, so that points far from the origin keep their digits.
        exponent, other = (_differences(first[:, axis], second[:, axis]) for axis in (0, 1))
        for squares, rate in zip((exponent, other), self._rates, strict=True):
            np.square(squares, out=squares)
            squares *= -rate
        exponent += other
        # Values near underflow change no sum and are many times slower to work with.
        np.maximum(exponent, -230, out=exponent)
        (np.expm1 if self.left_out else np.exp)(exponent, out=exponent)
        return exponent


@dataclass(frozen=True, eq=False)
class _Bumps:
    kernel: Rbf
    centres: Floats
    weights: Floats

    def __call__(self, X: Floats) -> Floats:
        blocks = _blocks(X, len(self.centres))
        return np.concatenate([self.kernel.between(block, self.centres) @ self.weights for block in blocks])


class Explicit(Kernel):
    """The dot product of a few features φ(x) that can be written down."""

    def __init__(self, points: Floats, features_of: Callable[[Floats], Floats]) -> None:
        self.points, self.features_of = points, features_of
        self.features = features_of(points)
        if not np.abs(self.features).max() < 1e140:
            raise Stuck("the kernel's values are too large for floats")

    def gram(self, rows: Ints) -> Floats:
        return self.features[rows] @ self.features[rows].T

    def times(self, beta: Floats, deadline: Deadline) -> tuple[Floats, float]:
        return self.features @ (beta @ self.features), self.rounding(beta)

    def rounding(self, beta: Floats) -> float:
        sizes = np.abs(self.features)
        return EPSILON * float((sizes @ (np.abs(beta) @ sizes)).max())

    def curve(self, beta: Floats) -> Curve:
        return Weighted(self.features_of, beta @ self.features)

    def for_libsvm(self) -> tuple[Floats, str]:
        return self.features - self.features.mean(axis=0), "linear"


@dataclass(frozen=True, eq=False)
class Weighted:
    """The curve w·φ(x)."""

    features_of: Callable[[Floats], Floats]
    w: Floats

    def __call__(self, X: Floats) -> Floats:
        return np.concatenate([self.features_of(block) @ self.w for block in _blocks(X, len(self.w))])


def _differences(first: Floats, second: Floats) -> Floats:
    """Each of `first` minus each of `second`. As a matrix product it is just as exact, and quicker."""
    left, right = np.ones((len(first), 2)), np.ones((2, len(second)))
    left[:, 0], right[1] = first, -second
    return left @ right


def _blocks(X: Floats, width: int) -> Iterator[Floats]:
    height = BLOCK // max(width, 1)
    return (X[start : start + height] for start in range(0, max(len(X), 1), height))
