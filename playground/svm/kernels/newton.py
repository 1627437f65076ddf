"""Solves the dual on a working set, by the proximal-point method with Newton steps.

Each move minimises the objective plus ½·ridge·‖move‖². That rounds off the hinge's corner, so Newton's
method can free and fix many multipliers at once. The ridge then shrinks, until only rounding is left of it.
"""

from bisect import bisect_left
from itertools import count

import numpy as np

from playground.arrays import Flags, Floats
from playground.steps import Steps
from playground.svm.kernels.dual import Dual
from playground.svm.kernels.gram import Gram
from playground.svm.kernels.limits import EPSILON

MAX_MOVES, MAX_STEPS = 40, 25


def descend(gram: Gram, part: Dual, beta: Floats, goal: float) -> Steps[Floats]:
    """A better β, with a gap within `goal` if it can. `part.target` is the b that each point wants."""
    wanted_b, gap = part.target, part.gap(beta, part.target)
    shares = (done / (done + 30) for done in count())
    size = min(float((part.high - part.low).min()), max(float(np.abs(beta).max()), 1 / gram.largest))
    ridge = 3 * float(part.violations(beta, wanted_b).clip(0).mean()) / size
    for _ in range(MAX_MOVES):
        if not gap > goal:
            break
        ridge = max(ridge, 16 * EPSILON * gram.largest)
        try:
            move, steps = _Move(gram, wanted_b, part.low - beta, part.high - beta, ridge), 0
            while steps < MAX_STEPS and not move.improve():
                steps += 1
                yield next(shares)
        except np.linalg.LinAlgError:
            steps = MAX_STEPS
        if steps == MAX_STEPS:
            ridge *= 30
            continue
        beta = np.where(
            move.wish <= move.low, part.low, np.where(move.wish >= move.high, part.high, beta + move.wish)
        )
        wanted_b = ridge * move.wish
        gap = part.gap(beta, wanted_b)
        # The easier a move was, the bolder the next.
        ridge /= (1_000, 50, 10)[steps] if steps < 3 else 5
        yield next(shares)
    return beta


class _Move:
    """Seeks the weights that equal their own `wish`, clipped: wish = (wanted_b − K·weights − b) / ridge."""

    def __init__(self, gram: Gram, wanted_b: Floats, low: Floats, high: Floats, ridge: float) -> None:
        self._gram, self._ridge, self.low, self.high = gram, ridge, low, high
        self._weights, self.wish = np.zeros(len(low)), wanted_b / ridge
        # The points that are free now are a better first guess than those that the new ridge would free.
        if (free := (low < 0) & (high > 0)).any():
            self._weights, fall, _ = self._newton_step(free, self._weights)
            self.wish -= fall

    def improve(self) -> bool:
        """One Newton step. True if the weights are found."""
        weights = self._weights
        if weights.any() and self._agree(weights, self.wish):
            return True
        free = (self.low < self.wish) & (self.wish < self.high)
        free = free if free.any() else self._balance()
        step, fall, b = self._newton_step(free, self._clipped(self.wish))
        is_found = self._agree(weights + step, self.wish - fall)
        length = (
            1.0
            if is_found
            else self._lowest(fall, float(weights @ (fall - b)), float(step @ (fall - b)), 1.0)
        )
        self._weights, self.wish = weights + length * step, self.wish - length * fall
        return is_found

    def _newton_step(self, free: Flags, fixed: Floats) -> tuple[Floats, Floats, float]:
        """The change in the weights, the fall in the wishes, and the part of that which is due to b."""
        gram, ridge, rows = self._gram, self._ridge, np.flatnonzero(free)
        outer, short = np.where(free, 0, fixed - self._weights), self.wish - self._weights
        rise = gram.times(outer)
        inner, b = gram.solve(rows, ridge, ridge * short - rise, -(self._weights + outer).sum())
        fall = (rise + gram.times(inner) + b) / ridge
        # The same but for rounding, which a small ridge would blow up.
        fall[rows] = short[rows] - inner[rows]
        return outer + inner, fall, b / ridge

    def _balance(self) -> Flags:
        """With every point at a bound, b moves until Σ = 0 and a point is about to leave its bound."""
        fall = np.full(len(self.wish), np.sign(self._clipped(self.wish).sum()))
        self.wish = self.wish - fall * self._lowest(fall, 0.0, 0.0, np.inf)
        beyond = self.wish - self._clipped(self.wish)
        nearest = beyond[np.abs(beyond).argmin()]
        self.wish -= nearest
        return np.asarray(beyond == nearest)

    def _lowest(self, fall: Floats, start: float, bend: float, most: float) -> float:
        """How far along a step the objective is lowest. Its slope is linear until a wish meets a bound."""

        def slope(length: float) -> float:
            return start + bend * length - float(fall @ self._clipped(self.wish - length * fall))

        knots = np.concatenate([(self.wish - self.low) / fall, (self.wish - self.high) / fall, [most]])
        ends: list[float] = [0.0, *np.sort(knots[(knots > 0) & (knots <= most) & (knots < np.inf)]).tolist()]
        after = bisect_left(ends, 0.0, key=slope)
        if after in (0, len(ends)):
            return ends[-1] if after else 0.0
        below, above = slope(ends[after - 1]), slope(ends[after])
        return ends[after - 1] + (ends[after] - ends[after - 1]) * below / (below - above)

    def _agree(self, weights: Floats, wish: Floats) -> bool:
        size = np.abs(weights).max()
        return bool(
            max(np.abs(self._clipped(wish) - weights).max(), abs(weights.sum()) / 100) <= 1e-13 * size
        )

    def _clipped(self, wish: Floats) -> Floats:
        return np.minimum(np.maximum(wish, self.low), self.high)
