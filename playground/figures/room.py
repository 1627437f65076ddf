"""Which parts of the canvas are still free, so that no label covers a point or another label."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.figures.theme import RenderOptions
from playground.scene.view import View

CELL = 3
NARROW = set(" (),.fil|/‖′")
# Eighths of a turn away from the side that a label wants, in the order that they are tried.
ANY_SIDE, EITHER_SIDE, THAT_SIDE = (0, 1, -1, 4, 3, -3, 2, -2), (0, 4), (0,)


class Label(NamedTuple):
    text: str
    shade: str
    anchors: ArrayLike
    """The places that it may stand beside, the best first."""
    side: ArrayLike = (1, 1)
    """A direction in the plane."""
    gap: float = 6
    turns: tuple[int, ...] = ANY_SIDE
    rank: int = 0
    """Lower ranks choose first."""


class Room:
    """Two coarse grids, of the points' centres and of all else. Pixels count from the bottom left."""

    def __init__(self, window: View, options: RenderOptions, X: Floats, radius: float) -> None:
        """`radius` is how far a point's marks reach, in pixels."""
        self.size, self.radius, self._scale = np.array([options.width, options.height]), radius, options.size
        self.corner, self.pixel = window.corners[0], np.ptp(window.corners, axis=0) / self.size
        self._points, self._marks = np.zeros((2, *(self.size // CELL + 1).astype(int)), dtype=np.bool_)
        self._points[self._cells(self.to_pixels(X))] = True

    def to_pixels(self, X: ArrayLike) -> Floats:
        return np.asarray((np.reshape(X, (-1, 2)) - self.corner) / self.pixel)

    def is_clear(self, start: Floats, end: Floats) -> bool:
        """Whether this stroke in the plane is in view, and touches nothing."""
        ends = self.to_pixels([start, end])
        steps = int(min(np.hypot(*(ends[1] - ends[0])) / self.radius, 100)) + 2
        return all(self._is_free(x, y, 4, 4) for x, y in np.linspace(ends[0], ends[1], steps).tolist())

    def has_points(self, x: float, y: float, half_width: float, half_height: float) -> bool:
        return bool(
            self._points[_span(x, half_width + self.radius), _span(y, half_height + self.radius)].any()
        )

    def take_strokes(self, starts: Floats, ends: Floats) -> None:
        self._marks[self._cells(self.to_pixels(np.linspace(starts, ends, 30)))] = True

    def take_spot(self, at: ArrayLike, radius: float) -> None:
        x, y = self.to_pixels(at)[0].clip(-1e6, 1e6).tolist()
        self.take_box(x, y, radius * self._scale, radius * self._scale)

    def take_box(self, x: float, y: float, half_width: float, half_height: float) -> None:
        self._marks[_span(x, half_width), _span(y, half_height)] = True

    def place(self, label: Label, font_size: float) -> Floats | None:
        """The middle of the label, in the plane. None if there is no room for it."""
        half = font_size * sum(0.16 if letter in NARROW else 0.3 for letter in label.text), font_size * 0.55
        across, up = np.asarray(label.side) / self.pixel
        angles = np.arctan2(up, across) + np.array(label.turns) * np.pi / 4
        sides = np.column_stack([np.cos(angles), np.sin(angles)])
        # The box's nearest corner or edge is `gap` from the anchor.
        steps = [sides * (label.gap + more) * self._scale + (2 * sides).clip(-1, 1) * half for more in (0, 9)]
        for anchor in self.to_pixels(label.anchors):
            for x, y in (anchor + np.vstack(steps[: 1 + (label.turns == ANY_SIDE)])).tolist():
                if self._is_free(x, y, *half):
                    self.take_box(x, y, *half)
                    return np.asarray(self.corner + (x, y) * self.pixel)
        return None

    def _is_free(self, x: float, y: float, half_width: float, half_height: float) -> bool:
        return bool(
            half_width <= x <= self.size[0] - half_width
            and half_height <= y <= self.size[1] - half_height
            and not self.has_points(x, y, half_width, half_height)
            and not self._marks[_span(x, half_width), _span(y, half_height)].any()
        )

    def _cells(self, pixels: Floats) -> tuple[ArrayLike, ...]:
        x, y = pixels.T
        inside = (x >= 0) & (x <= self.size[0]) & (y >= 0) & (y <= self.size[1])
        return tuple((part[inside] * (1 / CELL)).astype(np.intp) for part in (x, y))


def _span(middle: float, half: float) -> slice:
    return slice(max(int((middle - half) / CELL), 0), max(int((middle + half) / CELL) + 1, 0))
