"""What fitting a scene comes to: a model, or the reason why there is none."""

from dataclasses import dataclass
from typing import Any

from playground.scene.scene import Scene
from playground.svm.kernels import OneClassModel, fit_kernel, fit_one_class
from playground.svm.line import Line
from playground.svm.linear import LinearModel
from playground.svm.logistic import fit_logistic
from playground.svm.model import Model
from playground.svm.separation import NotSeparable


@dataclass(frozen=True)
class Outcome:
    """All fields are empty when the scene has no points, or lacks a class that the fit needs."""

    model: Model | None = None
    region: OneClassModel | None = None
    witness: NotSeparable | None = None
    failure: str = ""

    @property
    def linear(self) -> LinearModel | None:
        return self.model if isinstance(self.model, LinearModel) else None

    @property
    def line(self) -> Line | None:
        """The fitted line, if there is one to draw: w = 0 has none."""
        return self.linear.line if self.linear and self.linear.line.is_drawable else None


def fit_inputs(scene: Scene, kernel: str) -> tuple[Any, ...]:
    """Everything that `solve` depends on."""
    shape = () if kernel == "linear" else (scene.gamma, scene.degree, scene.coef0, scene.nu)
    return scene.points.key, scene.effective_C, scene.standardise, kernel, *shape


def solve(scene: Scene, kernel: str = "linear") -> Outcome:
    X, y = scene.points.X, scene.points.y
    try:
        if kernel == "one-class" and len(y):
            return Outcome(region=fit_one_class(X, scene.nu, scene.gamma, standardise=scene.standardise))
        if not all(scene.points.class_sizes):
            return Outcome()
        shape = kernel, scene.gamma, scene.degree, scene.coef0
        return Outcome(fit_kernel(X, y, scene.effective_C, *shape, standardise=scene.standardise))
    except NotSeparable as witness:
        # Its traceback would keep the solver's arrays alive.
        return Outcome(witness=witness.with_traceback(None))
    except ValueError as error:
        return Outcome(failure=str(error))


def logistic_line(scene: Scene) -> Line | None:
    """Logistic regression at the scene's C. It has no hard margin: its loss never reaches zero."""
    points = scene.points
    return fit_logistic(points.X, points.y, scene.C, scene.scale) if all(points.class_sizes) else None
