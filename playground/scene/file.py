"""A scene as a JSON file."""

import json
from dataclasses import replace

from playground.data.tables.errors import MAX_BYTES
from playground.scene.link import VERSION, changed_settings, check_version
from playground.scene.points import MAX_POINTS, PointSet
from playground.scene.scene import Scene, assemble
from playground.scene.values import SceneError

FORMAT = "svm-playground-scene"


def write_file(scene: Scene) -> str:
    X, y = scene.points.X, scene.points.y
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "settings": changed_settings(scene),
            "points": {"x": X[:, 0].tolist(), "y": X[:, 1].tolist(), "label": y.tolist()},
        }
    )


def is_scene_file(data: bytes) -> bool:
    """No table starts like a JSON object. The bytes that are skipped are byte-order marks and white space."""
    return data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_file(data: bytes) -> Scene:
    if len(data) > MAX_BYTES:
        raise SceneError(f"It is larger than the limit of {MAX_BYTES // 10**6} MB.")
    # Every value costs tens of bytes once parsed, so count them first. The spare is for settings and names.
    if sum(map(data.count, (b"[", b"{", b","))) > 3 * MAX_POINTS + 1_000:
        raise SceneError(f"It holds more than a scene of {MAX_POINTS:,} points, which is the limit.")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise SceneError(f"It is cut off or damaged ({error}).") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise SceneError("It is JSON, but not a scene file.")
    check_version(content.get("version"))
    match content:
        case {"settings": dict(settings), "points": {"x": list(x), "y": list(y), "label": list(labels)}} if (
            len(x) == len(y) == len(labels) <= MAX_POINTS
        ):
            points = PointSet(list(zip(x, y, strict=True)), labels)
            return replace(
                assemble({name: str(text) for name, text in settings.items()}, points), private=True
            )
    raise SceneError(f"It needs settings, and x, y and label lists of one length, at most {MAX_POINTS:,}.")
