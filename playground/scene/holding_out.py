"""The edits that make and remove test points."""

from dataclasses import replace

import numpy as np

from playground.scene.points import PointSet
from playground.scene.samples import NONE, held_out_rows, within_limit
from playground.scene.scene import Scene
from playground.svm.line import Pair


def held_out(scene: Scene) -> Scene:
    """With its `holdout` share moved to the test points. Those that were there go back first."""
    if scene.dataset and not scene.edited and not scene.weights:
        return replace(scene.regenerated(), view=scene.view, alphas=(), pair=None)
    whole = scene.with_points(scene.points.plus(scene.held))
    rows = held_out_rows(whole.points, scene.holdout, scene.test_seed)
    return replace(whole.keeping(~rows), held=within_limit(whole.points.among(rows)))


def toggled(scene: Scene, at: Pair, label: int, pointer: Pair, reach: Pair) -> Scene:
    """One of the user's own that is within `reach` of the pointer goes. Otherwise a new one comes."""
    with np.errstate(all="ignore"):
        distances = np.hypot(*((scene.test.X - pointer) / reach).T)
    is_hit = (distances <= 1) | np.equal(scene.test.X, at).all(axis=1) & (scene.test.y == label)
    if is_hit.any():
        nearest = np.where(is_hit, distances, np.inf).argmin()
        return replace(scene, test=scene.test.among(np.arange(len(distances)) != nearest))
    return replace(scene, test=within_limit(scene.test.plus(PointSet([at], [label]))))


def without_tests(scene: Scene) -> Scene:
    return replace(scene, holdout=0.0, held=NONE, test=NONE, fresh=0)
