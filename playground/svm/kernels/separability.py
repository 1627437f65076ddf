"""Whether a kernel has a hard margin, and the proof when it has none."""

import math
from fractions import Fraction

import numpy as np

from playground.arrays import Floats, Ints
from playground.steps import Steps
from playground.svm.kernels.features import FeatureMap
from playground.svm.kernels.interior import split_space
from playground.svm.kernels.limits import Stuck
from playground.svm.kernels.nearest import AT_ORIGIN, nearest_in_hull
from playground.svm.separation import NotSeparable

SOFTEN = "Pass a finite C for a soft margin"
MAYBE_TOUCHING = 1e-7
"""Hulls closer than this may be apart only by rounding, so exact arithmetic is asked first."""


def refuse_shared_point(X: Floats, rows: Ints) -> None:
    """Raise `NotSeparable` if two of these rows, which are distinct labelled points, are in one place."""
    ordered = rows[np.lexsort(X[rows].T)]
    shared = np.flatnonzero((X[ordered[1:]] == X[ordered[:-1]]).all(axis=1))
    if len(shared):
        pair = np.sort(ordered[shared[0] : shared[0] + 2])
        point = X[pair[0]]
        raise NotSeparable(
            pair,
            point,
            f"No boundary separates the classes: rows {pair.tolist()} put the point "
            f"({point[0]:g}, {point[1]:g}) in both. {SOFTEN}.",
        )


def separating_scores(features: FeatureMap, X: Floats, y: Ints, rows: Ints) -> Steps[Floats]:
    """Scores of `rows` under some boundary with every margin 1 or more. Raises `NotSeparable` if none has."""
    signs = y[rows]
    design = np.column_stack([features.balanced(X[rows]), np.ones(len(rows))]) * signs[:, None]
    A = split_space(design)[0] * math.sqrt(len(rows))
    # The origin is in the hull of these rows just when the classes' hulls meet. If not, a plane keeps it out.
    normal, corners = yield from nearest_in_hull(A)
    margins, distance = A @ normal, np.linalg.norm(normal)
    if distance < MAYBE_TOUCHING:
        near = rows[corners]
        meeting = yield from _hulls_meet(features.exact(X[near]), y[near].tolist())
        witness = np.sort(near[meeting])
        if len(witness):
            raise NotSeparable(
                witness,
                np.full(2, np.nan),
                f"No {features.boundary()} separates the classes: rows {witness.tolist()} rule it out. "
                f"{SOFTEN}, or use the RBF kernel.",
            )
    if margins.min() > AT_ORIGIN * distance:
        return np.asarray(signs * margins / margins.min())
    raise Stuck("the classes come too close for floats to tell whether a hard margin exists")


def _hulls_meet(features: list[list[Fraction]], y: list[int]) -> Steps[list[int]]:
    """The points with λ > 0 in an exact solution of Σλyφ = 0, Σλy = 0, λ ≥ 0. Empty if none is found."""
    equations = []
    for values in [*zip(*features, strict=True), [Fraction(1)] * len(y)]:
        unit = math.lcm(*(value.denominator for value in values))
        equations.append([int(value * unit) * label for value, label in zip(values, y, strict=True)])

    # Bareiss elimination keeps to integers. It ends at the first point that depends on those before it.
    last_pivot = 1
    for k in range(len(y)):
        usable = next((i for i in range(k, len(equations)) if equations[i][k]), None)
        if usable is None:
            weights = [0] * k + [last_pivot]
            for i in reversed(range(k)):
                weights[i] = (
                    -sum(equations[i][j] * weights[j] for j in range(i + 1, k + 1)) // equations[i][i]
                )
            one_sign = all(weight * last_pivot >= 0 for weight in weights)
            return [i for i, weight in enumerate(weights) if weight and one_sign]
        equations[k], equations[usable] = equations[usable], equations[k]
        top = equations[k]
        for row in equations[k + 1 :]:
            yield k / len(y)
            row[k:] = [(a * top[k] - b * row[k]) // last_pivot for a, b in zip(row[k:], top[k:], strict=True)]
        last_pivot = top[k]
    return []
