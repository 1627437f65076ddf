"""What to fit, as one frozen value: the solvers' input, and the key of any cache of their answers."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.ratio import Ratio, as_typed
from playground.svm.exact import ExactPoints, ExactWeights
from playground.svm.expressions import Features
from playground.svm.labels import SIGNS, Labels
from playground.svm.line import UNSCALED, Pair, levelled, standard_scale

PARAMETERS = {
    "rbf": ("C", "gamma"),
    "poly": ("C", "gamma", "degree", "coef0"),
    "linear": ("C",),
    "one-class": ("nu", "gamma"),
    "lifted": ("C", "features"),
}
"""The fields of `Problem` that each kernel reads."""


class LabelledPoints:
    """Points X and labels y that are never changed. Two are equal if they hold the same numbers."""

    def __init__(
        self,
        X: Floats,
        y: Ints,
        columns: Sequence[object] = (),
        classes: Labels = SIGNS,
        sample_weight: Floats | None = None,
    ) -> None:
        """`columns` are those of any data frame that X came from. `classes` are the caller's −1 and +1."""
        self.X, self.y, self.columns, self.classes = X, y, tuple(columns), classes
        self.sample_weight = sample_weight

    def among(self, rows: Flags | Ints) -> "LabelledPoints":
        weights = None if self.sample_weight is None else self.sample_weight[rows]
        return LabelledPoints(self.X[rows], self.y[rows], sample_weight=weights)

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, LabelledPoints)
            and np.array_equal(self.y, other.y)
            and np.array_equal(self.X, other.X)
            and self._weight_bytes == other._weight_bytes
        )

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self)} points, {self.digest})"

    @property
    def _weight_bytes(self) -> bytes:
        return b"" if self.sample_weight is None else self.sample_weight.tobytes()

    @cached_property
    def digest(self) -> str:
        # Adding zero makes −0.0 and 0.0 the same bytes.
        digest = hashlib.sha256(np.add(self.X, 0.0, order="C").data)
        digest.update(np.packbits(self.y > 0).data)
        digest.update(self._weight_bytes)
        return digest.hexdigest()[:32]

    @cached_property
    def deviations(self) -> Pair:
        return standard_scale(self.X, self.sample_weight)

    @cached_property
    def centre(self) -> Floats:
        """Like `deviations`, it takes a point's own weight for so many copies."""
        weights = self.sample_weight
        return np.asarray(
            np.average(self.X, axis=0, weights=weights if weights is None or weights.any() else None)
        )

    @cached_property
    def class_sizes(self) -> tuple[int, int]:
        plus = int(np.count_nonzero(self.y > 0))
        return plus, len(self) - plus


@dataclass(frozen=True)
class Problem:
    """Its values have been checked. Those that the kernel does not read keep their defaults."""

    points: LabelledPoints
    kernel: str = "linear"
    standardise: bool = False
    C: float | None = 1.0
    """None is the hard margin."""
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0
    nu: float = 0.1
    fractions: tuple[Ratio, ...] = ()
    """A coordinate or weight that is the float nearest to one of these stands for it."""
    class_weight: Pair | Literal["balanced"] = (1.0, 1.0)
    """That of −1, then that of +1."""
    features: Features | None = None

    @property
    def class_weights(self) -> tuple[Fraction, Fraction]:
        if isinstance(self.class_weight, tuple):
            return as_typed(self.class_weight[0]), as_typed(self.class_weight[1])
        plus, minus = (Fraction(len(self.points), 2 * size or 1) for size in self.points.class_sizes)
        return minus, plus

    @cached_property
    def weights(self) -> Floats | None:
        """What C is multiplied by for each point, unless that is 1 for all."""
        own, (minus, plus) = self.points.sample_weight, self.class_weights
        if own is None and (minus == plus == 1 or not len(self.points)):
            return None
        return np.where(self.points.y > 0, float(plus), float(minus)) * (1 if own is None else own)

    @property
    def has_both_classes(self) -> bool:
        """With some weight."""
        y = self.points.y if self.weights is None else self.points.y[self.weights > 0]
        return abs(int(y.sum())) < len(y)

    @property
    def X(self) -> Floats:
        """The points as a solver should take them."""
        return levelled(self.points.X) if self.standardise else self.points.X

    def exact_points(self) -> ExactPoints:
        y, own = self.points.y, self.points.sample_weight
        weights = (
            None
            if self.weights is None
            else ExactWeights(self.weights, y, own, self.class_weights, self.fractions)
        )
        return ExactPoints(self.X, y, self.scale, self.fractions, weights)

    def as_solved(self, X: Floats) -> Floats:
        """In the units that the solver works in."""
        return (X - self.points.centre) / self.scale if self.standardise and len(self.points) else X

    def kernel_between(self, first: Floats, second: Floats) -> Floats:
        """As the textbook has it, for showing. The solvers have ways that keep more digits."""
        first, second = self.as_solved(first), self.as_solved(second)
        if self.kernel in ("rbf", "one-class"):
            return np.asarray(np.exp(-self.gamma * np.square(first[:, None] - second).sum(axis=2)))
        if self.features:
            first, second = self.features(first), self.features(second)
        products = first @ second.T
        return (self.gamma * products + self.coef0) ** self.degree if self.kernel == "poly" else products

    @property
    def is_badly_scaled(self) -> bool:
        """Whether standardising might help a solver."""
        spreads = self.points.deviations
        far_off = (
            self.kernel in ("poly", "lifted") and (np.abs(self.X.mean(axis=0)) > 3 * np.array(spreads)).any()
        )
        return not self.standardise and bool(far_off or not all(0.2 < spread < 5 for spread in spreads))

    @property
    def scale(self) -> Pair:
        """What each column is divided by."""
        return self.points.deviations if self.standardise else UNSCALED
