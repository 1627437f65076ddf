"""Marks that go over the fit: hulls, the witness, the probe, the lift's boundary and the user's own line."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np

from playground.arrays import Floats
from playground.figures import lengths, street
from playground.figures.builder import sample_rows
from playground.figures.field import MANY_CURVES, Field
from playground.figures.plane import Plane
from playground.figures.room import Label
from playground.figures.slack import draw_slack
from playground.figures.theme import CLASS_COLOUR
from playground.scene.measures import LineMetrics, Probe
from playground.scene.names import name_of
from playground.scene.resampling import Resampled
from playground.svm.geometry import convex_hull, overlap
from playground.svm.kernels.curves import node_by_node
from playground.svm.line import Line
from playground.svm.separation import NotSeparable
from playground.text import number

HANDLES = {
    "shift": ("move", "cross", -1),
    "turn": ("turn", "hexagon", -1),
    "widen": ("widen", "hourglass", 1),
}


def draw_hulls(plane: Plane) -> None:
    points = plane.scene.points
    hulls = {label: convex_hull(points.X[points.y == label]) for label in (1, -1)}
    for label, hull in hulls.items():
        shade = CLASS_COLOUR[label]
        plane.area(f"hull of {shade}", hull, f"{shade}-wash")
        plane.line(f"hull of {shade}: edge", np.vstack([hull, hull[:1]]), shade, 1.5)
    shared = overlap(*hulls.values())
    plane.area("overlap", shared, "slack-tint")
    plane.line("overlap: edge", np.vstack([shared, shared[:1]]), "slack", 1.5, "dot")


def draw_witness(plane: Plane, witness: NotSeparable) -> None:
    """The few points that no line can split, each class's joined up so that the clash shows."""
    X, y = plane.scene.points.X[witness.indices], plane.scene.points.y[witness.indices]
    if np.isfinite(witness.point).all():
        for label, shade in CLASS_COLOUR.items():
            own = X[y == label]
            plane.line(f"witness of {shade}", np.vstack([own, own[:1]]), shade, 3.5)
        plane.outlines("in both hulls", witness.point, "slack", 12, "x-thin")
        plane.labels.append(Label("in both hulls", "slack", witness.point, plane.room.pixel * (1, -1), 20))
    plane.outlines("witness", X, "slack", plane.point_size * 1.3 + 7, "square")


def draw_names(plane: Plane, rows: list[int]) -> None:
    """Points in one place share a label."""
    scene, places = plane.scene, defaultdict(list)
    for row in rows:
        places[tuple(scene.points.X[row])].append(row)
    for at, here in places.items():
        text, shade = (
            ", ".join(name_of(row, scene.names) for row in here),
            CLASS_COLOUR[scene.points.y[here[0]]],
        )
        gap = plane.room.radius / plane.options.size + 4
        plane.labels.append(Label(text, f"{shade}-text", at, plane.room.pixel * (1, 0), gap, rank=-2))


def draw_probe(plane: Plane, at: Floats, probe: Probe | None) -> None:
    scene, side = plane.scene, plane.room.pixel * (0, 1)
    if "offset" in scene.show and (start := plane.handles.get("shift")) is not None:
        lengths.draw_offset(plane, start, at)
    elif probe and probe.foot is not None:
        plane.line("probe: distance", [at, probe.foot], "ink", 1.8, "dot")
        plane.outlines("probe: projection", probe.foot, "ink", 7)
        side = at - probe.foot if probe.side else side
    plane.outlines("probe", at, "ink", 17, "star")
    text, shade = f"f = {number(probe.score)}" if probe else "probe", "ink" if "fit" in scene.show else "own"
    plane.labels.append(Label(text, shade, at, side, 14, rank=-1))


def draw_lifted_boundary(plane: Plane, score: Callable[[Floats], Floats]) -> None:
    """Where the lift's plane cuts the bowl, seen from above."""
    curve = Field(plane, partial(node_by_node, score)).contour(0)
    plane.line("the lift's boundary", curve, "rival", 2.4, "dashdot")
    plane.label_curve("the lift", "rival", curve)


def draw_resampled(plane: Plane, resampled: Resampled) -> None:
    curves = [
        street.level_line(one, 0, plane.window.grown(3))
        if isinstance(one, Line)
        else Field(plane, one.on_grid, MANY_CURVES).contour(0)
        for one in resampled.boundaries
    ]
    plane.line(
        "resampled",
        np.vstack([street.GAP, *(np.vstack([curve, street.GAP]) for curve in curves)]),
        "rival-veil",
        1.2,
    )
    plane.remarks.append(f"Thin lines: {len(curves)} {resampled.kind} samples.")


def draw_own_line(plane: Plane, own: LineMetrics) -> None:
    scene, line, grips = plane.scene, own.line, plane.handles
    street.draw_other_street(plane, "your line", line, "own")
    if "arrows" in scene.show:
        if scene.margin == "hard":
            rows = sample_rows(np.flatnonzero(own.slack), 100)
            plane.outlines("violated", scene.points.X[rows], "own", plane.point_size * 1.3 + 8, "square")
        draw_slack(plane, line, own.slack, "own")
    if "distances" in scene.show:
        lengths.draw_distances(plane, line)
    if "w" in scene.show:
        street.draw_normal(plane, line, grips["shift"][None], "own")
    for name, (text, symbol, side) in HANDLES.items():
        plane.outlines(f"handle: {name}", grips[name], "own", 17, symbol)
        plane.labels.append(Label(text, "own", grips[name], side * street.across(plane, line), 13, rank=-1))
