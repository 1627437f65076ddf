"""Marks for a score that is known only point by point: shading and contours."""

from collections.abc import Callable

import numpy as np
from contourpy import LineType, contour_generator

from playground.arrays import Floats
from playground.figures.plane import Plane
from playground.figures.theme import colour

# Grid nodes times support vectors that one picture may cost.
BUDGET_MOVING, BUDGET_AT_REST = 400_000, 12_000_000
NODES_MOVING, NODES_AT_REST = 1_600, 16_000


class Field:
    """A score function sampled on a grid over the window."""

    def __init__(self, plane: Plane, score: Callable[[Floats], Floats], terms: int) -> None:
        budget, most = (
            (BUDGET_MOVING, NODES_MOVING) if plane.options.moving else (BUDGET_AT_REST, NODES_AT_REST)
        )
        nodes = min(most, max(budget // max(terms, 1), 600))
        wide = plane.window.grown(1.08)
        self.plane = plane
        self.x = np.linspace(wide.left, wide.right, round((nodes * plane.options.shape) ** 0.5))
        self.y = np.linspace(wide.bottom, wide.top, round((nodes / plane.options.shape) ** 0.5))
        self.z = score(np.stack(np.meshgrid(self.x, self.y), axis=-1).reshape(-1, 2)).reshape(len(self.y), -1)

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
        generator = contour_generator(self.x, self.y, self.z, line_type=LineType.ChunkCombinedNan)
        curves = generator.lines(level)[0][0]
        return np.empty((0, 2)) if curves is None else np.asarray(curves, dtype=np.float64)

    def _paint(self, z: Floats, low: float, stops: list[tuple[float, str]]) -> None:
        step = 2 if self.z.size > NODES_MOVING * 2 else 1
        self.plane.traces.append(
            {
                "type": "heatmap",
                "name": "score",
                "x": self.x[::step],
                "y": self.y[::step],
                "z": z[::step, ::step],
                "zmin": low,
                "zmax": 1,
                "zsmooth": "fast",
                "colorscale": [[at, colour(shade)] for at, shade in stops],
                "showscale": False,
            }
        )
