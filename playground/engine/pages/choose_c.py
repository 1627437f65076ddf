"""The Choose C page."""

import math
from collections.abc import Hashable
from functools import cache, partial
from typing import Any

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.render import log_stops
from playground.figures import studies as figures
from playground.figures.builder import Figure
from playground.results.analysis import Analysis
from playground.scene import studies
from playground.svm.validation import can_validate, stratified_folds

PAGE = Page(name="choose_c", title="Choose C", path="choose_c", layout="charts brief")
PATH_CHARTS = ("width", "slack", "terms", "support", "alpha")


def compose(builder: FrameBuilder) -> None:
    builder.slot("readouts", "readouts")
    scene = builder.scene
    key = scene.points, scene.standardise
    builder.controls("dataset", "margin", "standardise")
    if not all(scene.points.class_sizes):
        builder.slot("panel", "path", job=None)
        builder.slot("below")
    elif not builder.message.live or builder.cache.has("path", key):
        _show_path(builder, key)


def _show_path(builder: FrameBuilder, key: Hashable) -> None:
    scene = builder.scene
    job = builder.jobs.run("path", key, lambda: studies.follow_path(scene))
    if job.result is None:
        builder.slot("panel", "path", job=job, path=None, stops=[])
        return
    path, grid = job.result
    charts = cache(lambda: figures.path_figures(path, scene.points.y))
    for name in PATH_CHARTS:
        builder.figure(name, key, partial(lambda name: charts()[name], name))
    stops = log_stops(round(math.log10(grid[0])), round(math.log10(grid[-1])))
    builder.slot("panel", "path", job=job, path=path, stops=stops)

    if builder.message.live:
        return
    trio = {"small": grid[len(grid) // 5], "present": scene.effective_C, "large": grid[-1]}
    fits = {name: _at(builder, name, key, C) for name, C in trio.items()}
    for name, analysis in fits.items():
        builder.figure(name, (key, trio[name], scene.view), partial(_small, builder, analysis))
    builder.slot("below", "validation", trio=fits, **_validation(builder, key, grid))


def _at(builder: FrameBuilder, name: str, key: Hashable, C: float | None) -> Analysis:
    if name == "present":
        return builder.analysis
    return builder.cache.get(name, (key, C), lambda: builder.analysis.at(C=C))


def _small(builder: FrameBuilder, analysis: Analysis) -> Figure:
    return figures.small_figure(builder.scene, analysis.result.line)


def _validation(builder: FrameBuilder, key: Hashable, grid: list[float]) -> dict[str, Any]:
    scene = builder.scene
    if not can_validate(scene.points.y):
        return {"job": None}
    job = builder.jobs.run("validation", key, lambda: studies.validate(scene, grid))
    held = builder.jobs.run("held out", (key, scene.C), lambda: studies.hold_out(scene))
    if validation := job.result:
        builder.figure("validation", key, lambda: figures.validation_figure(validation))
    if held_out := held.result:
        builder.figure("roc", (key, scene.C), lambda: figures.roc_figure(held_out))
    return {"job": job, "held": held, "folds": len(stratified_folds(scene.points.y))}
