"""The edits that steer SMO by hand, and what any other edit does to a run."""

from dataclasses import replace

from playground.scene.runs import DUAL_METHODS, Run, as_trained, plan_of, running
from playground.scene.scene import Scene
from playground.scene.values import SceneError
from playground.scene.weights import row_alphas
from playground.steps import finish
from playground.svm.training.smo import ceilings

MAX_REDONE = 100


def with_alpha(scene: Scene, row: int, alpha: float) -> Scene:
    return replace(scene, alphas=row_alphas(dict(scene.alphas) | {row: alpha}), pair=None)


def frozen(scene: Scene, known: Run | None) -> Scene:
    """With the multipliers on screen as the ones to start from. `known` is the run, if that is worked out."""
    plan = plan_of(as_trained(scene))
    if plan is None or plan.method not in DUAL_METHODS:
        raise SceneError("There are no multipliers to start from.")
    wanted = min(plan.iterations, scene.iteration)
    if known is None and wanted > MAX_REDONE:
        raise SceneError("The run is still being worked out. Try again in a moment.")
    run = known or finish(running(replace(plan, iterations=wanted)))
    if not min(wanted, run.last) and (run.may_start or plan.method == "alpha"):
        return replace(scene, pair=None, iteration=0)  # typed fractions stay as they are
    # Fourteen digits drop the dust of 0.9999999999999999, and keep a multiplier at its bound.
    alpha, most = run.dual_step(min(wanted, run.last)).alpha.tolist(), ceilings(run.data).tolist()
    tidy = [one if one == bound else float(f"{one:.14g}") for one, bound in zip(alpha, most, strict=True)]
    return replace(scene, alphas=row_alphas(dict(enumerate(tidy))), pair=None, iteration=0)


def after_pair(scene: Scene, known: Run | None, first: str, second: str) -> Scene:
    """One step on these two points, counted from 1."""
    stepped = replace(frozen(scene, known), method="smo", iteration=1).with_settings(
        {"pair": f"{first},{second}"}
    )
    plan = plan_of(stepped)
    if plan is None or plan.pair is None:
        raise SceneError("Pick two different points.")
    if not Run(plan).may_start:
        raise SceneError("SMO needs an α with 0 ≤ α ≤ C and Σαy = 0 to start from.")
    return stepped


def restarted(before: Scene, after: Scene) -> Scene:
    """A run starts again if it is no longer the same one."""
    if not after.iteration or after.iteration != before.iteration:
        return after
    old, new = (plan_of(replace(as_trained(one), iterations=1)) for one in (before, after))
    return after if old == new else replace(after, iteration=0)
