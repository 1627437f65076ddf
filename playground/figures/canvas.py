"""The main picture: the points and what was fitted to them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.figures import street
from playground.figures.builder import Figure, FigureBuilder, Trace, plain
from playground.figures.overlays import draw_hulls, draw_own_line, draw_probe
from playground.figures.support import point_size
from playground.scene.measures import LineMetrics, Probe
from playground.scene.scene import Scene
from playground.scene.view import View


class Overlays(NamedTuple):
    """What goes over the fit."""

    own: LineMetrics | None
    logistic: LineMetrics | None
    probe: Probe | None


def canvas_figure(
    builder: FigureBuilder,
    scene: Scene,
    draw_result: Callable[[FigureBuilder, Scene, View], None],
    overlays: Overlays,
    with_points: bool,
) -> Figure:
    """Without `with_points` the two class traces are empty, for the browser to fill with its own."""
    own, logistic, probe = overlays
    window = scene.view.filling(builder.options.shape)
    builder.pixel = np.ptp(window.corners, axis=0) / (builder.options.width, builder.options.height)
    if "hulls" in scene.show:
        draw_hulls(builder, scene)
    if (ghost := scene.pinned_line) and ghost.is_drawable:
        street.draw_other_street(builder, "pinned", ghost, window, "faint")
    draw_result(builder, scene, window)
    if logistic and logistic.line.is_drawable:
        street.draw_other_street(builder, "logistic", logistic.line, window, "rival", edges=False)
    if own and own.line.is_drawable:
        draw_own_line(builder, scene, own, window)
    for label in (1, -1):
        X = scene.points.X[scene.points.y == label] if with_points else []
        builder.dots(plain(scene.class_name(label)), X, label, point_size(scene), meta=label, showlegend=True)
    # Arrows go over the points, as they often end on one. Text goes over everything.
    builder.traces.sort(key=_layer)
    if scene.probe:
        draw_probe(builder, np.array(scene.probe), probe, window)
    return builder.figure(
        left=34 + 7 * _tick_length(window),
        xaxis=builder.axis(plain(scene.x), window[:2]),
        yaxis=builder.axis(plain(scene.y), window[2:4]),
    )


def _layer(trace: Trace) -> int:
    return 2 if trace.get("mode") == "text" else trace["name"] in ("slack", "w")


def _tick_length(window: View) -> int:
    """Roughly the characters in a vertical tick label. Plotly's own measuring costs a second pass."""
    whole = math.log10(max(abs(window.bottom), abs(window.top), 1)) + 1
    return min(int(whole) + max(0, 1 - math.floor(math.log10(window.top - window.bottom))), 12)
