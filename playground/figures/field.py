"""Marks for a score that is known only point by point: shading and contours."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from contourpy import ContourGenerator, LineType, contour_generator

from playground.arrays import Floats
from playground.figures.plane import Plane
from playground.figures.theme import colour

FINE, MANY_CURVES, COARSE = 16_000, 3_600, 1_200
"""How many nodes a grid has. The coarse one is for a plane."""
MAX_NODES_SHADED = 4_200
SHADES = 127


class Field:
    """A score sampled on a grid over the window."""

    def __init__(self, plane: Plane, on_grid: Callable[[Floats, Floats], Floats], nodes: int = FINE) -> None:
        wide = plane.window.grown(1.08)
        self.plane = plane
        self.x = np.linspace(wide.left, wide.right, round((nodes * plane.options.shape) ** 0.5))
        self.y = np.linspace(wide.bottom, wide.top, round((nodes / plane.options.shape) ** 0.5))
        self.z = on_grid(self.x, self.y)

    def shade(self) -> None:
        """Blue for high scores and orange for low ones, at full strength from ±2 on."""
        self._paint(
            self.z.clip(-2, 2) / 2,
            -1,
            [(0, "minus-tint"), (0.5, "minus-clear"), (0.5, "plus-clear"), (1, "plus-tint")],
        )

    def fill_above_zero(self) -> None:
        self._paint(
            self.z.clip(0) / max(self.z.max(), 1e-12),
            0,
            [(0, "street-clear"), (0.1, "street-wash"), (1, "street-tint")],
        )

    def contour(self, level: float) -> Floats:
        """The curves where the score equals the level, with NaN between them."""
        curves = self._tracer.lines(level)[0][0]
        return np.empty((0, 2)) if curves is None else np.asarray(curves, dtype=np.float64)

    @cached_property
    def _tracer(self) -> ContourGenerator:
        return contour_generator(self.x, self.y, self.z, line_type=LineType.ChunkCombinedNan)

    def _paint(self, z: Floats, low: float, stops: list[tuple[float, str]]) -> None:
        step = 2 if self.z.size > MAX_NODES_SHADED else 1
        self.plane.traces.append(
            {
                "type": "heatmap",
                "name": "score",
                "x": self.x[::step],
                "y": self.y[::step],
                "z": np.nan_to_num(z[::step, ::step] * SHADES).round().astype(np.int8),
                "zmin": low * SHADES,
                "zmax": SHADES,
                "zsmooth": "fast",
                "colorscale": [[at, colour(shade)] for at, shade in stops],
                "showscale": False,
            }
        )
