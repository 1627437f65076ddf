"""Wolfe's method for the point of a convex hull that is nearest the origin."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.steps import Steps
from playground.svm.kernels.triangular import solve_upper

AT_ORIGIN = 1e-12
CLOSE_ENOUGH = 0.99
"""The search ends once every row lies at least this share of the way out along the point."""


def nearest_in_hull(A: Floats) -> Steps[tuple[Floats, Ints]]:
    """That point for the rows of A, and the few rows that it is a mixture of, heaviest first."""
    rows, weights, point = np.array([0]), np.ones(1), A[0]
    seen = set()
    # Only rounding can bring a set of rows back.
    while (name := frozenset(rows.tolist())) not in seen and np.linalg.norm(point) > AT_ORIGIN:
        yield 0
        seen.add(name)
        heights = A @ point
        lowest = int(heights.argmin())
        if heights[lowest] >= CLOSE_ENOUGH * (point @ point) or lowest in name:
            break
        rows, weights = np.append(rows, lowest), np.append(weights, 0.0)
        point, wanted = _nearest_in_flat(A[rows])
        while (wanted < 0).any():
            # Walk towards the flat's nearest point as far as the hull reaches, and drop the row left behind.
            reach = np.where(wanted < 0, weights / (weights - wanted), np.inf)
            kept = np.arange(len(rows)) != reach.argmin()
            rows, weights = rows[kept], (weights + reach.min() * (wanted - weights))[kept].clip(0)
            point, wanted = _nearest_in_flat(A[rows])
        weights = wanted
    return point, rows[np.argsort(-weights)]


def _nearest_in_flat(corners: Floats) -> tuple[Floats, Floats]:
    """The nearest point of the flat through these corners, and its weights, which add up to 1."""
    Q, R = np.linalg.qr((corners[1:] - corners[0]).T)
    along = corners[0] @ Q
    point, shares = corners[0] - Q @ along, solve_upper(R, -along)
    # A second projection keeps the direction true when the point is tiny.
    return point - Q @ (point @ Q), np.append(1 - shares.sum(), shares)
