"""The main picture: the points and what was fitted to them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.figures import overlays as marks
from playground.figures import street
from playground.figures.builder import Figure, lowered, plain
from playground.figures.plane import Plane
from playground.scene.measures import LineMetrics, Probe
from playground.scene.view import View

# Above this, web/draw/canvas.js paints the points as pixels, under every line.
MAX_POINTS_ON_TOP = 200


class Overlays(NamedTuple):
    """What goes over the fit."""

    own: LineMetrics | None
    logistic: LineMetrics | None
    probe: Probe | None
    lifted: Callable[[Floats], Floats] | None
    """The score that the lift's plane gives."""
    named: list[int]
    """The rows that carry their names."""


def canvas_figure(
    plane: Plane, draw_result: Callable[[Plane], None], overlays: Overlays, with_points: bool
) -> Figure:
    """Without `with_points` the two class traces are empty, for the browser to fill with its own."""
    scene, window, (own, logistic, probe, lifted, named) = plane.scene, plane.window, overlays
    if "hulls" in scene.show:
        marks.draw_hulls(plane)
    if (ghost := scene.pinned_line) and ghost.is_drawable:
        street.draw_other_street(plane, "pinned", ghost, "faint")
    draw_result(plane)
    if lifted:
        marks.draw_lifted_boundary(plane, lifted)
    if logistic and logistic.line.is_drawable:
        street.draw_other_street(plane, "logistic", logistic.line, "rival", edges=False)
    if own and own.line.is_drawable:
        marks.draw_own_line(plane, own)
    for label in (1, -1):
        X = scene.points.X[scene.points.y == label] if with_points else []
        plane.dots(plain(scene.class_name(label)), X, label, plane.point_size, meta=label)
    if scene.picked and "fit" not in scene.show:
        plane.outlines("picked", scene.points.X[scene.picked], "own", plane.point_size * 1.3 + 8)
    marks.draw_names(plane, named)
    # Arrows go over the points, as they often end near one.
    plane.traces.sort(key=lambda trace: trace["name"] in ("slack", "w"))
    if scene.probe:
        marks.draw_probe(plane, np.array(scene.probe), probe)
    plane.place_labels()
    return plane.figure(
        left=38 + 7 * _tick_length(window),
        xaxis=plane.axis(lowered(plain(scene.x)), window[:2]),
        yaxis=plane.axis(lowered(plain(scene.y)), window[2:4]),
    )


def _tick_length(window: View) -> int:
    """Roughly the characters in a vertical tick label. Plotly's own measuring costs a second pass."""
    whole = math.log10(max(abs(window.bottom), abs(window.top), 1)) + 1
    return min(int(whole) + max(0, 1 - math.floor(math.log10(window.top - window.bottom))), 12)
