"""Marks on the points that hold a fit in place, or that it leaves outside."""

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.figures.builder import sample_rows
from playground.figures.plane import Plane

MAX_RINGS = 80


def draw_support(plane: Plane, alpha: Floats, on_margin: Flags, at_bound: Flags | None = None) -> None:
    X, y = plane.scene.points.X, plane.scene.points.y
    support = np.flatnonzero(alpha)
    # Those on the margin hold the street in place, so they are the last to go.
    holding = sample_rows(support[on_margin[support]], MAX_RINGS)
    rows = np.union1d(
        holding,
        sample_rows(support[~on_margin[support]], MAX_RINGS // 2 if len(support) > MAX_RINGS else MAX_RINGS),
    )
    if len(rows) < len(support):
        plane.left_out.append(f"rings on {len(rows)} of {len(support):,} support vectors")
    sizes = plane.point_sizes(rows)
    if "alpha" in plane.scene.show and len(rows):
        sizes *= 1 + 1.3 * np.sqrt(alpha[rows] / alpha.max())
        for label in (1, -1):
            plane.dots("α", X[rows[y[rows] == label]], label, sizes[y[rows] == label])
        for row, size in zip(rows, sizes, strict=True):
            plane.room.take_spot(X[row], size * 0.6)
    capped = np.zeros(len(rows), dtype=bool) if at_bound is None else at_bound[rows]
    plane.outlines("support vector", X[rows[~capped]], "ink", sizes[~capped] * 1.3 + 6)
    if at_bound is not None:
        plane.outlines("at the bound", X[rows[capped]], "slack", sizes[capped] * 1.3 + 6)


def draw_outside(plane: Plane, rows: Ints) -> None:
    shown = sample_rows(rows, MAX_RINGS)
    if len(shown) < len(rows):
        plane.left_out.append(f"{len(shown)} of {len(rows):,} marks on points outside")
    plane.outlines("outside", plane.scene.points.X[shown], "slack", plane.point_size * 1.6 + 8, "triangle-up")
