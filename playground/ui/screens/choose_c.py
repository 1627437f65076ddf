"""The Choose C page."""

import math
from collections.abc import Hashable
from functools import cache, partial
from typing import Any

from playground.figures import studies as figures
from playground.figures.builder import Figure
from playground.scene import studies
from playground.scene.facts import Facts
from playground.svm.validation import can_validate, stratified_folds
from playground.ui.render import log_stops
from playground.ui.screens.screen import Screen

PATH_CHARTS = ("width", "slack", "terms", "support", "alpha")


def compose(screen: Screen) -> None:
    screen.slot("readouts", "readouts")
    scene = screen.scene
    key = scene.points.key, scene.standardise
    screen.controls("dataset", "margin", "standardise")
    if not all(scene.points.class_sizes):
        screen.slot("panel", "path", job=None)
        screen.slot("below")
    elif not screen.message.live or screen.desk.memo.knows("path", key):
        _show_path(screen, key)


def _show_path(screen: Screen, key: Hashable) -> None:
    scene = screen.scene
    job = screen.study("path", key, lambda: studies.follow_path(scene))
    if job.result is None:
        screen.slot("panel", "path", job=job, path=None, stops=[])
        return
    path, grid = job.result
    charts = cache(lambda: figures.path_figures(path, scene.points.y))
    for name in PATH_CHARTS:
        screen.figure(name, key, partial(lambda name: charts()[name], name))
    stops = log_stops(round(math.log10(grid[0])), round(math.log10(grid[-1])))
    screen.slot("panel", "path", job=job, path=path, stops=stops)

    if screen.message.live:
        return
    trio = {"small": grid[len(grid) // 5], "present": scene.effective_C, "large": grid[-1]}
    fits = {name: _at(screen, name, key, C) for name, C in trio.items()}
    for name, facts in fits.items():
        screen.figure(name, (key, trio[name], scene.view), partial(_small, screen, facts))
    screen.slot("below", "validation", trio=fits, **_validation(screen, key, grid))


def _at(screen: Screen, name: str, key: Hashable, C: float | None) -> Facts:
    if name == "present":
        return screen.facts
    return screen.desk.memo.recall(name, (key, C), lambda: screen.facts.at(C=C))


def _small(screen: Screen, facts: Facts) -> Figure:
    return figures.small_figure(screen.scene, facts.outcome)


def _validation(screen: Screen, key: Hashable, grid: list[float]) -> dict[str, Any]:
    scene = screen.scene
    if not can_validate(scene.points.y):
        return {"job": None}
    job = screen.study("validation", key, lambda: studies.validate(scene, grid))
    held = screen.study("held out", (key, scene.C), lambda: studies.hold_out(scene))
    if validation := job.result:
        screen.figure("validation", key, lambda: figures.validation_figure(validation))
    if held_out := held.result:
        screen.figure("roc", (key, scene.C), lambda: figures.roc_figure(held_out))
    return {"job": job, "held": held, "folds": len(stratified_folds(scene.points.y))}
