"""The main picture: the points and what was fitted to them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.figures import overlays as marks
from playground.figures import street
from playground.figures.builder import Figure, lowered, plain, sample_rows
from playground.figures.plane import Plane, hollow_size, size_for
from playground.scene.measures import LineMetrics, Probe
from playground.scene.resampling import Resampled
from playground.scene.view import View

# Above this, web/draw/canvas.js paints the points as pixels, under every line.
MAX_POINTS_ON_TOP = 200
MAX_TEST_MARKS = 2_000


class Overlays(NamedTuple):
    """What goes over the fit."""

    own: LineMetrics | None
    logistic: LineMetrics | None
    probe: Probe | None
    lifted: Callable[[Floats], Floats] | None
    """The score that the lift's plane gives."""
    resampled: Resampled | None
    named: list[int]
    """The rows that carry their names."""


def canvas_figure(
    plane: Plane, draw_result: Callable[[Plane], None], overlays: Overlays, with_points: bool
) -> Figure:
    """Without `with_points` the two class traces are empty, for the browser to fill with its own."""
    scene, window, (own, logistic, probe, lifted, resampled, named) = plane.scene, plane.window, overlays
    if with_points:
        _draw_test_points(plane)
    if resampled:
        marks.draw_resampled(plane, resampled)
    if "hulls" in scene.show:
        marks.draw_hulls(plane)
    if (ghost := scene.pinned_line) and ghost.is_drawable:
        street.draw_other_street(plane, "pinned", ghost, "faint")
    draw_result(plane)
    if lifted:
        marks.draw_lifted_boundary(plane, lifted)
    if logistic and logistic.line.is_drawable:
        street.draw_other_street(plane, "logistic", logistic.line, "rival", has_edges=False)
    if own and own.line.is_drawable:
        marks.draw_own_line(plane, own)
    for label, weight in reversed([*zip((-1, 1), scene.problem.class_weights, strict=True)]):
        _draw_class(plane, label, float(weight), with_points)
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


def _draw_class(plane: Plane, label: int, weight: float, with_points: bool) -> None:
    scene, name = plane.scene, plain(plane.scene.class_name(label))
    rows = np.flatnonzero(scene.points.y == label) if with_points else np.arange(0)
    weighed = scene.weighed if scene.problem.weights is not None else {}
    size = plane.point_sizes(rows) if weighed and with_points else plane.point_size * size_for(weight or 1)
    plane.dots(name, scene.points.X[rows], label, size, meta=label)
    if weighed and not with_points:  # the browser scales its own points by these
        plane.traces[-1]["customdata"] = {
            row: size_for(own * weight) / size_for(weight or 1) for row, own in weighed.items()
        }


def _draw_test_points(plane: Plane) -> None:
    test = plane.scene.test_points
    rows = sample_rows(np.arange(len(test)), MAX_TEST_MARKS)
    plane.left_out += [f"{len(rows):,} of {len(test):,} test points"] * (len(rows) < len(test))
    for label in (1, -1) if len(test) else ():
        own = rows[test.y[rows] == label]
        plane.hollow_dots(f"test {label:+d}", test.X[own], label, hollow_size(len(test), plane.options))


def _tick_length(window: View) -> int:
    """Roughly the characters in a vertical tick label. Plotly's own measuring costs a second pass."""
    whole = math.log10(max(abs(window.bottom), abs(window.top), 1)) + 1
    return min(int(whole) + max(0, 1 - math.floor(math.log10(window.top - window.bottom))), 12)
