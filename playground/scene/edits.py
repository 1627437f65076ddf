"""Edits as they come from the browser: plain data that turns one scene into the next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from playground.scene import holding_out, pins, run_edits, tools
from playground.scene.handles import drag_handle
from playground.scene.points import PointSet
from playground.scene.scene import Scene, dataset_scene, new_origin
from playground.scene.settings import MAX_ITERATIONS, read_setting
from playground.scene.values import SceneError, quoted, read_number
from playground.scene.weights import HEAVIEST, LIGHTEST, read_weight, row_weights
from playground.text import exact

Edit = Mapping[str, Any]
NEXT_WEIGHT: dict[float, float] = {1: 3.0, 3: 10.0, 10: 0.0}


def apply(scene: Scene, edit: Edit) -> Scene:
    match edit:
        case {"op": "alpha", "value": value}:
            return run_edits.with_alpha(scene, find_row(scene, edit), _number(str(value).strip() or 0))
        case {"op": "advance", "value": int(by), "last": int(last)}:
            return replace(
                scene, iteration=min(max(min(scene.iteration, last) + by, 0), last, MAX_ITERATIONS)
            )
    return run_edits.restarted(scene, _apply(scene, edit))


def _apply(scene: Scene, edit: Edit) -> Scene:
    X, y = scene.points.X, scene.points.y
    match edit:
        case {"op": "add", "points": list(points), "label": int(label)}:
            return scene.with_points(scene.points.plus(PointSet(points, [label] * len(points))))
        case {"op": "move", "to": [first, second]}:
            return _placed(scene, find_row(scene, edit), {0: first, 1: second})
        case {"op": "type", "axis": int(axis), "value": value} if axis in (0, 1):
            return _placed(scene, find_row(scene, edit), {axis: value})
        case {"op": "append", "x": first, "y": second, "label": sign}:
            at = _number(first), _number(second)
            added = scene.with_points(scene.points.plus(PointSet([at], [_number(sign)])))
            return _keeping_in_view(added.with_typed(at), len(y))
        case {"op": "erase"}:
            return scene.keeping(np.arange(len(y)) != find_row(scene, edit))
        case {"op": "flip"}:
            return scene.with_points(PointSet(X, np.where(np.arange(len(y)) == find_row(scene, edit), -y, y)))
        case {"op": "clear"}:
            return replace(
                holding_out.without_tests(scene).with_other_points(PointSet()), origin=new_origin()
            )
        case {
            "op": "test_point",
            "to": [x1, x2],
            "label": int(label),
            "pointer": [p1, p2],
            "reach": [r1, r2],
        }:
            at, pointer, reach = (
                (_number(one), _number(other)) for one, other in ((x1, x2), (p1, p2), (r1, r2))
            )
            return holding_out.toggled(scene, at, label, pointer, reach)
        case {"op": "weigh"}:
            return _weighed(scene, find_row(scene, edit), edit.get("value"))
        case {"op": "pin_settings", "value": str(kernel)}:
            return pins.with_pin(scene, kernel)
        case {"op": "use_pin", "value": str(pin)}:
            pinned = pins.as_pinned(scene, pin)
            return pinned if pinned.standardise == scene.standardise else pinned.framed()
        case {"op": "unpin", "value": str(pin)}:
            return replace(scene, pins=tuple(other for other in scene.pins if other != pin))
        case {"op": "set", "name": "ratio", "value": str(ratio)}:
            return replace(scene, class_weight=(1.0, _number(ratio, LIGHTEST, HEAVIEST)))
        case {"op": "load", "value": str(dataset)}:
            return with_data(scene, dataset_scene(dataset))
        case {"op": "fit_view"}:
            return scene.framed()
        case {"op": "layer", "name": str(layer), "value": shown}:
            layers = read_setting("show", layer)
            return replace(scene, show=scene.show | layers if shown == "on" else scene.show - layers)
        case {"op": "set", "name": "probe" | "line" as name, "part": int(part), "value": value}:
            return _set_part(scene, name, part, value)
        case {"op": "set", "name": str(name), "value": str(text)} if name not in (
            "dataset",
            "lesson",
            "step",
        ):
            return _set(scene, name, text)
        case {"op": "tune", "x": gamma, "y": C}:
            return _set(_set(scene, "gamma", str(gamma)), "C", str(C))
        case {"op": "handle", "name": str(name), "to": [first, second]}:
            return drag_handle(scene, name, np.array([_number(first), _number(second)]))
        case {"op": str(tool)} if tool in tools.TOOLS:
            return tools.TOOLS[tool](scene)
    raise SceneError(f"The edit {quoted(edit.get('op'))} is unknown or incomplete.")


def with_data(scene: Scene, data: Scene) -> Scene:
    """New points, looked at in the same way as the old."""
    kept: tuple[str, ...] = (
        "snap",
        "fractions",
        "names",
        "show",
        "panel",
        "present",
        "kernel",
        "lesson",
        "step",
    )
    kept += ("features", "pins", "against", "method", "iterations", "batch", "slow")
    return replace(data, **{name: getattr(scene, name) for name in kept})


def _set(scene: Scene, name: str, text: str) -> Scene:
    changed = scene.with_settings({name: text})
    if name == "C":
        return replace(changed, margin="soft")
    if name == "standardise":
        return changed.in_new_units(scene)
    if name == "holdout" or (name == "test_seed" and scene.holdout):
        return holding_out.held_out(changed) if changed != scene else scene
    if name == "alphas":
        return replace(changed, pair=None)
    if name == "features":
        changed = replace(changed, kernel="lifted", morph=1.0)
        return tools.place_probe(changed) if changed.features.has_landmark and not scene.probe else changed
    if name in ("n", "noise", "seed") and scene.has_generator:
        return _redrawn(scene, changed).in_new_units(scene) if changed != scene else scene
    return tools.start(changed) if name == "panel" else changed


def _redrawn(before: Scene, changed: Scene) -> Scene:
    """The data set drawn again. Points that were only added stay."""
    old, count = before.points, len(as_drawn := before.regenerated().points)
    added = PointSet(old.X[count:], old.y[count:])
    drawn = replace(changed, weights=(), alphas=(), pair=None).regenerated()
    if not len(added) or PointSet(old.X[:count], old.y[:count]) != as_drawn:
        return drawn
    return drawn.with_points(drawn.points.plus(added))


def _weighed(scene: Scene, row: int, value: object) -> Scene:
    """Without a value, it goes on to the next of a few that show what weights do."""
    try:
        weight = NEXT_WEIGHT.get(scene.weighed.get(row, 1), 1.0) if value is None else read_weight(str(value))
        return replace(scene, weights=row_weights(scene.weighed | {row: weight}))
    except SceneError as error:
        raise SceneError(f"For a weight, {error}.") from None


def _set_part(scene: Scene, name: str, part: int, value: object) -> Scene:
    parts = list(getattr(scene, name) or ())
    if not 0 <= part < len(parts):
        raise SceneError(f"There is no {name} to change.")
    parts[part] = _number(value)
    return scene.with_settings({name: ",".join(map(exact, parts))})


def find_row(scene: Scene, edit: Edit) -> int:
    """The point that the user touched. Its position decides, as an undo on the way may have renumbered it."""
    X = scene.points.X
    match edit:
        case {"index": int(index), "at": [first, second]}:
            at = [_number(first), _number(second)]
            if 0 <= index < len(X) and X[index].tolist() == at:
                return index
            for row in np.flatnonzero(np.equal(X, at).all(axis=1)):
                return int(row)
    raise SceneError("That point is no longer there.")


def _placed(scene: Scene, row: int, coordinates: dict[int, object]) -> Scene:
    X = scene.points.X.copy()
    for axis, value in coordinates.items():
        X[row, axis] = _number(value)
    moved = scene.with_points(PointSet(X, scene.points.y)).with_typed(map(_number, coordinates.values()))
    return moved if len(coordinates) == 2 else _keeping_in_view(moved, row)


def _keeping_in_view(scene: Scene, row: int) -> Scene:
    """A typed point can be anywhere, and one that lands off screen would look lost."""
    return scene if scene.view.contains(scene.points.X[row]) else scene.framed()


def _number(value: object, *limits: float) -> float:
    try:
        return read_number(str(value), *limits)
    except SceneError as error:
        raise SceneError(f"{error}.") from None
