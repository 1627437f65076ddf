"""The tools that are one click away, shared by the Playground, Kernels and Lessons pages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Ints
from playground.engine.frame_builder import FrameBuilder
from playground.engine.pages.paging import Paging
from playground.figures.builder import FigureBuilder
from playground.figures.hinge import hinge_figure, hinge_limits
from playground.figures.space import lift_figure, score_plane_figure
from playground.figures.studies import tuning_figure
from playground.figures.theme import RenderOptions
from playground.results.analysis import Analysis
from playground.scene import studies
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.svm.kernels import LiftedModel, fit_lifted
from playground.svm.validation import can_validate


def show_panel(builder: FrameBuilder, tabs: Mapping[str, str], with_tabs: bool = True) -> None:
    """`tabs` maps each panel that the page offers to its title."""
    scene = builder.scene
    panel = scene.panel if scene.panel in tabs else ""
    names = _PREPARE[panel](builder) if panel in _PREPARE else {}
    builder.slot("panel", "panel", panel=panel, tabs=tabs if with_tabs else {}, **names)
    if "hinge" in scene.show:
        _hinge(builder)


def _hinge(builder: FrameBuilder) -> None:
    display, margins, losses = builder.display, builder.analysis.shown.margins, "losses" in builder.scene.show
    margins = np.empty(0) if margins is None else margins
    # Through a drag and its release the axes hold still, so that it is the dots that move.
    steady = builder.message.live or not builder.message.edits
    limits = display.hinge_limits = hinge_limits(margins, display.hinge_limits if steady else (0, 0))
    options, y = RenderOptions(size=min(builder.options.size, 1.5)), builder.analysis.y[: len(margins)]
    key = builder.scores_key, options, limits, losses
    builder.figure("hinge", key, lambda: hinge_figure(FigureBuilder(options), margins, y, limits, losses))


def _points(builder: FrameBuilder) -> dict[str, Any]:
    paging = Paging(builder.analysis.n, builder.workspace.editor.page)
    return {"paging": paging, "rows": _support_first(builder.analysis, paging).tolist()}


def _support_first(analysis: Analysis, paging: Paging) -> Ints:
    alpha = analysis.result.alpha
    order = (
        np.argsort(alpha == 0, kind="stable") if alpha is not None and paging.last else np.arange(analysis.n)
    )
    return order[paging.rows.start : paging.rows.stop]


def _space(builder: FrameBuilder) -> dict[str, Any]:
    scene, model = builder.scene, builder.analysis.linear
    if model:
        key = scene.problem, scene.view, scene.x, scene.y, builder.options.size
        builder.figure("space", key, lambda: score_plane_figure(scene, model.line, builder.options))
    return {}


def _lift(builder: FrameBuilder) -> dict[str, Any]:
    scene = builder.scene
    if not all(scene.points.class_sizes):
        return {"lifted": None, "trouble": "The lift needs points of both classes."}
    if scene.standardise:
        scene = replace(
            scene, points=PointSet(builder.analysis.features, scene.points.y), standardise=False
        ).framed()
    key = builder.scene.points, builder.scene.standardise, scene.effective_C
    lifted, trouble = builder.cache.get("lift", key, lambda: _fit_lifted(scene))
    builder.figure(
        "lift", (key, scene.view, builder.options.size), lambda: lift_figure(scene, lifted, builder.options)
    )
    return {"lifted": lifted, "trouble": trouble}


def _fit_lifted(scene: Scene) -> tuple[LiftedModel | None, str]:
    try:
        return fit_lifted(scene.points.X, scene.points.y, scene.effective_C), ""
    except ValueError as error:
        return None, str(error)


def _tune(builder: FrameBuilder) -> dict[str, Any]:
    scene = builder.scene
    if not {"C", "gamma"} <= set(scene.parameters) or not can_validate(scene.points.y):
        return {"job": None}
    key = replace(scene.problem, C=1.0, gamma=1.0)  # the heat map covers all of their values
    job = builder.jobs.run("tune", key, lambda: studies.tune(scene))
    if tuning := job.result:
        marked = key, scene.C, scene.gamma, builder.options.size
        builder.figure("tune", marked, lambda: tuning_figure(tuning, scene, builder.options))
    return {"job": job}


_PREPARE = {"points": _points, "3d": _space, "lift": _lift, "tune": _tune}
