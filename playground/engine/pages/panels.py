"""The tools that are one click away, shared by the Playground, Kernels and Lessons pages."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from playground import markdown
from playground.arrays import Ints
from playground.engine.frame_builder import FrameBuilder, SideFigure
from playground.engine.page import NEED_C, OWN_FIGURE
from playground.engine.pages.paging import Paging
from playground.engine.pages.run_panel import prepare_run
from playground.export.side_by_side import Pinned, side_by_side
from playground.export.solution import solution_of
from playground.figures.builder import FigureBuilder
from playground.figures.feature_space import feature_figure
from playground.figures.hinge import hinge_figure, hinge_limits
from playground.figures.space import score_plane_figure
from playground.figures.studies import small_figure, tuning_figure
from playground.results.analysis import Analysis
from playground.results.lift import as_lifted
from playground.results.no_solution import UnderWay
from playground.scene import pins, resampling, studies
from playground.svm.validation import can_validate

MAPS = {
    "The bowl": "x1, x2, x1^2 + x2^2",
    "The product": "x1*x2",
    "The product and x₁": "x1*x2, x1",
    "The squares": "x1^2, x2^2",
    "The degree-2 kernel's": "x1^2, sqrt(2)*x1*x2, x2^2",
    "Distance to the ☆": "d",
}


def show_panel(builder: FrameBuilder) -> None:
    scene, panel = builder.scene, builder.scene.panel
    tabs = builder.page.tabs if builder.page.tabs_in_view else {}
    has_loss = "C" in scene.parameters
    if tabs and not has_loss:
        tabs, panel = (
            {name: title for name, title in tabs.items() if name not in NEED_C},
            panel or "points",
        )
    # Where there are no tabs to choose by, it stands under any panel that has no figure of its own.
    has_room = panel in ("", "compare") or ((scene.present or not tabs) and panel not in OWN_FIGURE)
    has_hinge = "hinge" in scene.show and has_loss and has_room
    names = _PREPARE[panel](builder) if panel in _PREPARE else {}
    builder.slot("panel", "panel", panel=panel, tabs=tabs, has_hinge=has_hinge, **names)
    if has_hinge:
        _hinge(builder)


def _hinge(builder: FrameBuilder) -> None:
    display, margins, losses = builder.display, builder.analysis.shown.margins, "losses" in builder.scene.show
    margins = np.empty(0) if margins is None else margins
    # Through a drag and its release the axes hold still, so that it is the dots that move.
    steady = builder.message.live or not builder.message.edits
    held, loosest = display.hinge_limits if steady else (0, 0), 6 if builder.message.live else 2.6
    limits = display.hinge_limits = hinge_limits(margins, held, loosest)
    options, y = builder.chart_options, builder.analysis.y[: len(margins)]
    whose = "" if "fit" in builder.scene.show or not len(margins) else " under your line"
    key = builder.scores_key, options, limits, losses
    build = partial(hinge_figure, margins=margins, y=y, limits=limits, other_losses=losses, whose=whose)
    builder.figure("hinge", "Hinge loss", key, lambda: build(FigureBuilder(options)))


def _points(builder: FrameBuilder) -> dict[str, Any]:
    paging = Paging(builder.analysis.n, builder.workspace.editor.page)
    return {"paging": paging, "rows": _support_first(builder.analysis, paging).tolist()}


def _support_first(analysis: Analysis, paging: Paging) -> Ints:
    alpha = analysis.shown.alpha
    order = (
        np.argsort(alpha == 0, kind="stable") if alpha is not None and paging.last else np.arange(analysis.n)
    )
    return order[paging.rows.start : paging.rows.stop]


def _solution(builder: FrameBuilder) -> dict[str, Any]:
    return {"solution": markdown.as_html(solution_of(builder.analysis))}


def _space(builder: FrameBuilder) -> dict[str, Any]:
    scene, model = builder.scene, builder.analysis.linear
    if model and "fit" in scene.show:
        key = scene.problem, scene.view, scene.x, scene.y, scene.origin, builder.options.size
        builder.figure(
            "space",
            "The score as a plane",
            key,
            partial(score_plane_figure, scene, model.line, builder.options),
        )
    return {}


def _lift(builder: FrameBuilder) -> dict[str, Any]:
    scene, problem = builder.scene, as_lifted(builder.scene).problem
    if (lift := builder.analysis.lift) and len(scene.points):
        key = problem, scene.view, scene.morph, scene.origin, builder.options.size
        builder.figure(
            "lift",
            "The feature space",
            key,
            partial(feature_figure, scene, problem, lift.model, builder.options),
        )
    return {"maps": MAPS}


def _pins(builder: FrameBuilder) -> dict[str, Any]:
    scene, fits = builder.scene, []
    for place, pin in enumerate(() if builder.page.withholds(scene) else scene.pins):
        pinned, name = pins.as_pinned(scene, pin), f"pin{place + 1}"
        result = builder.other_fit(name, pinned.problem) or UnderWay()
        fits.append(fit := Pinned(name, pin, pinned, result))
        key = pinned.problem, result.is_under_way, scene.view
        builder.figure(name, fit.title, key, partial(small_figure, scene, result.draw_boundary))
    if fits and not any(fit.result.is_under_way for fit in fits):
        builder.figures["side-by-side"] = SideFigure(
            "All the pinned fits", partial(side_by_side, scene, fits), False, True
        )
    return {"fits": fits, "own_pin": pins.pin_of(scene), "is_ready": "side-by-side" in builder.figures}


def _test(_: FrameBuilder) -> dict[str, Any]:
    return {"most_resampled": resampling.MAX_POINTS}


def _tune(builder: FrameBuilder) -> dict[str, Any]:
    scene = builder.scene
    if not {"C", "gamma"} <= set(scene.parameters) or not can_validate(scene.points.y):
        return {"job": None}
    key = replace(scene.problem, C=1.0, gamma=1.0)  # the heat map covers all of their values
    job = builder.jobs.run("tune", key, lambda: studies.tune(scene))
    if tuning := job.result:
        marked = key, scene.effective_C, scene.gamma, builder.options.size
        builder.figure(
            "tune", "Held-out accuracy in %", marked, partial(tuning_figure, tuning, scene, builder.options)
        )
    return {"job": job}


_PREPARE = {
    "solution": _solution,
    "points": _points,
    "3d": _space,
    "lift": _lift,
    "tune": _tune,
    "pins": _pins,
    "run": prepare_run,
    "test": _test,
}
