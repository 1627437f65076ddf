"""The Gram matrix of some points, as Newton's method uses it: held whole, or made a strip at a time."""

from abc import ABC, abstractmethod
from itertools import pairwise

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.kernels.kernel import Kernel, Rbf

MAX_HELD = 700
"""The most points whose whole matrix is kept. A fit that waits its turn then holds under 4 MB."""
MAX_STRIP = 2_000


class Gram(ABC):
    largest: float

    @abstractmethod
    def times(self, weights: Floats) -> Floats: ...

    @abstractmethod
    def between(self, first: Ints, second: Ints) -> Floats: ...

    def strips(self, rows: Ints) -> list[Ints]:
        return [rows]

    def solve(self, rows: Ints, ridge: float, right: Floats, total: float) -> tuple[Floats, float]:
        """The x and b with (K + ridge)x + b = right on these rows, and Σx = total. x is 0 elsewhere.

        A strip meets only its neighbours, so each is eliminated in terms of the next one and b.
        """
        strips, eliminated, border = self.strips(rows), [], self._border(ridge)
        front, known = self._bordered(strips[0], ridge), np.append(right[strips[0]], total * border)
        for strip, following in pairwise(strips):
            link = np.column_stack([self.between(strip, following), front[:-1, -1], known[:-1]])
            eliminated.append(np.linalg.solve(front[:-1, :-1], link))
            corner, taken = front[-1, -1], link[:, :-1].T @ eliminated[-1]
            front, known = self._bordered(following, ridge), np.append(right[following], known[-1])
            front[-1, -1] = corner
            front, known = front - taken[:, :-1], known - taken[:, -1]
        last, x = np.linalg.solve(front, known), np.zeros(len(right))
        x[strips[-1]] = last[:-1]
        for (strip, following), terms in reversed([*zip(pairwise(strips), eliminated, strict=True)]):
            x[strip] = terms[:, -1] - terms[:, :-1] @ np.append(x[following], last[-1])
        return x, float(last[-1]) * border

    def _border(self, ridge: float) -> float:
        """The unit of b. One far below the diagonal would underflow in the elimination."""
        return max(self.largest, ridge)

    def _bordered(self, rows: Ints, ridge: float) -> Floats:
        matrix = np.full((len(rows) + 1, len(rows) + 1), self._border(ridge))
        matrix[:-1, :-1] = self.between(rows, rows)
        matrix.flat[:: len(rows) + 2] += ridge
        matrix[-1, -1] = 0
        return matrix


class Held(Gram):
    def __init__(self, matrix: Floats) -> None:
        self._matrix, self.largest = matrix, max(float(matrix.max()), -float(matrix.min()), 1e-290)

    def times(self, weights: Floats) -> Floats:
        return self._matrix @ weights

    def between(self, first: Ints, second: Ints) -> Floats:
        return self._matrix.take(first, 0).take(second, 1)


class Banded(Gram):
    largest = 1.0

    def __init__(self, kernel: Rbf) -> None:
        self._kernel = kernel

    def times(self, weights: Floats) -> Floats:
        return self._kernel.times(weights)[0]

    def between(self, first: Ints, second: Ints) -> Floats:
        return self._kernel.gram(first, second)

    def strips(self, rows: Ints) -> list[Ints]:
        return self._kernel.strips(rows)


def gram_of(kernel: Kernel, rows: Ints) -> Gram | None:
    """None if that would take too much memory."""
    if len(rows) <= MAX_HELD:
        return Held(kernel.gram(rows, rows))
    if isinstance(kernel, Rbf) and max(map(len, kernel.strips(rows))) <= MAX_STRIP:
        return Banded(kernel.among(rows))
    return None
