"""Marked lengths: the street's width, each class's distance from a line, and the step x − x₀."""

import numpy as np

from playground.arrays import Floats
from playground.figures.plane import Plane
from playground.figures.room import Label
from playground.figures.street import anchors_along
from playground.figures.theme import CLASS_COLOUR
from playground.svm.line import Line
from playground.text import number

PLACES_FOR_THE_WIDTH = np.array([0.74, 0.26, 0.8, 0.2, 0.68, 0.32, 0.86, 0.14, 0.62, 0.38, 0.5, 0.92, 0.08])


def draw_width(plane: Plane, line: Line) -> None:
    """Wherever the street can be crossed in view, without touching anything."""
    crossings = (
        (at - line.uphill, at + line.uphill) for at in anchors_along(plane, line, 0, PLACES_FOR_THE_WIDTH)
    )
    ends = next((ends for ends in crossings if plane.room.is_clear(*ends)), None)
    plane.arrows("width", _both_ways(*ends) if ends else np.empty((0, 2, 2)), "street", 1.3)
    if ends:
        anchors = [ends[1], ends[0], (ends[0] + ends[1]) / 2]
        plane.labels.append(Label(f"2/‖w‖ = {number(line.width)}", "street", anchors, line.uphill, 7, rank=1))


def draw_distances(plane: Plane, line: Line) -> None:
    """From the line to the nearest point of each class, if that class is all on its own side."""
    X, y = plane.scene.points.X, plane.scene.points.y
    margins = line.margins(X, y)
    for label, name in ((1, "d₊"), (-1, "d₋")):
        rows, shade = np.flatnonzero(y == label), f"{CLASS_COLOUR[label]}-text"
        if len(rows) and margins[rows].min() > 0:
            row = rows[margins[rows].argmin()]
            foot = line.project(X[row])
            plane.line(name, [X[row], foot], shade, 3)
            plane.room.take_strokes(X[row], foot)
            text = f"{name} = {number(margins[row] / line.norm)}"
            plane.labels.append(
                Label(text, shade, [(X[row] + foot) / 2, X[row], foot], label * line.along, 10)
            )


def draw_offset(plane: Plane, start: Floats, end: Floats) -> None:
    plane.arrows("x − x₀", np.array([[start, end]]), "ink")
    step = (end - start) / plane.room.pixel
    aside = np.array([step[1], -step[0]]) * plane.room.pixel
    plane.labels.append(Label("x − x₀", "ink", (start + end) / 2, aside))
    plane.labels.append(Label("x₀", "ink", start, aside, 12))


def _both_ways(start: Floats, end: Floats) -> Floats:
    middle = (start + end) / 2
    return np.array([[middle, start], [middle, end]])
