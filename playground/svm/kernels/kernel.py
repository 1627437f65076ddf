"""The kernels, each tied to the distinct training points."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.kernels.curves import BLOCK, Curve, Weighted, in_blocks
from playground.svm.kernels.limits import EPSILON, Stuck
from playground.svm.line import Pair

REACH = 6.3
"""Beyond this many times 1/√γ, the RBF kernel is under 10⁻¹⁷."""
MIN_STRIP = 64


class Kernel(ABC):
    """A constant added to a kernel changes only b, so each leaves out any that would cost it digits."""

    @abstractmethod
    def gram(self, first: Ints, second: Ints) -> Floats:
        """The kernel between each of the first rows and each of the second."""

    @abstractmethod
    def times(self, beta: Floats) -> tuple[Floats, float]:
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
        return float(
            sum(np.ptp(x) ** 2 * rate for x, rate in zip(self.points.T, self._rates, strict=True)) < 1
        )

    @cached_property
    def _rates(self) -> Floats:
        return self.gamma / np.square(self.scale)

    @cached_property
    def _lined_up(self) -> tuple[Ints, Floats, float]:
        """The rows in order along the axis on which they spread most, their places, and the reach on it."""
        axis = int(np.argmax([x.var() for x in self.points.T] * self._rates))
        order = np.argsort(self.points[:, axis], kind="stable")
        return order, self.points[order, axis], REACH / np.sqrt(self._rates[axis])

    def change_from(self, curve: Curve) -> float:
        """By what factor γ differs from that of the curve's kernel. It is 1 only for the very same kernel."""
        if not isinstance(curve, _Bumps) or curve.kernel.left_out != self.left_out:
            return np.inf
        ratios = curve.kernel._rates / self._rates
        return float(np.maximum(ratios, 1 / ratios).max())

    def among(self, rows: Ints) -> "Rbf":
        return replace(self, points=self.points[rows])

    def gram(self, first: Ints, second: Ints) -> Floats:
        return in_blocks(lambda X: self.between(X, self.points[second]), self.points[first], len(second))

    def times(self, beta: Floats) -> tuple[Floats, float]:
        order, places, reach = self._lined_up
        used = np.flatnonzero(beta[order])
        points, weights, along = self.points[order], beta[order[used]], places[used]
        centres, both, sums = (
            points[used],
            np.column_stack([weights, np.abs(weights)]),
            np.empty((len(beta), 2)),
        )
        height = max(BLOCK // max(len(used), 1), 32)
        for start in range(0, len(order), height):
            block = slice(start, start + height)
            near = slice(
                along.searchsorted(places[start] - reach),
                along.searchsorted(places[block][-1] + reach, "right"),
            )
            sums[order[block]] = self.between(points[block], centres[near]) @ both[near]
        # The kernel values share one sign, so the second sum has no cancellation in it.
        return sums[:, 0], EPSILON * float(np.abs(sums[:, 1]).max())

    def strips(self, chosen: Ints) -> list[Ints]:
        """These rows in groups, such that the kernel is nil between two groups that are not neighbours."""
        order, places, reach = self._lined_up
        is_chosen = np.isin(order, chosen)
        places, cuts = places[is_chosen], [0]
        ends = places.searchsorted(places + reach, "right")
        while (cut := max(ends[cuts[-1]], cuts[-1] + MIN_STRIP)) < len(places):
            cuts.append(cut)
        return np.split(order[is_chosen], cuts[1:])

    def curve(self, beta: Floats) -> Curve:
        return self.bumps(self.points, beta)

    def bumps(self, centres: Floats, weights: Floats) -> Curve:
        return _Bumps(self, centres[weights != 0], weights[weights != 0])

    def for_libsvm(self) -> tuple[Floats, str]:
        # libsvm expands ‖x − z‖², which cancels badly far from the origin.
        return (self.points - self.points.mean(axis=0)) * np.sqrt(self._rates), "rbf"

    def between(self, first: Floats, second: Floats) -> Floats:
        exponent = self.exponent(0, first[:, 0], second[:, 0])
        exponent += self.exponent(1, first[:, 1], second[:, 1])
        (np.expm1 if self.left_out else np.exp)(exponent, out=exponent)
        return exponent

    def exponent(self, axis: int, first: Floats, second: Floats) -> Floats:
        """One axis's part of −γ‖x − z‖², for each of `first` and each of `second`."""
        # Differences come before scaling, so that points far from the origin keep their digits.
        # As a matrix product they are just as exact, and quicker.
        left, right = np.ones((len(first), 2)), np.ones((2, len(second)))
        left[:, 0], right[1] = first, -second
        squares = left @ right
        np.square(squares, out=squares)
        squares *= -self._rates[axis]
        # Values near underflow change no sum and are many times slower to work with.
        return np.maximum(squares, -80, out=squares)


@dataclass(frozen=True, eq=False)
class _Bumps(Curve):
    kernel: Rbf
    centres: Floats
    weights: Floats

    def _of_block(self, X: Floats) -> Floats:
        return self.kernel.between(X, self.centres) @ self.weights

    def on_grid(self, across: Floats, up: Floats) -> Floats:
        """The kernel is a product of one factor for each axis, so the grid is one matrix product."""
        factor = np.expm1 if self.kernel.left_out else np.exp
        first, second = (
            factor(self.kernel.exponent(axis, nodes, self.centres[:, axis]))
            for axis, nodes in enumerate((across, up))
        )
        heights = (second * self.weights) @ first.T
        if self.kernel.left_out:  # (1 + a)(1 + b) − 1
            heights += first @ self.weights + (second @ self.weights)[:, None]
        return np.asarray(heights)


class Explicit(Kernel):
    """The dot product of a few features φ(x) that can be written down."""

    def __init__(self, points: Floats, features_of: Callable[[Floats], Floats]) -> None:
        self.features_of, self.features = features_of, features_of(points)
        if not np.abs(self.features).max() < 1e140:
            raise Stuck("the kernel's values are too large for floats")

    def gram(self, first: Ints, second: Ints) -> Floats:
        return self.features[first] @ self.features[second].T

    def times(self, beta: Floats) -> tuple[Floats, float]:
        return self.features @ (beta @ self.features), self.rounding(beta)

    def rounding(self, beta: Floats) -> float:
        sizes = np.abs(self.features)
        return EPSILON * float((sizes @ (np.abs(beta) @ sizes)).max())

    def curve(self, beta: Floats) -> Curve:
        return Weighted(self.features_of, beta @ self.features)

    def for_libsvm(self) -> tuple[Floats, str]:
        return self.features - self.features.mean(axis=0), "linear"


class Tabulated(Kernel):
    """An RBF kernel with all its values worked out once, for many fits of a few hundred points."""

    def __init__(self, kernel: Rbf) -> None:
        self._kernel, self._values = kernel, kernel.gram(rows := np.arange(len(kernel.points)), rows)

    def gram(self, first: Ints, second: Ints) -> Floats:
        return self._values.take(first, 0).take(second, 1)

    def times(self, beta: Floats) -> tuple[Floats, float]:
        return self._values @ beta, EPSILON * float(np.abs(self._values @ np.abs(beta)).max())

    def curve(self, beta: Floats) -> Curve:
        return self._kernel.curve(beta)

    def for_libsvm(self) -> tuple[Floats, str]:
        return self._values, "precomputed"
