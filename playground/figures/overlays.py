"""Marks that go over the fit: hulls, the witness, the probe and the user's own line."""

import numpy as np

from playground.arrays import Floats
from playground.figures import street
from playground.figures.builder import FigureBuilder, sample_rows, side_towards
from playground.figures.theme import CLASS_COLOUR
from playground.scene.measures import LineMetrics, Probe
from playground.scene.scene import Scene
from playground.scene.tools import handles
from playground.scene.view import View
from playground.svm.geometry import convex_hull, overlap
from playground.svm.separation import NotSeparable
from playground.text import number


def draw_hulls(builder: FigureBuilder, scene: Scene) -> None:
    hulls = {label: convex_hull(scene.points.X[scene.points.y == label]) for label in (1, -1)}
    for label, hull in hulls.items():
        shade = CLASS_COLOUR[label]
        builder.area(f"hull of {shade}", hull, f"{shade}-wash")
        builder.line(f"hull of {shade}: edge", np.vstack([hull, hull[:1]]), shade, 1.5)
    shared = overlap(*hulls.values())
    builder.area("overlap", shared, "slack-tint")
    builder.line("overlap: edge", np.vstack([shared, shared[:1]]), "slack", 1.5, "dot")


def draw_witness(builder: FigureBuilder, scene: Scene, witness: NotSeparable) -> None:
    """The few points that no line can split, each class's joined up so that the clash shows."""
    X, y = scene.points.X[witness.indices], scene.points.y[witness.indices]
    if np.isfinite(witness.point).all():
        for label, shade in CLASS_COLOUR.items():
            own = X[y == label]
            builder.line(f"witness of {shade}", np.vstack([own, own[:1]]), shade, 3.5)
        builder.outlines("in both hulls", witness.point, "slack", 12, "x-thin")
        builder.labels(
            "in both hulls: label", witness.point, ["in both hulls"], "slack", "bottom right", gap=18
        )
    builder.outlines("witness", X, "slack", 25, "square")


def draw_probe(builder: FigureBuilder, at: Floats, probe: Probe | None, window: View) -> None:
    side = "top center"
    if probe and probe.foot is not None:
        builder.line("probe: distance", [at, probe.foot], "ink", 1.8, "dot")
        builder.outlines("probe: projection", probe.foot, "ink", 7)
        side = side_towards((at - probe.foot) / window.reach)
    builder.outlines("probe", at, "ink", 17, "star")
    builder.labels(
        "probe: label", at, [f"f = {number(probe.score)}" if probe else "probe"], "ink", side, gap=12
    )


def draw_own_line(builder: FigureBuilder, scene: Scene, own: LineMetrics, window: View) -> None:
    line, slack, X, y = own.line, own.slack, scene.points.X, scene.points.y
    street.draw_other_street(builder, "your line", line, window, "own")
    if "arrows" in scene.show:
        if scene.margin == "hard":
            builder.outlines("violated", X[sample_rows(np.flatnonzero(slack), 100)], "own", 26, "square")
        street.draw_slack(builder, line, X, y, slack, window, "own")
    grips = handles(scene)
    if "w" in scene.show:
        street.draw_normal(builder, line, grips["shift"], window, "own")
    for name, symbol in (("shift", "cross"), ("turn", "hexagon"), ("widen", "hourglass")):
        builder.outlines(f"handle: {name}", grips[name], "own", 17, symbol)
    sides = [side_towards(direction * line.w * window.reach) for direction in (-1, -1, 1)]
    places = [grips[name] for name in ("shift", "turn", "widen")]
    builder.labels("handles", places, ["move", "turn", "widen"], "own", sides, gap=11)
