"""Points as exact integers, so that ties on paper are ties in the solver."""

import math
from collections.abc import Collection
from fractions import Fraction
from operator import mul

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.ratio import Ratio

# A float that is a decimal of this many digits was typed as one: 0.1 means 1/10.
TYPED_DIGITS = 13
# The relative error that a few float operations can add up to.
ROUNDING = 2.0**-50


class ExactPoints:
    """Labelled points whose coordinates X/scale are integers over one common `denominator`.

    Each integer is stored as a few limbs small enough that NumPy adds any subset of them without rounding.
    """

    def __init__(
        self,
        X: Floats,
        y: Ints,
        scale: tuple[float, float] = (1.0, 1.0),
        fractions: Collection[Ratio] = (),
        weights: "ExactWeights | None" = None,
    ) -> None:
        """A coordinate that is the float nearest to one of `fractions` stands for it."""
        columns = np.ascontiguousarray(X.T)
        bits = weights.bits if weights else 52 - len(y).bit_length()
        first, second = (_split(column, bits, fractions) for column in columns)
        units = [
            [unit / Fraction(divisor) for _, unit in limbs]
            for limbs, divisor in ((first, scale[0]), (second, scale[1]))
        ]
        self.denominator = math.lcm(*(unit.denominator for unit in units[0] + units[1]))
        self._units = [[int(unit * self.denominator) for unit in column] for column in units]
        self._limbs = np.array([limb for limb, _ in first + second] + [y], dtype=np.float64)
        self.X, self.y, self.scale, self.weights = X, y, scale, weights

        low, high = columns.min(axis=1), columns.max(axis=1)
        # As near the origin as the data reach: centring then never makes a coordinate larger.
        self.centre: Floats = np.clip(0.0, low, high)
        self.centred: Floats = (columns - self.centre[:, None]) / np.array(scale)[:, None]
        self._largest = (np.maximum(-low, high) / scale).tolist()
        self.bound = math.ceil(Fraction(max(self._largest)) * 2 * self.denominator) + 1
        """No integer coordinate is larger than this."""

    def total(self, chosen: Flags) -> tuple[int, int, int]:
        """Sums of both coordinates and of the label over the chosen points."""
        return self._join((self._limbs @ chosen.astype(np.float64)).tolist())

    def weighted_total(self, chosen: Flags) -> tuple[int, int, int]:
        """The same, with each point times its whole-number weight."""
        assert self.weights
        sums = map(self._join, ((self.weights.limbs * chosen) @ self._limbs.T).tolist())
        first, second, label = (sum(map(mul, self.weights.units, part)) for part in zip(*sums, strict=True))
        return first, second, label

    def each(self, indices: Ints) -> list[tuple[int, int, int]]:
        """Both coordinates and the label of each of these points."""
        return [self._join(limbs) for limbs in self._limbs[:, indices].T.tolist()]

    def rows(self, indices: Ints) -> tuple[list[tuple[int, int, int]], Ints]:
        """The distinct points among `indices`, and the position of each index among them."""
        if len(indices) <= 16:
            return self.each(indices), np.arange(len(indices))
        first, position = distinct(self.X[indices], self.y[indices])
        return self.each(indices[first]), position

    def place(self, index: int) -> tuple[Fraction, Fraction]:
        """One point's X/scale."""
        [(first, second, _)] = self.each(np.array([index]))
        return Fraction(first, self.denominator), Fraction(second, self.denominator)

    def offsets(self, indices: Ints) -> Floats:
        """Where these points are from the first of them, free of the rounding of far-off floats."""
        limbs = self._limbs[:-1, indices]
        limbs = limbs - limbs[:, :1]
        first, second = ([unit / self.denominator for unit in units] for units in self._units)
        return np.column_stack([np.dot(first, limbs[: len(first)]), np.dot(second, limbs[len(first) :])])

    def rounding(self, w: Floats) -> float:
        """A bound on the error of `w @ centred`, the gap between a decimal and its float included."""
        return ROUNDING * float(abs(w[0]) * self._largest[0] + abs(w[1]) * self._largest[1])

    def _join(self, limbs: list[float]) -> tuple[int, int, int]:
        whole = list(map(int, limbs))
        first, second = self._units
        return sum(map(mul, whole, first)), sum(map(mul, whole[len(first) :], second)), whole[-1]


