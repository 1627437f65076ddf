"""The main picture: the points and what was fitted to them."""

import math

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.figures import overlays, street
from playground.figures.field import Field
from playground.figures.traces import Figure, Sheet, Trace, plain, some_of
from playground.scene.facts import Facts
from playground.scene.outcome import Outcome
from playground.scene.scene import Scene
from playground.scene.view import View
from playground.svm.kernels import OneClassModel
from playground.svm.model import Model

MOST_RINGS = 80


def canvas_figure(sheet: Sheet, facts: Facts, with_points: bool = True) -> Figure:
    """Without `with_points` the two class traces are empty, for the browser to fill with its own."""
    scene = facts.scene
    window = scene.view.filling(sheet.look.shape)
    sheet.pixel = np.ptp(window.corners, axis=0) / (sheet.look.width, sheet.look.height)
    fitted = facts.outcome if "fit" in scene.show else Outcome()
    if "hulls" in scene.show or (fitted.witness and np.isfinite(fitted.witness.point).all()):
        overlays.draw_hulls(sheet, scene)
    if (ghost := scene.pinned_line) and ghost.is_drawable:
        street.draw_other_street(sheet, "pinned", ghost, window, "faint")
    if fitted.linear:
        _draw_linear(sheet, scene, fitted, window)
    elif fitted.model:
        _draw_curved(sheet, scene, fitted.model, window)
    elif fitted.region:
        _draw_region(sheet, scene, fitted.region, window)
    elif fitted.witness:
        overlays.draw_witness(sheet, scene, fitted.witness)
    if "logistic" in scene.show and facts.logistic and facts.logistic.line.is_drawable:
        street.draw_other_street(sheet, "logistic", facts.logistic.line, window, "rival", edges=False)
    if facts.own and facts.own.line.is_drawable:
        overlays.draw_own_line(sheet, scene, facts.own, window)
    for label in (1, -1):
        X = scene.points.X[scene.points.y == label] if with_points else []
        sheet.dots(plain(scene.class_name(label)), X, label, point_size(scene), meta=label, showlegend=True)
    # Arrows go over the points, as they often end on one. Text goes over everything.
    sheet.traces.sort(key=_layer)
    if scene.probe:
        overlays.draw_probe(sheet, facts, window)
    return sheet.figure(
        left=34 + 7 * _tick_length(window),
        xaxis=sheet.axis(plain(scene.x), window[:2]),
        yaxis=sheet.axis(plain(scene.y), window[2:4]),
    )


def _layer(trace: Trace) -> int:
    return 2 if trace.get("mode") == "text" else trace["name"] in ("slack", "w")


def point_size(scene: Scene) -> float:
    n = len(scene.points)
    return 14 if n <= 50 else 11 if n <= 150 else 8 if n <= 1_000 else 5 if n <= 20_000 else 2.5


def _draw_linear(sheet: Sheet, scene: Scene, outcome: Outcome, window: View) -> None:
    model, line = outcome.linear, outcome.line
    assert model is not None
    if "shading" in scene.show or line is None:
        Field(sheet, model.line.score, window, terms=10_000).shade()
    if line:
        street.draw_street(sheet, line, window)
        if "w" in scene.show:
            street.draw_normal(sheet, line, line.project(scene.view.centre), window, "street")
        if "arrows" in scene.show:
            street.draw_slack(sheet, line, model.X, model.y, model.slack, window, "slack")
    _draw_support(sheet, scene, model.alpha, model.functional_margin == 1)


def _draw_curved(sheet: Sheet, scene: Scene, model: Model, window: View) -> None:
    field = Field(sheet, model.decision_function, window, len(model.support))
    field.shade()
    for level, name, shade in ((1, "f = +1", "plus-text"), (-1, "f = −1", "minus-text")):
        curve = field.contour(level)
        sheet.line(name, curve, shade, 1.6, "dash")
        inside = curve[(np.abs(curve - window.centre) < np.ptp(window.corners, axis=0) * 0.44).all(axis=1)]
        # During a drag the label would hop from one end of the curve to the other.
        place = inside[np.argsort(-level * inside[:, 1])[: 0 if sheet.look.moving else 1]]
        sheet.labels(f"{name}: label", place, [name] * len(place), shade, "middle center")
    sheet.line("boundary", field.contour(0), "ink", 2.6)
    if "arrows" in scene.show:
        street.label_slack(sheet, model.X, model.slack, np.flatnonzero(model.slack), "slack", "top right")
    _draw_support(sheet, scene, model.alpha, model.functional_margin == 1, model.alpha == model.C)


def _draw_region(sheet: Sheet, scene: Scene, region: OneClassModel, window: View) -> None:
    field = Field(sheet, region.decision_function, window, len(region.support))
    field.fill_above_zero()
    sheet.line("edge of the region", field.contour(0), "ink", 2.6)
    outside = _thinned(sheet, np.flatnonzero(region.outside), "marks on points outside")
    sheet.outlines("outside", region.X[outside], "slack", point_size(scene) + 9, "square", showlegend=True)
    _draw_support(sheet, scene, region.alpha * ~region.outside, ~region.at_bound)


def _draw_support(
    sheet: Sheet, scene: Scene, alpha: Floats, on_margin: Flags, at_bound: Flags | None = None
) -> None:
    X, y = scene.points.X, scene.points.y
    support = np.flatnonzero(alpha)
    # Those on the margin hold the street in place, so they are the last to go.
    holding = some_of(support[on_margin[support]], MOST_RINGS)
    rows = np.union1d(
        holding,
        some_of(support[~on_margin[support]], MOST_RINGS // 2 if len(support) > MOST_RINGS else MOST_RINGS),
    )
    if len(rows) < len(support):
        sheet.notes.append(f"rings on {len(rows)} of {len(support):,} support vectors")
    sizes = np.full(len(rows), float(point_size(scene)))
    if "alpha" in scene.show and len(rows):
        sizes *= 1 + 1.3 * np.sqrt(alpha[rows] / alpha.max())
        for label in (1, -1):
            sheet.dots("α", X[rows[y[rows] == label]], label, sizes[y[rows] == label])
    boxed = np.zeros(len(rows), dtype=bool) if at_bound is None else at_bound[rows]
    sheet.outlines("support vector", X[rows[~boxed]], "ink", sizes[~boxed] * 1.3 + 6, showlegend=True)
    if at_bound is not None and scene.price:
        sheet.outlines(
            "at the bound, α = C", X[rows[boxed]], "slack", sizes[boxed] * 1.3 + 3, "square", showlegend=True
        )


def _thinned(sheet: Sheet, rows: Ints, what: str) -> Ints:
    shown = some_of(rows, MOST_RINGS)
    if len(shown) < len(rows):
        sheet.notes.append(f"{len(shown)} of {len(rows):,} {what}")
    return shown


def _tick_length(window: View) -> int:
    """Roughly the characters in a vertical tick label. Plotly's own measuring costs a second pass."""
    whole = math.log10(max(abs(window.bottom), abs(window.top), 1)) + 1
    return min(int(whole) + max(0, 1 - math.floor(math.log10(window.top - window.bottom))), 12)
