"""Marks on the points that hold a fit in place, or that it leaves outside."""

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.figures.builder import FigureBuilder, sample_rows
from playground.scene.scene import Scene

MAX_RINGS = 80


def point_size(scene: Scene) -> float:
    n = len(scene.points)
    return 14 if n <= 50 else 11 if n <= 150 else 8 if n <= 1_000 else 5 if n <= 20_000 else 2.5


def draw_support(
    builder: FigureBuilder, scene: Scene, alpha: Floats, on_margin: Flags, at_bound: Flags | None = None
) -> None:
    X, y = scene.points.X, scene.points.y
    support = np.flatnonzero(alpha)
    # Those on the margin hold the street in place, so they are the last to go.
    holding = sample_rows(support[on_margin[support]], MAX_RINGS)
    rows = np.union1d(
        holding,
        sample_rows(support[~on_margin[support]], MAX_RINGS // 2 if len(support) > MAX_RINGS else MAX_RINGS),
    )
    if len(rows) < len(support):
        builder.notes.append(f"rings on {len(rows)} of {len(support):,} support vectors")
    sizes = np.full(len(rows), float(point_size(scene)))
    if "alpha" in scene.show and len(rows):
        sizes *= 1 + 1.3 * np.sqrt(alpha[rows] / alpha.max())
        for label in (1, -1):
            builder.dots("α", X[rows[y[rows] == label]], label, sizes[y[rows] == label])
    boxed = np.zeros(len(rows), dtype=bool) if at_bound is None else at_bound[rows]
    builder.outlines("support vector", X[rows[~boxed]], "ink", sizes[~boxed] * 1.3 + 6, showlegend=True)
    if at_bound is not None:
        builder.outlines(
            "at the bound, α = C", X[rows[boxed]], "slack", sizes[boxed] * 1.3 + 3, "square", showlegend=True
        )


def draw_outside(builder: FigureBuilder, scene: Scene, rows: Ints) -> None:
    shown = sample_rows(rows, MAX_RINGS)
    if len(shown) < len(rows):
        builder.notes.append(f"{len(shown)} of {len(rows):,} marks on points outside")
    size = point_size(scene) + 9
    builder.outlines("outside", scene.points.X[shown], "slack", size, "square", showlegend=True)
