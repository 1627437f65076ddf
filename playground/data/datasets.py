"""The built-in data sets. Saved links name them, so their points must never change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

# Unlike default_rng, RandomState promises the same numbers in every NumPy release.
from numpy.random import RandomState

from playground.arrays import Floats, Ints
from playground.data import iris

Labelled = tuple[Floats, Ints]
Rows = list[tuple[float, float]]


@dataclass(frozen=True)
class Dataset:
    title: str
    group: str
    make: Callable[[int, float, RandomState], Labelled]
    settings: Mapping[str, str] = field(default_factory=dict)
    """How it opens, in the words of a link."""

    @property
    def is_random(self) -> bool:
        return "n" in self.settings

    def points(self, n: int, noise: float, seed: int) -> Labelled:
        X, y = self.make(n, noise, RandomState(seed))
        return X.round(3), y


def _listed(plus: Rows, minus: Rows) -> Callable[[int, float, RandomState], Labelled]:
    X = np.array(plus + minus, dtype=np.float64).reshape(-1, 2)
    return lambda *_: (X, np.repeat([1, -1], [len(plus), len(minus)]))


def _alternating(n: int) -> Ints:
    return 1 - 2 * (np.arange(n) % 2)


def _overlap(n: int, noise: float, random: RandomState) -> Labelled:
    y = _alternating(n)
    return y[:, None] * (1.0, 0.7) + noise * random.normal(size=(n, 2)), y


def _separable(n: int, noise: float, random: RandomState) -> Labelled:
    y = _alternating(n)
    # Folding the clouds at the edge of the gap keeps it empty at any noise.
    across = y * (0.4 + np.abs(1.3 + 0.7 * noise * random.normal(size=n)))
    along = noise * random.normal(size=n)
    return np.outer(across, (0.8, 0.6)) + np.outer(along, (-0.6, 0.8)), y


def _imbalanced(n: int, noise: float, random: RandomState) -> Labelled:
    y = np.where(np.arange(n) % 10 == 0, 1, -1)
    return y[:, None] * (1.0, 0.7) + noise * random.normal(size=(n, 2)), y


def _four_clouds(n: int, noise: float, random: RandomState) -> Labelled:
    y, side = _alternating(n), 1 - 2 * (np.arange(n) // 2 % 2)
    return 1.5 * np.column_stack([side, side * y]) + 0.6 * noise * random.normal(size=(n, 2)), y


def _curves(shape: Callable[[Floats, Ints], Floats]) -> Callable[[int, float, RandomState], Labelled]:
    """Points spread evenly along one curve for each class, then shaken."""

    def make(n: int, noise: float, random: RandomState) -> Labelled:
        y = _alternating(n)
        return shape(np.arange(n) / n, y) + 0.2 * noise * random.normal(size=(n, 2)), y

    return make


def _circle(turns: Floats) -> Floats:
    return np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def _rings(t: Floats, y: Ints) -> Floats:
    return _circle(t) * np.where(y > 0, 1, 2.5)[:, None]


def _moons(t: Floats, y: Ints) -> Floats:
    return (2 * _circle(t / 2) - (1, 0.5)) * y[:, None]


def _spirals(t: Floats, y: Ints) -> Floats:
    return _circle(1.4 * np.sqrt(t)) * ((0.3 + 3.5 * np.sqrt(t)) * y)[:, None]


def _iris(*_: object) -> Labelled:
    return np.array([iris.LENGTHS_MM, iris.WIDTHS_MM]).T / 10, np.repeat([-1, 1], 50)


_PLUS: Rows = [(2, 2), (2, 3), (3, 2), (3, 3)]
_MINUS: Rows = [(0, 0), (0, 1), (1, 0), (1, 1)]
_LOANS = _listed([(70, 0.7), (80, 0.8), (90, 0.8), (100, 0.9)], [(25, 0.3), (30, 0.4), (40, 0.5), (55, 0.6)])
_LOAN_NAMES = {"x": "Income ($k)", "y": "Credit score", "plus": "repaid", "minus": "defaulted"}
_IRIS_NAMES = {"x": "Petal length (cm)", "y": "Petal width (cm)", "plus": "virginica", "minus": "versicolor"}
_HARD = {"margin": "hard"}
SMALL, CLOUDS, CURVED = "Small enough to check by hand", "Clouds and real data", "No line will do"

# No name starts with another, so that a link cut short never names the wrong one.
DATASETS = {
    "worked-example": Dataset("Worked example", SMALL, _listed(_PLUS, _MINUS), _HARD),
    "outlier": Dataset("Worked example with outlier", SMALL, _listed(_PLUS, [*_MINUS, (2.5, 2.5)])),
    "near-outlier": Dataset("Near outlier", SMALL, _listed(_PLUS, [*_MINUS, (1.8, 1.8)])),
    "loans": Dataset("Loans", SMALL, _LOANS, _HARD | _LOAN_NAMES),
    "empty": Dataset("Empty canvas", SMALL, _listed([], [])),
    "separable": Dataset("Separable clouds", CLOUDS, _separable, _HARD | {"n": "40"}),
    "overlap": Dataset("Overlapping clouds", CLOUDS, _overlap, {"n": "60"}),
    "imbalanced": Dataset("Imbalanced classes", CLOUDS, _imbalanced, {"n": "100"}),
    "iris": Dataset("Two iris species", CLOUDS, _iris, _IRIS_NAMES),
    "xor": Dataset("XOR", CURVED, _listed([(1, 1), (-1, -1)], [(1, -1), (-1, 1)])),
    "four-clouds": Dataset("XOR clouds", CURVED, _four_clouds, {"n": "100"}),
    "rings": Dataset("Rings", CURVED, _curves(_rings), {"n": "100"}),
    "moons": Dataset("Moons", CURVED, _curves(_moons), {"n": "100"}),
    "spirals": Dataset("Spirals", CURVED, _curves(_spirals), {"n": "200", "noise": "0.5"}),
}
