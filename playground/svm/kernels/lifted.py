"""The kernel trick made visible: points raised onto a paraboloid, and the linear SVM up there."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.steps import Steps, finish
from playground.svm.inputs import check_points, check_problem
from playground.svm.kernels.features import Paraboloid
from playground.svm.kernels.limits import advised
from playground.svm.kernels.model import KernelModel
from playground.svm.kernels.training import TwoClasses
from playground.svm.problem import Problem


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LiftedModel(KernelModel):
    """f(x) = w·lift(x) + b. `X` and `decision_function` take points in the plane."""

    w: Floats


def lift(X: ArrayLike) -> Floats:
    """(x₁, x₂, x₁² + x₂²) for each row of X."""
    return Paraboloid()(check_points(X))


def fit_lifted(
    X: ArrayLike, y: ArrayLike, C: float | None = 1.0, *, seconds: float | None = None
) -> LiftedModel:
    """The linear SVM on `lift(X)`. Raises `NotSeparable` and `NotConverged` as `fit_kernel` does."""
    return finish(fitting_lifted(check_problem(X, y, "lifted", False, C), seconds))


def fitting_lifted(problem: Problem, seconds: float | None = None) -> Steps[LiftedModel]:
    remedies = ["standardising the points", "a lower C" if problem.C else "a soft margin"]
    return advised(_solve(problem), lambda: remedies, seconds)


def _solve(problem: Problem) -> Steps[LiftedModel]:
    classes = TwoClasses(problem)
    solution = yield from classes.solve_explicit(Paraboloid(), problem.C)
    return LiftedModel(
        **classes.model_fields(solution, problem.C), kernel="lifted", w=solution.score.curve.weights
    )
