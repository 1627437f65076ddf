"""What can be dragged besides the points: the probe, and the three handles of the user's own line."""

from dataclasses import replace

import numpy as np

from playground.arrays import Floats
from playground.scene.scene import Scene
from playground.scene.values import SceneError, write_numbers
from playground.svm.line import Line

# As shares of the view: how far a handle keeps from a point, and the places along its line that it may take.
CLEARANCE = 0.09
SLIDES = np.array([0, *(side * step / 20 for step in range(1, 9) for side in (-1, 1))])
ARMS = np.array([0.3, 0.25, 0.35, 0.2, 0.4, 0.15, 0.45, 0.5])
MAX_POINTS_CONSIDERED = 500


def handles(scene: Scene) -> dict[str, Floats]:
    """Where each is. Those of the line slide along it to keep off the points and each other."""
    found = {} if scene.probe is None else {"probe": np.array(scene.probe)}
    line, view = scene.own_line, scene.view
    if not (line and line.is_drawable):
        return found
    along = line.along / np.hypot(*(line.along / view.reach))
    taken = scene.points.X[:MAX_POINTS_CONSIDERED]

    def clearest(start: Floats, slides: Floats) -> Floats:
        nonlocal taken
        places = start + np.outer(slides, along)
        room = np.hypot(*((places[:, None] - taken) / view.reach).T).min(axis=0, initial=CLEARANCE)
        # In view if it can be, except for a handle that has no need to leave its usual place.
        best: Floats = places[0 if room[0] == CLEARANCE else np.argmax(room + view.contains(places))]
        taken = np.vstack([taken, best])
        return best

    pivot = clearest(line.project(scene.pivot or view.centre), SLIDES)
    return found | {
        "turn": clearest(pivot, ARMS),
        "widen": clearest(pivot + line.uphill, SLIDES),
        "shift": pivot,
    }


def drag_handle(scene: Scene, name: str, to: Floats) -> Scene:
    if name not in (places := handles(scene)):
        raise SceneError("That handle is no longer there.")
    if name == "probe":
        return replace(scene, probe=(float(to[0]), float(to[1])))
    line, typed, pivot = scene.own_line, np.array(scene.line), places["shift"]
    assert line is not None
    if name == "shift":
        return _through(scene, typed[:2], to)
    if name == "widen":
        # Stops short of the line itself, where w would be infinite.
        narrowest = 0.005 * np.hypot(*(line.w * scene.view.reach))
        largest = np.abs(typed[:2]).max()
        # One factor for w and b alike, so that the boundary stays exactly where it is.
        factor = _rounded(largest / max(abs(float(line.score(to))), narrowest), 3) / largest
        return scene.with_settings(
            {"line": write_numbers(tuple(_rounded(part, 13) for part in typed * factor))}
        )
    normal = Line(to[1] - pivot[1], pivot[0] - to[0], 0, scene.scale)
    return with_line(scene, normal.w * line.norm / normal.norm, pivot) if normal.norm else scene


def with_line(scene: Scene, w: Floats, pivot: Floats) -> Scene:
    """Rounded well below a pixel, so that its numbers are short."""
    return _through(scene, np.array([_rounded(part / scene.times, 4) for part in w]), pivot)


def _through(scene: Scene, w: Floats, pivot: Floats) -> Scene:
    unit = np.hypot(*(w * scene.view.reach))
    b = round(float(-w @ pivot), 4 - int(np.floor(np.log10(unit)))) if unit else 0.0
    at = [
        round(value, places + 2) for value, places in zip(pivot.tolist(), scene.view.snap_places, strict=True)
    ]
    return scene.with_settings({"line": write_numbers((*w, b)), "pivot": write_numbers(tuple(at))})


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
