"""The browser's own copy of a scene, from which it can bring a new session up to date."""

import base64
import hashlib
import json
from dataclasses import replace
from typing import Any

import numpy as np

from playground.figures.builder import binary
from playground.scene.link import changed_settings
from playground.scene.points import PointSet
from playground.scene.scene import Scene, assemble
from playground.scene.values import SceneError


def points_part(points: PointSet) -> dict[str, Any]:
    return {
        "x": binary(points.X[:, 0]),
        "y": binary(points.X[:, 1]),
        "label": binary(points.y, "i1"),
    }


def settings_part(scene: Scene) -> dict[str, Any]:
    return {"settings": changed_settings(scene), "edited": scene.edited, "private": scene.private}


def short_key(part: dict[str, Any]) -> object:
    """Stands for a `settings_part`, whose test points can be long."""
    return part | {
        "settings": {name: hash(text) if len(text) > 200 else text for name, text in part["settings"].items()}
    }


def name_of(scene: Scene) -> str:
    """Made from all that a copy holds, so that one name can never come to mean another scene."""
    content = json.dumps([scene.points.digest, settings_part(scene)])
    return hashlib.sha256(content.encode()).hexdigest()[:20]


def restore(snapshot: object) -> Scene:
    match snapshot:
        case {"settings": dict(settings), "x": str(x), "y": str(y), "label": str(label), **flags}:
            try:
                X = np.column_stack([np.frombuffer(base64.b64decode(column), "<f8") for column in (x, y)])
                labels = np.frombuffer(base64.b64decode(label), "i1")
            except ValueError:
                raise SceneError("The copy that this browser kept is damaged.") from None
            scene = assemble({name: str(text) for name, text in settings.items()}, PointSet(X, labels))
            # An edit may have reached the points after the settings were noted.
            untouched = (
                not flags.get("edited") and scene.dataset and scene.regenerated().points == scene.points
            )
            return replace(scene, edited=not untouched, private=bool(flags.get("private")))
    raise SceneError(
        "This address points to a scene kept in one browser, and it is not in this one, or was deleted. "
        "Ask its owner to press Share for a link or a scene file."
    )
