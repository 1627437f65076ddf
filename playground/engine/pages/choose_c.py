"""The Choose C page."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.render import log_stops
from playground.figures import studies as figures
from playground.results.analysis import Analysis
from playground.results.no_solution import TooManyPoints
from playground.results.solve import solving
from playground.scene import studies
from playground.scene.scene import Scene
from playground.scene.studies import Span
from playground.steps import at_once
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
    varies_gamma=True,
)
TOO_FEW = "There are too few points for cross-validation: it needs at least 3 of each class."
PATH_CHARTS = {"width": "Width", "slack": "Total slack Σξ", "alpha": "Each α, as a share of C"}


def compose(builder: FrameBuilder) -> None:
    scene = builder.scene
    builder.datasets()
    builder.controls("kernel", "margin", "shape")
    builder.slot("readouts", "readouts")
    key = (
        scene.against,
        replace(scene.problem, C=1.0) if scene.against == "C" else replace(scene.problem, gamma=1.0),
    )
    # The charts belong to the points as they were, and stay while one is dragged.
    if builder.message.live and not builder.cache.has("span", key):
        return
    if obstacle := _obstacle(builder):
        builder.slot("panel", "choose_c", obstacle=obstacle)
        builder.slot("below")
        return
    job = builder.jobs.run("span", key, lambda: at_once(studies.span_of, scene))
    names = _PREPARE[scene.panel](builder, key, job.result) if job.result else {"job": job}
    builder.slot("panel", "choose_c", **{"obstacle": ""} | names)
    if job.result and not builder.message.live:
        _show_three(builder, job.result.grid)


def _obstacle(builder: FrameBuilder) -> str:
    scene = builder.scene
    if "C" not in scene.parameters:
        return "The one-class SVM has no C. Pick another kernel."
    if not scene.problem.has_both_classes:
        return "Choosing C needs points of both classes."
    return "There are too many points for a kernel." * isinstance(builder.analysis.result, TooManyPoints)


def _validation(builder: FrameBuilder, key: Hashable, span: Span) -> dict[str, Any]:
    scene = builder.scene
    if not can_validate(scene.points.y):
        return {"obstacle": TOO_FEW}
    key = key, scene.test_points
    job = builder.jobs.run("validation", key, lambda: studies.validate(scene, span.grid))
    if found := job.result:
        build = partial(figures.validation_figure, found, builder.chart_options)
        builder.figure(
            "validation", "Error", (key, builder.chart_options), build, marks_C=scene.against == "C"
        )
    return {"job": job, "grid": span.grid, "folds": len(stratified_folds(scene.points.y))}


def _path(builder: FrameBuilder, key: Hashable, span: Span) -> dict[str, Any]:
    scene = builder.scene
    job = builder.jobs.run("path", key, lambda: studies.follow_path(scene, span))
    if path := job.result:
        for name, title in PATH_CHARTS.items():
            build = partial(figures.path_figure, path, scene.points.y, name, builder.chart_options)
            units = " in standard units" if scene.standardise else ""
            units = units if scene.kernel == "linear" else " in feature space"
            builder.figure(
                name, title + units * (name == "width"), (key, builder.chart_options), build, marks_C=True
            )
    first, last = (round(math.log10(C)) for C in (span.grid[0], span.grid[-1]))
    return {"job": job, "grid": span.grid, "stops": log_stops(first, last)}


def _held_out(builder: FrameBuilder, key: Hashable, span: Span) -> dict[str, Any]:
    scene, key = builder.scene, (key, builder.scene.effective_C)
    judged, job = builder.analysis.judged, None
    if judged is None and not builder.analysis.is_under_way:
        return {"obstacle": "There is no fit to judge."}
    if judged and all(scene.test_points.class_sizes):
        key, held_out = (key, scene.test_points), judged.test
    elif not can_validate(scene.points.y):
        return {"obstacle": TOO_FEW}
    else:
        job = builder.jobs.run("held out", key, lambda: studies.hold_out(scene))
        held_out = job.result
    if held_out:
        build = partial(figures.roc_figure, held_out, builder.chart_options)
        builder.figure("roc", f"ROC curve, {_setting(scene)}", (key, builder.chart_options), build)
    return {"job": job, "scored": held_out, "setting": _setting(scene)}


def _show_three(builder: FrameBuilder, grid: list[float]) -> None:
    now, three = builder.analysis, {"present": builder.analysis}
    against = now.scene.against
    for name, value in (("small", grid[len(grid) // 5]), ("large", grid[-1])):
        scene = (
            replace(now.scene, margin="soft", C=value) if against == "C" else replace(now.scene, gamma=value)
        )
        if result := builder.jobs.run(name, scene.problem, partial(solving, scene.problem)).result:
            three[name] = Analysis(scene, result)
    if len(three) < 3 or now.is_under_way:
        return
    three = dict(sorted(three.items(), key=lambda item: getattr(item[1].scene.problem, against) or math.inf))
    titles = {name: ("Now: " if at is now else "") + _setting(at.scene) for name, at in three.items()}
    for name, at in three.items():
        build = partial(figures.small_figure, now.scene, at.result.draw_boundary)
        builder.figure(name, titles[name], (at.scene.problem, now.scene.view), build)
    builder.slot("below", "three", three=three, titles=titles)


def _setting(scene: Scene) -> str:
    if scene.against == "gamma":
        return f"γ = {number(scene.gamma)}"
    return f"C = {number(scene.C)}" if scene.effective_C else "hard margin"


_PREPARE = {"": _validation, "path": _path, "roc": _held_out}
