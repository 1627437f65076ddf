"""Sequential minimal optimisation (Platt, 1998).

Maximise the dual, Σα − ½ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ, subject to 0 ≤ α ≤ C and Σαy = 0. One α cannot change alone without
breaking the sum, but two can. Along their line the dual is a parabola, whose top has a formula.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.training.step import Examples, Step

Kernel = Callable[[Floats, Floats], Floats]
TOLERANCE = 1e-9
FLAT = 1e-12
"""Times the largest K(x, x), it stands in for a curvature of 0. The step then runs to its segment's end."""


class Update(NamedTuple):
    i: int
    j: int
    before: tuple[float, float]
    after: tuple[float, float]
    errors: tuple[float, float]
    """E = f(x) − y, of i and of j."""
    eta: float
    unclipped: float
    """Where αⱼ would go without the box, which holds it from `low` to `high`."""
    low: float
    high: float


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SmoStep(Step):
    alpha: Floats
    dual_objective: float
    update: Update | None = None


def smo(
    data: Examples, kernel: Kernel | None, alpha: Floats, pair: tuple[int, int] | None = None
) -> Iterator[SmoStep]:
    """From an α that keeps the constraints. No `kernel` is the dot product. `pair` goes first."""
    data = data if kernel else data.centred()
    X, y, C = data.X, data.y, ceilings(data)
    K = kernel or (lambda first, second: first @ second.T)
    diagonal = np.concatenate([K(part, part).diagonal() for part in np.array_split(X, len(X) // 50 + 1)])
    flat = FLAT * (float(diagonal.max()) or 1)
    heights, update = heights_of(data, kernel, alpha), None  # the scores, less b
    for iteration in count():
        step = state(data, kernel, alpha, heights, iteration, update)
        yield step
        E = heights + _best_b(data, alpha, heights) - y
        may_rise, may_fall = np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)
        if pair and not iteration:
            i, j = pair
        else:
            # i's score is the furthest short of its label. j is the partner with which the dual gains most.
            i = int(np.where(may_rise, E, np.inf).argmin())
            lead = np.where(may_fall, E - E[i], 0).clip(0)
            if lead.max() <= TOLERANCE:
                return
            curvature = np.maximum(diagonal[i] + diagonal - 2 * K(X, X[[i]])[:, 0], flat)
            j = int((lead**2 / curvature).argmax())
        columns = K(X, X[[i, j]])
        update = _step(i, j, alpha, y, C, E, columns[i, 0] + columns[j, 1] - 2 * columns[i, 1], flat)
        alpha = alpha.copy()
        alpha[[i, j]] = update.after
        heights = heights + columns @ (np.subtract(update.after, update.before) * y[[i, j]])


def _step(i: int, j: int, alpha: Floats, y: Ints, C: Floats, E: Floats, eta: float, flat: float) -> Update:
    old_i, old_j, same = alpha[i], alpha[j], y[i] * y[j]
    # αᵢ + same·αⱼ must not change. These are the αⱼ at which αᵢ is 0 and C.
    at_zero, at_C = old_j + same * old_i, old_j + same * (old_i - C[i])
    low, high = max(0, min(at_zero, at_C)), min(C[j], max(at_zero, at_C))
    unclipped = old_j + y[j] * (E[i] - E[j]) / max(eta, flat)
    new_j = min(max(unclipped, low), high)
    new_i = 0 if new_j == at_zero else C[i] if new_j == at_C else old_i + same * (old_j - new_j)
    after = float(min(max(new_i, 0), C[i])), float(new_j)
    return Update(i, j, (old_i, old_j), after, (E[i], E[j]), eta * (eta > flat), unclipped, low, high)


def ceilings(data: Examples) -> Floats:
    """C times each point's weight."""
    return data.C * data.weights if data.C else np.where(data.weights > 0, np.inf, 0)


def heights_of(data: Examples, kernel: Kernel | None, alpha: Floats) -> Floats:
    used = np.flatnonzero(alpha)
    pulls, vectors = (alpha * data.y)[used], data.X[used]
    return kernel(data.X, vectors) @ pulls if kernel else data.X @ (pulls @ vectors)


def state(
    data: Examples,
    kernel: Kernel | None,
    alpha: Floats,
    heights: Floats,
    iteration: int = 0,
    update: Update | None = None,
) -> SmoStep:
    """What any α comes to, whether or not it keeps the constraints."""
    y, b = data.y, _best_b(data, alpha, heights)
    w = None if kernel else (alpha * y) @ data.X
    squared_norm = max(float((alpha * y) @ heights), 0.0)
    return SmoStep(
        iteration=iteration,
        w=w,
        b=b if w is None else b - float(w @ data.origin),
        objective=data.objective(squared_norm, y * (heights + b)),
        alpha=alpha,
        dual_objective=float(alpha.sum()) - squared_norm / 2,
        update=update,
    )


def _best_b(data: Examples, alpha: Floats, heights: Floats) -> float:
    C, wanted = ceilings(data), data.y - heights
    if (free := (alpha > 0) & (alpha < C)).any():
        return float(wanted[free].mean())  # each of these belongs on the edge of the street
    is_floor = (data.y > 0) == (alpha <= 0)
    ends = wanted[is_floor & (C > 0)].max(initial=-np.inf), wanted[~is_floor & (C > 0)].min(initial=np.inf)
    finite = [float(end) for end in ends if np.isfinite(end)]
    return sum(finite) / (len(finite) or 1)


def imbalance(data: Examples, alpha: Floats) -> float:
    """Σαy, without the dust that adding floats leaves."""
    total = float(alpha @ data.y)
    return total if abs(total) > TOLERANCE * np.abs(alpha).sum() else 0.0


def keeps_constraints(data: Examples, alpha: Floats) -> bool:
    is_boxed = (alpha >= 0).all() and (alpha <= ceilings(data)).all()
    return bool(is_boxed and not imbalance(data, alpha))
