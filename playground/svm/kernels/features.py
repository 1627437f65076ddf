"""Feature maps whose features are polynomials in x₁ and x₂."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from playground.arrays import Floats
from playground.ratio import as_typed
from playground.svm.expressions import PARABOLOID, Features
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


@dataclass(frozen=True)
class Typed(FeatureMap):
    """A user's own features, of the points as the problem has them scaled."""

    features: Features
    as_solved: Callable[[Floats], Floats]
    degree = 1

    def boundary(self) -> str:
        return "circle or line" if self.features == PARABOLOID else "plane among these features"

    def __call__(self, X: Floats) -> Floats:
        return self.features(self.as_solved(X))

    def seen(self, X: Floats) -> Floats:
        return self(X)

    def cancellation(self, X: Floats) -> float:
        return super().cancellation(X) ** (2 if self.features == PARABOLOID else 1)

    def exact(self, X: Floats) -> list[list[Fraction]]:
        return [self.features.exact(*map(as_typed, x)) for x in self.as_solved(X).tolist()]

    def balanced(self, X: Floats) -> Floats:
        solved = self.as_solved(X)
        # Circles stay circles wherever the origin is.
        values = self.features(solved - solved.mean(axis=0) * (self.features == PARABOLOID))
        moved = values - values.mean(axis=0)
        reach = np.abs(moved).max(axis=0)
        return np.asarray(moved / np.where(reach, reach, 1))
