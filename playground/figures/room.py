"""Which parts of the canvas are still free, so that no label covers a point or another label."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.figures.theme import RenderOptions
from playground.scene.view import View

CELL = 3
ALONG_A_STROKE = np.linspace(0, 1, 30)[:, None, None]
NARROW = set(" (),.fil|/‖′")
# Eighths of a turn away from the side that a label wants, in the order that they are tried.
ANY_SIDE, EITHER_SIDE, THAT_SIDE = (0, 1, -1, 4, 3, -3, 2, -2), (0, 4), (0,)


class Label(NamedTuple):
    text: str
    shade: str
    anchors: ArrayLike
    """The places that it may stand beside, the best first."""
    side: Floats
    """A direction in the plane."""
    gap: float = 6
    turns: tuple[int, ...] = ANY_SIDE
    rank: int = 0
    """Lower ranks choose first."""


class Room:
    """Two coarse grids, of the points' centres and of all else. Pixels count from the bottom left.

    It is asked a hundred times a frame about single boxes, for which plain floats are quicker than arrays.
    """

    def __init__(self, window: View, options: RenderOptions, X: Floats, radius: float) -> None:
        """`radius` is how far a point's marks reach, in pixels."""
        self.size, self.radius, self._scale = (options.width, options.height), radius, options.size
        self.corner, self.pixel = window.corners[0], np.ptp(window.corners, axis=0) / self.size
        self._points, self._marks = np.zeros((2, *(int(side / CELL) + 2 for side in self.size)), dtype=bool)
        self._points[self._cells(self.to_pixels(X))] = True

    def to_pixels(self, X: ArrayLike) -> Floats:
        return np.asarray((np.reshape(X, (-1, 2)) - self.corner) / self.pixel)

    def is_clear(self, start: Floats, end: Floats) -> bool:
        """Whether this stroke in the plane is in view, and touches nothing."""
        (x, y), (to_x, to_y) = self.to_pixels([start, end]).tolist()
        steps = int(min(math.hypot(to_x - x, to_y - y) / self.radius, 100)) + 1
        shares = (1, *(step / steps for step in range(steps)))
        return all(self._is_free(x + (to_x - x) * share, y + (to_y - y) * share, 4, 4) for share in shares)

    def has_points(self, x: float, y: float, half_width: float, half_height: float) -> bool:
        box = _box(x, y, half_width + self.radius, half_height + self.radius)
        return bool(np.count_nonzero(self._points[box]))

    def take_strokes(self, starts: Floats, ends: Floats) -> None:
        self._marks[self._cells(self.to_pixels(starts + (ends - starts) * ALONG_A_STROKE))] = True

    def take_spot(self, at: ArrayLike, radius: float) -> None:
        x, y = self.to_pixels(at)[0].clip(-1e6, 1e6).tolist()
        self.take_box(x, y, radius * self._scale, radius * self._scale)

    def take_box(self, x: float, y: float, half_width: float, half_height: float) -> None:
        self._marks[_box(x, y, half_width, half_height)] = True

    def place(self, label: Label, font_size: float) -> Floats | None:
        """The middle of the label, in the plane. None if there is no room for it."""
        half = font_size * sum(0.16 if letter in NARROW else 0.3 for letter in label.text), font_size * 0.55
        across, up = (label.side / self.pixel).tolist()
        angles = [math.atan2(up, across) + turn * math.pi / 4 for turn in label.turns]
        gaps = [(label.gap + more) * self._scale for more in ((0, 9) if label.turns == ANY_SIDE else (0,))]
        for x, y in self.to_pixels(label.anchors).tolist():
            for gap, angle in product(gaps, angles):
                at = x + _offset(math.cos(angle), gap, half[0]), y + _offset(math.sin(angle), gap, half[1])
                if self._is_free(*at, *half):
                    self.take_box(*at, *half)
                    return np.asarray(self.corner + at * self.pixel)
        return None

    def _is_free(self, x: float, y: float, half_width: float, half_height: float) -> bool:
        return (
            half_width <= x <= self.size[0] - half_width
            and half_height <= y <= self.size[1] - half_height
            and not self.has_points(x, y, half_width, half_height)
            and not np.count_nonzero(self._marks[_box(x, y, half_width, half_height)])
        )

    def _cells(self, pixels: Floats) -> tuple[ArrayLike, ...]:
        x, y = pixels.T
        inside = (x >= 0) & (x <= self.size[0]) & (y >= 0) & (y <= self.size[1])
        return tuple((part[inside] * (1 / CELL)).astype(np.intp) for part in (x, y))


def _offset(direction: float, gap: float, half: float) -> float:
    """Along one axis, so that the box's nearest corner or edge is `gap` from its anchor."""
    return direction * gap + (1 if direction > 0.5 else -1 if direction < -0.5 else 2 * direction) * half


def _box(x: float, y: float, half_width: float, half_height: float) -> tuple[slice, slice]:
    left, right = int((x - half_width) / CELL), int((x + half_width) / CELL) + 1
    bottom, top = int((y - half_height) / CELL), int((y + half_height) / CELL) + 1
    return slice(left * (left > 0), right * (right > 0)), slice(bottom * (bottom > 0), top * (top > 0))
