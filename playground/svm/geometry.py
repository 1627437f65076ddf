"""Convex polygons in the plane, for drawing. A polygon is its corners in counter-clockwise order."""

import numpy as np

from playground.arrays import Floats


def convex_hull(X: Floats) -> Floats:
    """Quickhull. One or two corners where the points coincide or are collinear."""
    if len(X) == 0:
        return X
    left, right = X[X[:, 0] == X[:, 0].min()], X[X[:, 0] == X[:, 0].max()]
    first, last = left[left[:, 1].argmin()], right[right[:, 1].argmax()]
    if (first == last).all():
        return X[:1]
    corners = []
    edges = [(last, first, X), (first, last, X)]
    while edges:
        start, end, candidates = edges.pop()
        outward = -_left_of(start, end, candidates)
        # Points that stick out by no more than rounding are no corners.
        outside = outward > 1e-12 * np.abs(end - start).prod()
        if outside.any():
            corner, beyond = candidates[outward.argmax()], candidates[outside]
            edges += [(corner, end, beyond), (start, corner, beyond)]
        else:
            corners.append(start)
    return np.array(corners)


def clip(polygon: Floats, height: Floats) -> Floats:
    """The part of a polygon where a linear function, given by its height at each corner, is at least zero."""
    corners = []
    levels = height.tolist()
    for here, level in enumerate(levels):
        after = (here + 1) % len(levels)
        if level >= 0:
            corners.append(polygon[here])
        if level > 0 > levels[after] or level < 0 < levels[after]:
            corners.append(
                polygon[here] + (polygon[after] - polygon[here]) * (level / (level - levels[after]))
            )
    return np.array(corners).reshape(-1, 2)


def overlap(first: Floats, second: Floats) -> Floats:
    """What two convex polygons share. Empty unless one of them has an area."""
    shared, cutter = sorted((first, second), key=len)
    if len(cutter) < 3:
        return np.empty((0, 2))
    for start, end in zip(cutter, np.roll(cutter, -1, axis=0), strict=True):
        shared = clip(shared, _left_of(start, end, shared))
    return shared


def _left_of(start: Floats, end: Floats, X: Floats) -> Floats:
    along, offset = end - start, X - start
    return np.asarray(along[0] * offset[:, 1] - along[1] * offset[:, 0])
