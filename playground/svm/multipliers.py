"""The multipliers α of an optimum. Where several α are optimal, the most even one."""

from bisect import bisect_left
from fractions import Fraction
from operator import mul

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.svm.cuts import Optimum
from playground.svm.exact import ROUNDING, ExactPoints, distinct
from playground.svm.hinge import Violators

NEGLIGIBLE = 1e-12
MAX_STEPS = 60


def from_cuts(best: Optimum, exact_C: Fraction, n: int) -> Floats:
    """α for each unit of weight. Each cut hands its share of the price to the points that it counts."""
    sources = [
        cut.source if isinstance(cut.source, Violators) else Violators(cut.source) for cut in best.cuts
    ]
    membership = np.zeros(n, dtype=np.uint8)
    for bit, source in enumerate(sources):
        if len(source.rows):
            membership[np.asarray(source.rows)] |= 1 << bit
    whole = sum(best.shares) * exact_C.denominator
    values = np.zeros(8)
    for member in np.flatnonzero(np.bincount(membership)).tolist():
        shares = (share for bit, share in enumerate(best.shares) if member >> bit & 1)
        values[member] = sum(shares) * exact_C.numerator / whole
    alpha = values[membership]
    for row in {source.pivot for source in sources if source.pivot is not None}:
        parts = (one.share if one.pivot == row else bool(one.rows[row]) for one in sources)
        alpha[row] = sum(map(mul, best.shares, parts)) * exact_C / sum(best.shares)
    return alpha


def even_out(alpha: Floats, points: ExactPoints, on_margin: Flags, C: float | None) -> Floats:
    """The α of least norm with the same Σαyx and Σαy. It is unique, so row order cannot matter.

    It is for each unit of weight, so that a weight of 3 gets what three copies would.
    """
    rows = np.flatnonzero(on_margin & (points.weights.floats > 0) if points.weights else on_margin)
    if len(rows) < 2 or not alpha[rows].any():
        return alpha
    first, position = distinct(points.X[rows], points.y[rows])
    weights = (
        points.weights.floats[rows] / points.weights.floats[rows].max()
        if points.weights
        else np.ones(len(rows))
    )
    copies = np.bincount(position, weights).astype(np.float64)
    shared = np.bincount(position, alpha[rows] * weights) / copies
    if len(first) > 2:
        size = shared.max()
        ceiling = np.inf if C is None else C / size
        shared = size * _least_norm(shared / size, copies, _equations(points, rows[first]), ceiling)
    if C is not None:
        shared[shared >= C * (1 - 4e-16 * len(rows))] = C
    even = alpha.copy()
    even[rows] = shared[position]
    return even


def _equations(points: ExactPoints, rows: Ints) -> Floats:
    """An orthonormal basis of the independent conditions among Σαyx and Σαy, one column each."""
    offsets = points.offsets(rows)
    spread = np.abs(offsets).max(axis=0)
    spread[spread == 0] = np.inf
    conditions = np.column_stack([offsets / spread, np.ones(len(rows))]) * points.y[rows, None]
    basis, strength, _ = np.linalg.svd(conditions, full_matrices=False)
    # Points that are collinear but for the rounding of their coordinates give no extra condition.
    blur = ROUNDING * (np.abs(points.X[rows]).max(axis=0) / points.scale / spread).max(initial=1)
    return np.asarray(basis[:, strength > min(4 * np.sqrt(len(rows)) * blur, 1e-6)])


def _least_norm(start: Floats, copies: Floats, Z: Floats, ceiling: float) -> Floats:
    """The answer has the form clip(Zθ). Newton's method with an exact line search finds θ."""
    if Z.shape[0] == Z.shape[1]:
        return start
    weighted = Z.T * copies
    target = weighted @ start
    tolerance = 1e-13 * float((np.abs(weighted) @ start).max())
    level = Z @ np.linalg.solve(weighted @ Z, target)
    for _ in range(MAX_STEPS):
        alpha = np.clip(level, 0, ceiling)
        residual = target - weighted @ alpha
        if np.abs(residual).max() <= tolerance:
            return np.where(alpha < NEGLIGIBLE, 0, np.where(alpha > ceiling - NEGLIGIBLE, ceiling, alpha))
        free = (level >= 0) & (level <= ceiling)
        step = _newton_step((weighted * free) @ Z, residual, tolerance)
        direction = Z @ step
        direction[np.abs(direction) < NEGLIGIBLE * np.abs(direction).max()] = 0
        level = level + direction * _step_length(level, direction, copies, ceiling, residual @ step)
    # The exact multipliers are optimal too, only less even.
    return start


def _newton_step(curvature: Floats, residual: Floats, tolerance: float) -> Floats:
    """Where the free points cannot remove the residual, follow the flat directions to free others."""
    strength, axes = np.linalg.eigh(curvature)
    parts, flat = residual @ axes, strength < 1e-13
    if np.abs(parts[flat]).max(initial=0) > tolerance / 4:
        return np.asarray(axes[:, flat] @ parts[flat] / np.abs(parts[flat]).max())
    return np.asarray(axes[:, ~flat] @ (parts[~flat] / strength[~flat]))


def _step_length(level: Floats, direction: Floats, copies: Floats, ceiling: float, slope: float) -> float:
    """Where the slope along the direction reaches zero. It falls while a point is between its bounds."""
    moving = direction != 0
    level, direction, bend = level[moving], direction[moving], (copies * direction**2)[moving]
    at_floor, at_ceiling = -level / direction, (ceiling - level) / direction
    enter, leave = np.minimum(at_floor, at_ceiling).clip(0), np.maximum(at_floor, at_ceiling).clip(0)
    knots = np.unique(np.r_[0, enter, leave[np.isfinite(leave)]])
    knots = np.r_[knots, 2 * knots[-1] + 2]

    def spent(length: float) -> float:
        return float(bend @ (np.clip(length, enter, leave) - enter))

    # Rounding can leave the slope a hair above zero for good; stop where it stops falling.
    wanted = min(slope * (1 - 1e-15), spent(knots[-1]))
    after = max(bisect_left(range(len(knots)), wanted, key=lambda place: spent(knots[place])), 1)
    ends = knots[after - 1 : after + 1]
    return float(np.interp(wanted, [spent(end) for end in ends], ends))
