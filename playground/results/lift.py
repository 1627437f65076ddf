"""The best plane through the lifted points, and what to say of it."""

from dataclasses import dataclass, replace

from playground.results.two_class import mistakes
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.steps import Steps
from playground.svm.kernels.lifted import LiftedModel, fitting_lifted
from playground.svm.kernels.limits import MAX_POINTS
from playground.svm.problem import Problem
from playground.svm.separation import NotSeparable


@dataclass(frozen=True)
class Lift:
    verdict: str
    model: LiftedModel | None = None
    """None if there is no plane."""


def as_lifted(scene: Scene) -> Scene:
    """With the points that are lifted, which are in standard units while standardising is on."""
    if not scene.standardise:
        return scene
    points = PointSet(scene.as_solved(scene.points.X), scene.points.y)
    return replace(scene, points=points, standardise=False, x="standardised x₁", y="standardised x₂").framed()


def lifting(scene: Scene) -> Steps[Lift]:
    if not all(scene.points.class_sizes):
        return Lift("A plane needs points of both classes.")
    if len(scene.points) > MAX_POINTS:
        return Lift(f"A plane is fitted to at most {MAX_POINTS:,} points.")
    try:
        model = yield from fitting_lifted(Problem(as_lifted(scene).points, "lifted", C=scene.effective_C))
    except NotSeparable:
        return Lift("Even up there no plane separates the classes. A soft margin finds the best try.")
    except ValueError:
        can_standardise = replace(scene.problem, kernel="poly").is_badly_scaled
        remedy = "standardising" if can_standardise else "a soft margin with a lower C"
        return Lift(f"No plane could be found. Try {remedy}.")
    if not model.norm:
        return Lift("Up there the best w is 0: no plane is worth its cost.")
    return Lift(f"Up there the best plane makes {mistakes(model.functional_margin)}.", model)
