"""A small picture of each built-in data set, to choose it by."""

from functools import cache

import numpy as np

from playground.scene.scene import dataset_scene

SIZE = np.array([60, 40])


@cache
def thumbnail(dataset: str) -> dict[int, tuple[str, float]]:
    """For each class, an SVG path of dots and their width. A square cap on a slanting dot makes a diamond."""
    scene = dataset_scene(dataset)
    window, (X, y) = scene.view.filling(SIZE[0] / SIZE[1]), (scene.points.X, scene.points.y)
    places = (X - window.corners[3]) / np.ptp(window.corners, axis=0) * SIZE * (1, -1)
    return {
        label: (
            "".join(f"M{across:.0f} {down:.0f}l.1.1" for across, down in places[y == label]),
            5 if len(y) < 20 else 2.4,
        )
        for label in (1, -1)
    }
