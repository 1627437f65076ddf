"""What to fit, as one frozen value: the solvers' input, and the key of any cache of their answers."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.arrays import Floats, Ints
from playground.ratio import Ratio
from playground.svm.exact import ExactPoints
from playground.svm.labels import SIGNS, Labels
from playground.svm.line import UNSCALED, Pair, levelled, standard_scale

PARAMETERS = {
    "rbf": ("C", "gamma"),
    "poly": ("C", "gamma", "degree", "coef0"),
    "linear": ("C",),
    "one-class": ("nu", "gamma"),
}
"""The fields of `Problem` that each kernel reads."""


class LabelledPoints:
    """Points X and labels y that are never changed. Two are equal if they hold the same numbers."""

    def __init__(self, X: Floats, y: Ints, columns: Sequence[object] = (), classes: Labels = SIGNS) -> None:
        """`columns` are those of any data frame that X came from. `classes` are the caller's −1 and +1."""
        self.X, self.y, self.columns, self.classes = X, y, tuple(columns), classes

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, LabelledPoints)
            and np.array_equal(self.y, other.y)
            and np.array_equal(self.X, other.X)
        )

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self)} points, {self.digest})"

    @cached_property
    def digest(self) -> str:
        # Adding zero makes −0.0 and 0.0 the same bytes.
        digest = hashlib.sha256(np.add(self.X, 0.0, order="C").data)
        digest.update(np.packbits(self.y > 0).data)
        return digest.hexdigest()[:32]

    @cached_property
    def deviations(self) -> Pair:
        return standard_scale(self.X)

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
    """A coordinate that is the float nearest to one of these stands for it."""

    @property
    def X(self) -> Floats:
        """The points as a solver should take them."""
        return levelled(self.points.X) if self.standardise else self.points.X

    def exact_points(self) -> ExactPoints:
        return ExactPoints(self.X, self.points.y, self.scale, self.fractions)

    def as_solved(self, X: Floats) -> Floats:
        """In the units that the solver works in."""
        return (X - self.points.X.mean(axis=0)) / self.scale if self.standardise and len(self.points) else X

    def kernel_between(self, first: Floats, second: Floats) -> Floats:
        """As the textbook has it, for showing. The solvers have ways that keep more digits."""
        first, second = self.as_solved(first), self.as_solved(second)
        if self.kernel in ("rbf", "one-class"):
            return np.asarray(np.exp(-self.gamma * np.square(first[:, None] - second).sum(axis=2)))
        products = first @ second.T
        return (self.gamma * products + self.coef0) ** self.degree if self.kernel == "poly" else products

    @property
    def is_badly_scaled(self) -> bool:
        """Whether standardising might help a solver."""
        spreads = self.points.deviations
        far_off = self.kernel == "poly" and (np.abs(self.X.mean(axis=0)) > 3 * np.array(spreads)).any()
        return not self.standardise and bool(far_off or not all(0.2 < spread < 5 for spread in spreads))

    @property
    def scale(self) -> Pair:
        """What each column is divided by."""
        return self.points.deviations if self.standardise else UNSCALED