class ExactWeights:
    """Each point's weight as an integer over one `denominator`, in limbs that multiply the points' own."""

    def __init__(
        self,
        floats: Floats,
        y: Ints,
        own: Floats | None,
        by_class: tuple[Fraction, Fraction],
        fractions: Collection[Ratio],
    ) -> None:
        """A point weighs its `own` weight times that of its class, of which −1's comes first."""
        self.bits = (52 - len(y).bit_length()) // 2
        split = [(np.ones(len(y)), Fraction(1))] if own is None else _split(own, self.bits, fractions)
        parts = [
            (limb * (y == label), unit * factor)
            for limb, unit in split
            for label, factor in zip((-1, 1), by_class, strict=True)
        ]
        self.denominator = math.lcm(*(unit.denominator for _, unit in parts))
        self.limbs = np.array([limb for limb, _ in parts])
        self.units = [int(unit * self.denominator) for _, unit in parts]
        self.floats = floats

    def total(self, chosen: Flags) -> int:
        return self._join((self.limbs @ chosen.astype(np.float64)).tolist())

    def of(self, row: int) -> int:
        return self._join(self.limbs[:, row].tolist())

    def _join(self, limbs: list[float]) -> int:
        return sum(map(mul, map(int, limbs), self.units))


def distinct(X: Floats, y: Ints) -> tuple[Ints, Ints]:
    """One row number for each distinct labelled point, in sorted order, and each row's place among them."""
    order = np.lexsort((X[:, 1], X[:, 0], y))
    first, second, label = X[order, 0], X[order, 1], y[order]
    starts = np.ones(len(y), dtype=bool)
    starts[1:] = (first[1:] != first[:-1]) | (second[1:] != second[:-1]) | (label[1:] != label[:-1])
    position = np.empty(len(y), dtype=np.int64)
    position[order] = np.cumsum(starts) - 1
    return order[starts], position


def _split(column: Floats, bits: int, fractions: Collection[Ratio]) -> list[tuple[Floats, Fraction]]:
    """Whole-number limbs below 2**bits, each with its unit, that add up to the column exactly."""
    largest = float(np.abs(column).max())
    if largest == 0:
        return []
    limbs, column = _split_fractions(column, bits, fractions) if fractions else ([], column)
    # 10**22 is the last power of ten that a float holds exactly.
    places = min(max(TYPED_DIGITS - 1 - math.floor(math.log10(largest)), 0), 22)
    digits = np.rint(column * 10.0**places)
    typed = digits / 10.0**places == column
    parts = (digits * typed, Fraction(1, 10**places)), (column * ~typed, Fraction(1))
    for rest, unit in parts:
        while top := float(np.abs(rest).max()):
            shift = math.frexp(top)[1] - bits
            limb = np.rint(np.ldexp(rest, -shift))
            rest = rest - np.ldexp(limb, shift)
            limbs.append((limb, unit * Fraction(2) ** shift))
    return limbs


def _split_fractions(
    column: Floats, bits: int, fractions: Collection[Ratio]
) -> tuple[list[tuple[Floats, Fraction]], Floats]:
    """The limbs of those coordinates that stand for fractions, and the column without them."""
    meaning = {float(ratio): ratio.fraction for ratio in fractions}
    is_fraction = np.isin(column, list(meaning))
    values = [meaning[value] for value in column[is_fraction].tolist()]
    unit, limbs = Fraction(1, math.lcm(*(value.denominator for value in values))), []
    sizes = [int(abs(value) / unit) for value in values]
    while any(sizes):
        limb = np.zeros(len(column))
        limb[is_fraction] = [size % 2**bits for size in sizes]
        limbs.append((np.copysign(limb, column), unit))
        sizes, unit = [size >> bits for size in sizes], unit * 2**bits
    return limbs, column * ~is_fraction
