"""The edits behind the probe, the user's own line, the pin and the demonstrations."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from playground.ratio import as_float
from playground.scene.handles import with_line
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.values import SceneError, write_numbers
from playground.svm.linear import LinearModel, solve_linear
from playground.text import is_plain

COMPARISONS = {"logistic", "losses"}


def start(scene: Scene) -> Scene:
    """Opening a tool's panel puts the tool to work, unless it already is."""
    match scene.panel:
        case "":
            return replace(scene, show=scene.show | {"hinge"})
        case "probe" if scene.probe is None:
            return place_probe(scene)
        case "line" if scene.line is None:
            return place_line(scene)
        case "pin" if scene.pin is None and (model := _linear_fit(scene)):
            return _pinned(scene, model)
        case "compare" if not scene.show & COMPARISONS:
            return replace(scene, show=scene.show | COMPARISONS)
    return scene


def place_probe(scene: Scene) -> Scene:
    return replace(scene, probe=scene.view.snapped(scene.view.centre + scene.view.reach * (0, 0.115)))


def place_line(scene: Scene) -> Scene:
    """Near the optimum but visibly off it, so that there is something to improve."""
    best, view = _linear_fit(scene), scene.view
    slope = best.w * view.reach if best and best.line.is_drawable else np.array([1.0, 1.0])
    angle = np.arctan2(slope[1], slope[0]) - 0.45
    w = np.array([np.cos(angle), np.sin(angle)]) * 8 / view.reach
    return with_line(replace(scene, times=1.0), w, view.centre)


def match_optimum(scene: Scene) -> Scene:
    model = _fitted(scene)
    exact = (*model.exact.w, model.exact.b) if model.exact else ()
    line = tuple(map(as_float, exact)) if exact and all(map(is_plain, exact)) else (*model.w, model.b)
    return replace(scene, times=1.0).with_settings({"line": write_numbers(line)})


def pin(scene: Scene) -> Scene:
    return _pinned(scene, _fitted(scene))


def _pinned(scene: Scene, model: LinearModel) -> Scene:
    return scene.with_settings({"pin": write_numbers((*model.w, model.b, model.C or 0))})


def keep_support(scene: Scene) -> Scene:
    """The old fit stays as a ghost, so that anyone can see whether the new one moved."""
    model = _fitted(scene)
    return _pinned(scene, model).keeping(model.alpha > 0)


def add_outlier(scene: Scene) -> Scene:
    """A −1 point in the middle of class +1."""
    plus = scene.points.X[scene.points.y > 0]
    if not len(plus):
        raise SceneError("An outlier needs class +1 points to lie among.")
    framed = scene.framed()
    outlier = PointSet([framed.view.snapped(plus.mean(axis=0))], [-1])
    return (scene if scene.view.contains(outlier.X[0]) else framed).with_points(scene.points.plus(outlier))


def jiggle(scene: Scene) -> Scene:
    X, view = scene.points.X, scene.view
    shake = np.random.default_rng(zlib.crc32(X.tobytes())).normal(size=X.shape) * view.reach * 0.025
    shaken = [
        np.round(column, places + 1) for column, places in zip((X + shake).T, view.snap_places, strict=True)
    ]
    return scene.with_points(PointSet(np.column_stack(shaken), scene.points.y))


def _linear_fit(scene: Scene) -> LinearModel | None:
    with suppress(ValueError):
        if scene.straight().problem.has_both_classes:
            return solve_linear(scene.straight().problem)
    return None


def _fitted(scene: Scene) -> LinearModel:
    model = _linear_fit(scene)
    if model is None:
        raise SceneError("There is no fit yet. It needs both classes, and a soft margin if they overlap.")
    return model


TOOLS: dict[str, Callable[[Scene], Scene]] = {
    tool.__name__: tool
    for tool in (place_probe, place_line, match_optimum, pin, keep_support, add_outlier, jiggle)
}
