"""A figure of the points' plane. It knows its pixels, so it can draw arrows and place labels."""

import math
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.figures.builder import FigureBuilder, lowered
from playground.figures.room import Label, Room
from playground.figures.theme import RenderOptions
from playground.scene.handles import handles
from playground.scene.scene import Scene

INVITATION = 165, 13
"""Half its width and height, in pixels."""


def size_for(weight: Any) -> Any:
    """How many times the usual. Areas in proportion would hide other points."""
    return np.clip(np.power(weight, 0.3), 0.45, 2.4)


def hollow_size(count: int, options: RenderOptions) -> float:
    """Of test points. On a phone, hundreds at the usual size would bury the others."""
    size = 11 if count <= 60 else 8 if count <= 600 else 6 if count <= 3_000 else 4
    return size * (0.55 if count > 60 and min(options.width, options.height) < 330 else 1)


class Plane(FigureBuilder):
    def __init__(self, scene: Scene, options: RenderOptions) -> None:
        super().__init__(options)
        self.scene, self.window = scene, scene.view.filling(options.shape)
        n = len(scene.points)
        size = 14 if n <= 50 else 11 if n <= 150 else 8 if n <= 1_000 else 5 if n <= 20_000 else 2.5
        self.point_size = size * (0.75 if min(options.width, options.height) < 260 else 1)
        ring = (self.point_size * 0.65 + 3) * options.size
        self.room = Room(self.window, options, scene.points.X, ring)
        self.handles = handles(scene)
        for at in self.handles.values():
            self.room.take_spot(at, 8)
        self.labels: list[Label] = []
        """They are placed last, when all that they must keep off is known."""
        self.left_out: list[str] = []
        """Marks of which only some are drawn, as in "20 of 57 slack arrows"."""
        self.remarks: list[str] = []

    @property
    def notes(self) -> list[str]:
        """What the reader should know about how this was drawn."""
        stretched = ["The axes are stretched, so angles are distorted."] * self.scene.is_distorted
        weights = self.scene.problem.weights
        weighed = (
            []
            if weights is None
            else ["Size shows weight.", *["Weight 0 counts only among the errors."] * (not weights.all())]
        )
        sampled = f"Drawn: {', '.join(self.left_out)}. The fit uses all {len(self.scene.points):,} points."
        return [
            *self.remarks,
            *weighed,
            *stretched,
            *[sampled] * bool(self.left_out),
        ]

    def point_sizes(self, rows: Ints) -> Floats:
        """A heavier point is larger."""
        weights = self.scene.problem.weights
        return self.point_size * (np.ones(len(rows)) if weights is None else size_for(weights[rows]))

    def ticks(self, axis: int, windows: float = 1) -> Floats:
        """Round values along an axis, for pictures that Plotly does not draw. They span so many `windows`."""
        wanted = (self.window.top - self.window.bottom) / 7 / (1 if axis else self.window.stretch)
        decade = 10.0 ** math.floor(math.log10(wanted))
        step = next(times * decade for times in (1, 2, 5, 10) if times * decade >= 0.7 * wanted)
        low, high = self.window.grown(windows)[2 * axis : 2 * axis + 2]
        return np.asarray(np.arange(math.ceil(low / step), high / step) * step + 0.0)

    def arrows(self, name: str, paths: Floats, shade: str, width: float = 2) -> None:
        """`paths` has a row of points for each arrow, from its tail to its head."""
        before, heads = paths[:, -2], paths[:, -1]
        shaft = (heads - before) / self.room.pixel
        length = np.hypot(*shaft.T)[:, None].clip(1e-9)
        back = shaft / length * np.minimum(length, (5 + 3.5 * width) * self.options.size)
        aside = back[:, ::-1] * (0.45, -0.45)
        left, right = (heads - (back + side * aside) * self.room.pixel for side in (1, -1))
        self.line(
            name, np.hstack([paths, np.stack([left, heads, right, heads * np.nan], axis=1)]), shade, width
        )
        self.room.take_strokes(before, heads)

    def make_room_for_invitation(self) -> str:
        """Where the invitation to click covers no point: the "top", the "bottom", or else the "axis"."""
        width, height = self.room.size
        for edge, y in (("top", height - INVITATION[1]), ("bottom", INVITATION[1])):
            if not self.room.has_points(width / 2, y, *INVITATION):
                self.room.take_box(width / 2, y, *INVITATION)
                return edge
        return "axis"

    def label_curve(self, text: str, shade: str, curve: Floats, upper: bool = True) -> None:
        """During a drag the label would hop from one end of the curve to the other, so it waits."""
        if not self.options.moving:
            inside = curve[self.window.grown(0.88).contains(curve)]
            anchors = inside[np.argsort(inside[:, 1] * (-1 if upper else 1))][:: len(inside) // 24 + 1]
            self.labels.append(
                Label(text, shade, anchors, self.room.pixel * (0, 1 if upper else -1), 2, rank=2)
            )

    def place_labels(self) -> None:
        """One that finds no room is left out. A hover has its number."""
        wanted = sorted(self.labels, key=lambda label: label.rank)
        places = [self.room.place(label, self.options.font_size) for label in wanted]
        placed = [label for label, at in zip(wanted, places, strict=True) if at is not None]
        X = [at for at in places if at is not None]
        self.texts("labels", X, [lowered(label.text) for label in placed], [label.shade for label in placed])
