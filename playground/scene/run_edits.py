"""The edits that steer SMO by hand, and what any other edit does to a run."""

from dataclasses import replace

import numpy as np

from playground.scene.runs import DUAL_METHODS, plan_of, running
from playground.scene.scene import Scene
from playground.scene.values import SceneError
from playground.scene.weights import row_alphas
from playground.steps import finish


def with_alpha(scene: Scene, row: int, alpha: float) -> Scene:
    return replace(scene, alphas=row_alphas(dict(scene.alphas) | {row: alpha}), pair=None)


def frozen(scene: Scene) -> Scene:
    """With the multipliers on screen as the ones to start from."""
    plan = plan_of(replace(scene, method=scene.method or "smo"))
    if plan is None or plan.method not in DUAL_METHODS:
        raise SceneError("There are no multipliers to start from.")
    run = finish(running(replace(plan, iterations=min(plan.iterations, scene.iteration))))
    if not run.last and (run.may_start or plan.method == "alpha"):
        return replace(scene, pair=None, iteration=0)  # typed fractions stay as they are
    # Fourteen digits drop the dust of 0.9999999999999999, and keep a multiplier at its bound.
    alpha, most = run.dual_step(run.last).alpha.tolist(), (run.data.weights * (run.data.C or 0)).tolist()
    tidy = [one if one == bound else float(f"{one:.14g}") for one, bound in zip(alpha, most, strict=True)]
    return replace(scene, alphas=row_alphas(dict(enumerate(tidy))), pair=None, iteration=0)


def after_pair(scene: Scene, first: float, second: float) -> Scene:
    """One step on these two points, counted from 1."""
    stepped = replace(frozen(scene), method="smo", pair=(first, second), iteration=1)
    plan = plan_of(stepped)
    if plan is None or plan.pair is None:
        raise SceneError("Pick two different points.")
    if not finish(running(replace(plan, iterations=0))).may_start:
        raise SceneError("SMO needs an α with 0 ≤ α ≤ C and Σαy = 0 to start from.")
    return stepped


def restarted(before: Scene, after: Scene) -> Scene:
    """A run starts again if it is no longer the same one. Multipliers stay for as long as their rows do."""
    if not (after.iteration or after.alphas or after.pair) or after.iteration != before.iteration:
        return after
    if not np.array_equal(after.points.y[: len(before.points)], before.points.y):
        after = replace(after, alphas=(), pair=None)
    old, new = (plan_of(replace(one, method=one.method or "smo", iterations=1)) for one in (before, after))
    return after if old == new else replace(after, iteration=0)
