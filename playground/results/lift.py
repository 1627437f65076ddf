"""The flat boundary among the features, and what to say of it."""

from dataclasses import dataclass, replace

from playground.results.curve import CurveResult
from playground.results.no_solution import Inseparable, Refused, TooManyPoints
from playground.results.result import Result
from playground.results.two_class import mistakes
from playground.scene.scene import Scene
from playground.svm.kernels.lifted import LiftedModel
from playground.svm.kernels.limits import MAX_POINTS

FLATS = {1: "threshold", 2: "line", 3: "plane"}


@dataclass(frozen=True)
class Lift:
    verdict: str
    model: LiftedModel | None = None
    """None if there is no boundary."""


def as_lifted(scene: Scene) -> Scene:
    """As it is fitted among its features, whichever kernel it has."""
    return replace(scene, kernel="lifted")


def lift_of(result: Result, scene: Scene) -> Lift:
    flat = FLATS[len(scene.features)]
    match result:
        case CurveResult(LiftedModel() as model) if model.norm:
            errors = result.judged(scene).errors
            return Lift(
                f"There the SVM's {flat} makes {mistakes(model.functional_margin)}{errors and ': '}{errors}.",
                model,
            )
        case CurveResult():
            return Lift(f"There the best w is 0: no {flat} is worth its cost.")
        case Inseparable():
            return Lift(f"Even there no {flat} separates the classes. A soft margin finds the best try.")
        case TooManyPoints():
            return Lift(f"A {flat} is fitted to at most {MAX_POINTS:,} points.")
        case Refused(reason):
            return Lift(f"No {flat} could be found. {reason}")
    return Lift(f"A {flat} needs points of both classes.")
