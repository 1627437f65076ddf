"""The opening picture as SVG, which needs neither Plotly nor Python to show."""

from typing import Any

import numpy as np

from playground.figures.builder import Trace
from playground.figures.plane import Plane
from playground.figures.theme import RenderOptions
from playground.results.analysis import Analysis
from playground.scene.scene import Scene


def picture(scene: Scene, width: float, height: float) -> dict[str, Any]:
    """What picture.html needs. Places are in pixels of this size, from the top left."""
    plane = Plane(scene, RenderOptions(1, width, height))
    plane.make_room_for_invitation()
    figure = Analysis(scene).canvas(plane, with_points=False)

    def places(X: Any) -> Any:
        return (plane.room.to_pixels(np.reshape(X, (-1, 2))) * (1, -1) + (0, height)).round(1)

    def placed(trace: Trace) -> Trace:
        at = places(np.column_stack([trace["x"], trace["y"]]))
        pieces = (piece[~np.isnan(piece[:, 0])] for piece in np.split(at, np.flatnonzero(np.isnan(at[:, 0]))))
        return trace | {
            "at": at.tolist(),
            "path": "".join("M" + " ".join(map(str, piece.flat)) for piece in pieces if len(piece)),
        }

    corner, far = places([(scene.view.left, scene.view.top), (scene.view.right, scene.view.bottom)])
    return {
        "scene": scene,
        "margin": figure["layout"]["margin"],
        "box": [*corner.tolist(), *(far - corner).round(1).tolist()],
        "traces": [placed(trace) for trace in figure["data"] if "meta" not in trace],
        "points": list(
            zip(
                scene.points.X.tolist(), places(scene.points.X).tolist(), scene.points.y.tolist(), strict=True
            )
        ),
        "ticks": [
            [(tick, places([tick, tick])[0, axis]) for tick in plane.ticks(axis, 3)] for axis in (0, 1)
        ],
        "plane": {
            "corner": [plane.window.left, plane.window.top],
            "unit": (plane.room.pixel * (1, -1)).tolist(),
            "places": scene.view.snap_places,
            "reach": plane.point_size,
        },
    }
