"""The hinge loss with all but a few points held on their side of the margin.

It is never above the true loss, and equals it until a held point crosses. With so few points, Python's
integers are quicker than NumPy.
"""

from collections.abc import Iterator

import numpy as np

from playground.svm.cuts import Cut, Vector
from playground.svm.hinge import HingeLoss


class NearbyLoss:
    def __init__(self, loss: HingeLoss, u: Vector, count: int) -> None:
        """The `count` points whose t is next to the split at u are the ones that may cross."""
        self._loss, self._order = loss, np.argsort(loss.levels(u)[1])
        self._first, self._last = max(loss.split - count // 2, 0), loss.split + count // 2
        self._rows, self._split = (
            loss.points.each(self._order[self._first : self._last]),
            loss.split - self._first,
        )
        below = np.zeros(len(self._order), dtype=bool)
        below[self._order[: self._first]] = True
        self._base = loss.cut(below)

    def __call__(self, u: Vector) -> Iterator[Cut]:
        yield self.highest(u)

    def highest(self, u: Vector) -> Cut:
        (u1, u2, over), (g1, g2, h, _) = u, self._base
        # From the last order, little is left to sort.
        self._rows.sort(key=lambda row: row[2] * over - row[0] * u1 - row[1] * u2)
        x1, x2, y = map(sum, zip(*self._rows[: self._split], strict=True))
        return Cut(g1 - x1, g2 - x2, h - y)

    def holds_until(self, path: list[Vector]) -> int:
        """How many legs of a path are surely on the true loss. It is convex, so their ends settle that."""
        w, t = self._loss.levels_along(path, self._order)
        below, near, above = t[:, : self._first], np.sort(t[:, self._first : self._last]), t[:, self._last :]
        level = (near[:, self._split - 1] + near[:, self._split]) / 2
        doubt = self._loss.doubt(np.abs(w).max(axis=0), float(np.abs(level).max()))
        is_sure = below.max(axis=1, initial=-np.inf) < level - doubt
        is_sure &= above.min(axis=1, initial=np.inf) > level + doubt
        return len(path) - 1 if is_sure.all() else max(int(is_sure.argmin()) - 1, 0)
