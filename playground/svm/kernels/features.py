"""Feature maps whose features are polynomials in x₁ and x₂."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from playground.arrays import Floats
from playground.ratio import as_typed
from playground.svm.line import Pair


class FeatureMap(ABC):
    degree: int

    @abstractmethod
    def boundary(self) -> str:
        """What a plane among the features is called where the points live."""

    @abstractmethod
    def __call__(self, X: Floats) -> Floats:
        """φ(x), a row for each point."""

    @abstractmethod
    def exact(self, X: Floats) -> list[list[Fraction]]:
        """Unrounded features that, with a constant, span the same functions."""

    @abstractmethod
    def balanced(self, X: Floats) -> Floats:
        """Features that span the same functions too, and are as far from collinear as comes cheaply."""

    def seen(self, X: Floats) -> Floats:
        """The coordinates that are raised to powers."""
        return X

    def cancellation(self, X: Floats) -> float:
        """How many times larger the features are than the detail in them that tells points apart."""
        ratios = [1.0]
        for values in map(np.unique, self.seen(X).T):
            if len(values) > 1:
                middle = np.median(values)
                ratios.append(abs(middle) / np.median(np.abs(values - middle)))
        return float(np.max(ratios) ** self.degree)


@dataclass(frozen=True)
class Monomials(FeatureMap):
    """φ(x)·φ(z) = (γ x·z + coef0)^degree, less its constant term."""

    degree: int
    gamma: float
    coef0: float
    centre: Pair
    scale: Pair

    def boundary(self) -> str:
        return f"polynomial of degree {self.degree}" + ("" if self.coef0 else " with coef0 = 0")

    @cached_property
    def _powers(self) -> list[tuple[int, int]]:
        totals = range(1 if self.coef0 else self.degree, self.degree + 1)
        return [(total - second, second) for total in totals for second in range(total + 1)]

    @cached_property
    def _weights(self) -> Floats:
        ways = [math.comb(self.degree, i + j) * math.comb(i + j, i) for i, j in self._powers]
        spare = self.degree - np.sum(self._powers, axis=1)
        return np.asarray(np.sqrt(ways) * np.sqrt(self.coef0) ** spare)

    def __call__(self, X: Floats) -> Floats:
        return self._products(self.seen(X) * math.sqrt(self.gamma)) * self._weights

    def seen(self, X: Floats) -> Floats:
        return (X - self.centre) / self.scale

    def exact(self, X: Floats) -> list[list[Fraction]]:
        first, second = map(as_typed, self.centre if not self.coef0 else (0.0, 0.0))
        moved = [(as_typed(x1) - first, as_typed(x2) - second) for x1, x2 in X.tolist()]
        return [[x1**i * x2**j for i, j in self._powers] for x1, x2 in moved]

    def balanced(self, X: Floats) -> Floats:
        # Moving the origin keeps the span only when the lower powers are there too.
        moved = X - (X.mean(axis=0) if self.coef0 else self.centre)
        reach = np.abs(moved).max(axis=0)
        return self._products(moved / np.where(reach, reach, 1))

    def _products(self, X: Floats) -> Floats:
        first, second = (np.vander(column, self.degree + 1, increasing=True) for column in X.T)
        i, j = np.transpose(self._powers)
        return np.asarray(first[:, i] * second[:, j])


class Paraboloid(FeatureMap):
    """φ(x) = (x₁, x₂, x₁² + x₂²)"""

    degree = 2

    def boundary(self) -> str:
        return "circle or line"

    def __call__(self, X: Floats) -> Floats:
        return np.column_stack([X, np.square(X).sum(axis=1)])

    def exact(self, X: Floats) -> list[list[Fraction]]:
        typed = [(as_typed(x1), as_typed(x2)) for x1, x2 in X.tolist()]
        return [[x1, x2, x1**2 + x2**2] for x1, x2 in typed]

    def balanced(self, X: Floats) -> Floats:
        moved = X - X.mean(axis=0)
        return self(moved / (np.abs(moved).max() or 1))
