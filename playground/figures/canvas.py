"""The main picture: the points and what was fitted to them."""

import math

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.figures import overlays, street
from playground.figures.builder import Figure, FigureBuilder, Trace, plain, sample_rows
from playground.figures.field import Field
from playground.scene.facts import Facts
from playground.scene.outcome import Outcome
from playground.scene.scene import Scene
from playground.scene.view import View
from playground.svm.kernels import OneClassModel
from playground.svm.model import Model

MAX_RINGS = 80


def canvas_figure(builder: FigureBuilder, facts: Facts, with_points: bool = True) -> Figure:
    """Without `with_points` the two class traces are empty, for the browser to fill with its own."""
    scene = facts.scene
    window = scene.view.filling(builder.options.shape)
    builder.pixel = np.ptp(window.corners, axis=0) / (builder.options.width, builder.options.height)
    fitted = facts.outcome if "fit" in scene.show else Outcome()
    if "hulls" in scene.show or (fitted.witness and np.isfinite(fitted.witness.point).all()):
        overlays.draw_hulls(builder, scene)
    if (ghost := scene.pinned_line) and ghost.is_drawable:
        street.draw_other_street(builder, "pinned", ghost, window, "faint")
    if fitted.linear:
        _draw_linear(builder, scene, fitted, window)
    elif fitted.model:
        _draw_curved(builder, scene, fitted.model, window)
    elif fitted.region:
        _draw_region(builder, scene, fitted.region, window)
    elif fitted.witness:
        overlays.draw_witness(builder, scene, fitted.witness)
    if "logistic" in scene.show and facts.logistic and facts.logistic.line.is_drawable:
        street.draw_other_street(builder, "logistic", facts.logistic.line, window, "rival", edges=False)
    if facts.own and facts.own.line.is_drawable:
        overlays.draw_own_line(builder, scene, facts.own, window)
    for label in (1, -1):
        X = scene.points.X[scene.points.y == label] if with_points else []
        builder.dots(plain(scene.class_name(label)), X, label, point_size(scene), meta=label, showlegend=True)
    # Arrows go over the points, as they often end on one. Text goes over everything.
    builder.traces.sort(key=_layer)
    if scene.probe:
        overlays.draw_probe(builder, facts, window)
    return builder.figure(
        left=34 + 7 * _tick_length(window),
        xaxis=builder.axis(plain(scene.x), window[:2]),
        yaxis=builder.axis(plain(scene.y), window[2:4]),
    )


def _layer(trace: Trace) -> int:
    return 2 if trace.get("mode") == "text" else trace["name"] in ("slack", "w")


def point_size(scene: Scene) -> float:
    n = len(scene.points)
    return 14 if n <= 50 else 11 if n <= 150 else 8 if n <= 1_000 else 5 if n <= 20_000 else 2.5


def _draw_linear(builder: FigureBuilder, scene: Scene, outcome: Outcome, window: View) -> None:
    model, line = outcome.linear, outcome.line
    assert model is not None
    if "shading" in scene.show or line is None:
        Field(builder, model.line.score, window, terms=10_000).shade()
    if line:
        street.draw_street(builder, line, window)
        if "w" in scene.show:
            street.draw_normal(builder, line, line.project(scene.view.centre), window, "street")
        if "arrows" in scene.show:
            street.draw_slack(builder, line, model.X, model.y, model.slack, window, "slack")
    _draw_support(builder, scene, model.alpha, model.functional_margin == 1)


def _draw_curved(builder: FigureBuilder, scene: Scene, model: Model, window: View) -> None:
    field = Field(builder, model.decision_function, window, len(model.support))
    field.shade()
    for level, name, shade in ((1, "f = +1", "plus-text"), (-1, "f = −1", "minus-text")):
        curve = field.contour(level)
        builder.line(name, curve, shade, 1.6, "dash")
        inside = curve[(np.abs(curve - window.centre) < np.ptp(window.corners, axis=0) * 0.44).all(axis=1)]
        # During a drag the label would hop from one end of the curve to the other.
        place = inside[np.argsort(-level * inside[:, 1])[: 0 if builder.options.moving else 1]]
        builder.labels(f"{name}: label", place, [name] * len(place), shade, "middle center")
    builder.line("boundary", field.contour(0), "ink", 2.6)
    if "arrows" in scene.show:
        street.label_slack(builder, model.X, model.slack, np.flatnonzero(model.slack), "slack", "top right")
    _draw_support(builder, scene, model.alpha, model.functional_margin == 1, model.alpha == model.C)


def _draw_region(builder: FigureBuilder, scene: Scene, region: OneClassModel, window: View) -> None:
    field = Field(builder, region.decision_function, window, len(region.support))
    field.fill_above_zero()
    builder.line("edge of the region", field.contour(0), "ink", 2.6)
    outside = _thinned(builder, np.flatnonzero(region.outside), "marks on points outside")
    builder.outlines("outside", region.X[outside], "slack", point_size(scene) + 9, "square", showlegend=True)
    _draw_support(builder, scene, region.alpha * ~region.outside, ~region.at_bound)


def _draw_support(
    builder: FigureBuilder, scene: Scene, alpha: Floats, on_margin: Flags, at_bound: Flags | None = None
) -> None:
    X, y = scene.points.X, scene.points.y
    support = np.flatnonzero(alpha)
    # Those on the margin hold the street in place, so they are the last to go.
    holding = sample_rows(support[on_margin[support]], MAX_RINGS)
    rows = np.union1d(
        holding,
        sample_rows(support[~on_margin[support]], MAX_RINGS // 2 if len(support) > MAX_RINGS else MAX_RINGS),
    )
    if len(rows) < len(support):
        builder.notes.append(f"rings on {len(rows)} of {len(support):,} support vectors")
    sizes = np.full(len(rows), float(point_size(scene)))
    if "alpha" in scene.show and len(rows):
        sizes *= 1 + 1.3 * np.sqrt(alpha[rows] / alpha.max())
        for label in (1, -1):
            builder.dots("α", X[rows[y[rows] == label]], label, sizes[y[rows] == label])
    boxed = np.zeros(len(rows), dtype=bool) if at_bound is None else at_bound[rows]
    builder.outlines("support vector", X[rows[~boxed]], "ink", sizes[~boxed] * 1.3 + 6, showlegend=True)
    if at_bound is not None and scene.effective_C:
        builder.outlines(
            "at the bound, α = C", X[rows[boxed]], "slack", sizes[boxed] * 1.3 + 3, "square", showlegend=True
        )


def _thinned(builder: FigureBuilder, rows: Ints, what: str) -> Ints:
    shown = sample_rows(rows, MAX_RINGS)
    if len(shown) < len(rows):
        builder.notes.append(f"{len(shown)} of {len(rows):,} {what}")
    return shown


def _tick_length(window: View) -> int:
    """Roughly the characters in a vertical tick label. Plotly's own measuring costs a second pass."""
    whole = math.log10(max(abs(window.bottom), abs(window.top), 1)) + 1
    return min(int(whole) + max(0, 1 - math.floor(math.log10(window.top - window.bottom))), 12)
