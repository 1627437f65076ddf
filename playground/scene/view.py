"""Which part of the plane is on screen."""

import math
from typing import NamedTuple

import numpy as np

from playground.arrays import Flags, Floats
from playground.scene.values import LARGEST, Kind, SceneError, read_number_list, write_numbers
from playground.svm.line import Pair

# Ranges further apart than this would flatten the points into a strip, so the axes are stretched.
MAX_ASPECT = 8


class View(NamedTuple):
    """At least this rectangle shows. The screen adds to it on two sides to keep `stretch`."""

    left: float = -5.0
    right: float = 5.0
    bottom: float = -5.0
    top: float = 5.0
    stretch: float = 1.0
    """How many vertical units are as long on screen as one horizontal unit."""

    @property
    def centre(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def reach(self) -> Floats:
        """The sides of the largest square on screen that fits inside."""
        side = min(self.right - self.left, (self.top - self.bottom) / self.stretch)
        return np.array([side, side * self.stretch])

    @property
    def corners(self) -> Floats:
        left, right, bottom, top, _ = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    @property
    def snap_places(self) -> list[int]:
        """Snapping rounds each coordinate to this many decimals: 20 to 200 steps across the view."""
        return [-math.floor(math.log10(side / 20)) for side in self.reach]

    def contains(self, X: Floats) -> Flags:
        return np.asarray((((self.left, self.bottom) <= X) & ((self.right, self.top) >= X)).all(axis=-1))

    def snapped(self, point: Floats) -> Pair:
        first, second = self.snap_places
        return round(float(point[0]), first) + 0.0, round(float(point[1]), second) + 0.0

    def filling(self, shape: float) -> "View":
        """What shows on a plot `shape` times as wide as it is high."""
        width = max(self.right - self.left, (self.top - self.bottom) / self.stretch * shape)
        return self._around(width, width / shape * self.stretch)

    def grown(self, factor: float) -> "View":
        return self._around((self.right - self.left) * factor, (self.top - self.bottom) * factor)

    def _around(self, width: float, height: float) -> "View":
        x, y = self.centre.tolist()
        return View(x - width / 2, x + width / 2, y - height / 2, y + height / 2, self.stretch)


def view_of(X: Floats, scale: Pair | None) -> View:
    """A view with round edges around the points. With a `scale`, one standard deviation is one length."""
    if len(X) == 0:
        return View()
    low, high = X.min(axis=0), X.max(axis=0)
    spans = np.where(high > low, high - low, (high - low).max() or 4)
    spans = np.maximum(spans, np.maximum(np.abs(low) * 1e-9, 1e3 / LARGEST))
    lopsided = float(spans[1] / spans[0])
    if scale is not None and (high > low).all():
        stretch = scale[1] / scale[0]
    else:
        stretch = 1 if 1 / MAX_ASPECT <= lopsided <= MAX_ASPECT else lopsided
    margin = 0.22 if len(X) < 30 else 0.08
    edges = [
        min(
            max(round(middle + side * span * (0.5 + margin), 2 - math.floor(math.log10(span))), -LARGEST),
            LARGEST,
        )
        for middle, span in zip(((low + high) / 2).tolist(), spans.tolist(), strict=True)
        for side in (-1, 1)
    ]
    return View(*edges)._replace(stretch=min(max(float(f"{stretch:.4g}"), 1 / LARGEST), LARGEST))


def _read_view(text: str) -> View:
    view = View(*read_number_list(text, 4, 5))
    sides = ((view.left, view.right), (view.bottom, view.top))
    if view.stretch < 1 / LARGEST or any(
        high - low < max(abs(low) * 1e-12, 1 / LARGEST) for low, high in sides
    ):
        raise SceneError("it must be left,right,bottom,top with room between the edges")
    return view


VIEW = Kind(_read_view, lambda view: write_numbers(view[:4] if view.stretch == 1 else view))
