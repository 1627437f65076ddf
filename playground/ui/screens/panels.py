"""The tools that are one click away, shared by the Playground, Kernels and Lessons pages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Ints
from playground.figures.builder import FigureBuilder
from playground.figures.hinge import hinge_figure, hinge_limits
from playground.figures.space import lift_figure, score_plane_figure
from playground.figures.studies import tuning_figure
from playground.figures.theme import RenderOptions
from playground.scene import studies
from playground.scene.facts import Facts
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.svm.kernels import LiftedModel, fit_lifted
from playground.svm.validation import can_validate
from playground.ui.screens.screen import Screen
from playground.ui.screens.tables import Paging


def show_panel(screen: Screen, tabs: Mapping[str, str], with_tabs: bool = True) -> None:
    """`tabs` maps each panel that the page offers to its title."""
    scene = screen.scene
    panel = scene.panel if scene.panel in tabs else ""
    names = _PREPARE[panel](screen) if panel in _PREPARE else {}
    screen.slot("panel", "panel", panel=panel, tabs=tabs if with_tabs else {}, **names)
    if "hinge" in scene.show:
        _hinge(screen)


def _hinge(screen: Screen) -> None:
    desk, margins, losses = screen.desk, screen.facts.margins, "losses" in screen.scene.show
    margins = np.empty(0) if margins is None else margins
    # Through a drag and its release the axes hold still, so that it is the dots that move.
    steady = screen.message.live or not screen.receipt.edits
    limits = desk.hinge_limits = hinge_limits(margins, desk.hinge_limits if steady else (0, 0))
    builder, y = (
        FigureBuilder(RenderOptions(size=min(screen.options.size, 1.5))),
        screen.facts.y[: len(margins)],
    )
    key = screen.scores_key, builder.options, limits, losses
    screen.figure("hinge", key, lambda: hinge_figure(builder, margins, y, limits, losses))


def _points(screen: Screen) -> dict[str, Any]:
    paging = Paging(screen.facts.n, screen.desk.table_page)
    return {"paging": paging, "rows": _support_first(screen.facts, paging).tolist()}


def _support_first(facts: Facts, paging: Paging) -> Ints:
    model = facts.fit or facts.region
    order = np.argsort(model.alpha == 0, kind="stable") if model and paging.last else np.arange(facts.n)
    return order[paging.rows.start : paging.rows.stop]


def _space(screen: Screen) -> dict[str, Any]:
    scene, model = screen.scene, screen.facts.outcome.linear
    if model:
        key = screen.fit_key, scene.view, scene.x, scene.y, screen.options.size
        screen.figure("space", key, lambda: score_plane_figure(scene, model.line, screen.options))
    return {}


def _lift(screen: Screen) -> dict[str, Any]:
    scene = screen.scene
    if not all(scene.points.class_sizes):
        return {"lifted": None, "trouble": "The lift needs points of both classes."}
    if scene.standardise:
        scene = replace(
            scene, points=PointSet(screen.facts.features, scene.points.y), standardise=False
        ).framed()
    key = screen.scene.points.key, screen.scene.standardise, scene.effective_C
    lifted, trouble = screen.desk.memo.recall("lift", key, lambda: _fit_lifted(scene))
    screen.figure(
        "lift", (key, scene.view, screen.options.size), lambda: lift_figure(scene, lifted, screen.options)
    )
    return {"lifted": lifted, "trouble": trouble}


def _fit_lifted(scene: Scene) -> tuple[LiftedModel | None, str]:
    try:
        return fit_lifted(scene.points.X, scene.points.y, scene.effective_C), ""
    except ValueError as error:
        return None, str(error)


def _tune(screen: Screen) -> dict[str, Any]:
    scene = screen.scene
    if screen.facts.kernel not in ("rbf", "poly") or not can_validate(scene.points.y):
        return {"job": None}
    shape = (scene.degree, scene.coef0) if scene.kernel == "poly" else ()
    key = scene.points.key, scene.standardise, shape
    job = screen.study("tune", key, lambda: studies.tune(scene))
    if tuning := job.result:
        marked = key, scene.C, scene.gamma, screen.options.size
        screen.figure("tune", marked, lambda: tuning_figure(tuning, scene, screen.options))
    return {"job": job}


_PREPARE = {"points": _points, "3d": _space, "lift": _lift, "tune": _tune}
