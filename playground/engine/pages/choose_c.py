"""The Choose C page."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from playground.arrays import Floats
from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.render import log_stops
from playground.figures import studies as figures
from playground.results.no_solution import TooManyPoints
from playground.scene import studies
from playground.scene.scene import Scene
from playground.svm.validation import can_validate, stratified_folds
from playground.text import number

PAGE = Page(
    name="choose_c",
    title="Choose C",
    path="choose_c",
    layout="charts brief",
    as_fitted=lambda scene: scene.with_kernel_or("linear"),
    tabs={"": "Cross-validation", "path": "Path of C", "roc": "ROC and confusion"},
    tabs_in_view=3,
)
PATH_CHARTS = {"width": "Width of the street", "slack": "Total slack Σξ", "alpha": "Each α, as a share of C"}


def compose(builder: FrameBuilder) -> None:
    scene = builder.scene
    builder.datasets()
    builder.controls("kernel", "margin", "shape")
    builder.slot("readouts", "readouts")
    key, obstacle = replace(scene.problem, C=1.0), _obstacle(builder)
    # The charts belong to the points as they were, and stay while one is dragged.
    if builder.message.live and not builder.cache.has("span", key):
        return
    span = None if obstacle else builder.jobs.later("span", key, lambda: _span(scene))
    names = _PREPARE[scene.panel](builder, key, *span) if span else {"job": None}
    builder.slot("panel", "choose_c", obstacle=obstacle, **names)
    if obstacle:
        builder.slot("below")
    elif span and not builder.message.live:
        _show_three(builder, key, span[0])


def _obstacle(builder: FrameBuilder) -> str:
    scene = builder.scene
    if "C" not in scene.parameters:
        return "The one-class SVM has no C. Pick another kernel."
    if not all(scene.points.class_sizes):
        return "Choosing C needs points of both classes."
    return "There are too many points for a kernel." * isinstance(builder.analysis.result, TooManyPoints)


def _span(scene: Scene) -> tuple[list[float], Floats | None]:
    bends = studies.bends_of(scene)
    return studies.C_grid(scene, bends), bends


def _validation(builder: FrameBuilder, key: Hashable, grid: list[float], _: object) -> dict[str, Any]:
    scene = builder.scene
    if not can_validate(scene.points.y):
        return {"job": None, "too_few": True}
    job = builder.jobs.run("validation", key, lambda: studies.validate(scene, grid))
    if found := job.result:
        build = partial(figures.validation_figure, found)
        builder.figure("validation", "Cross-validated accuracy", key, build, marks_C=True)
    return {"job": job, "grid": grid, "folds": len(stratified_folds(scene.points.y))}


def _path(builder: FrameBuilder, key: Hashable, grid: list[float], bends: Floats | None) -> dict[str, Any]:
    scene = builder.scene
    job = builder.jobs.run("path", key, lambda: studies.follow_path(scene, grid, bends))
    if path := job.result:
        for name, title in PATH_CHARTS.items():
            build = partial(figures.path_figure, path, scene.points.y, name)
            builder.figure(name, f"{title}, against C", key, build, marks_C=True)
    return {
        "job": job,
        "grid": grid,
        "stops": log_stops(*(round(math.log10(C)) for C in (grid[0], grid[-1]))),
    }


def _held_out(builder: FrameBuilder, *_: object) -> dict[str, Any]:
    scene = builder.scene
    if not can_validate(scene.points.y):
        return {"job": None, "too_few": True}
    if builder.analysis.fit is None:
        return {"job": None, "has_no_fit": True}
    job = builder.jobs.run("held out", scene.problem, lambda: studies.hold_out(scene))
    if held_out := job.result:
        builder.figure(
            "roc", f"ROC curve, {_setting(scene)}", scene.problem, partial(figures.roc_figure, held_out)
        )
    return {"job": job, "setting": _setting(scene)}


def _show_three(builder: FrameBuilder, key: Hashable, grid: list[float]) -> None:
    now = builder.analysis
    small, large = (
        builder.jobs.later(name, (key, C), partial(now.at, C=C))
        for name, C in (("small", grid[len(grid) // 5]), ("large", grid[-1]))
    )
    if not (small and large):
        return
    three = {"small": small, "present": now, "large": large}
    titles = {name: f"{name.capitalize()}: {_setting(at.scene)}" for name, at in three.items()}
    for name, at in three.items():
        build = partial(figures.small_figure, now.scene, at.result.draw_boundary)
        builder.figure(name, titles[name], (at.scene.problem, now.scene.view), build)
    builder.slot("below", "three", three=three, titles=titles)


def _setting(scene: Scene) -> str:
    return f"C = {number(scene.C)}" if scene.effective_C else "hard margin"


_PREPARE: dict[str, Any] = {"": _validation, "path": _path, "roc": _held_out}
