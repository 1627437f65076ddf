"""The kernel trick made visible: points raised onto a paraboloid, and the linear SVM up there."""

from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.svm.inputs import check_C, check_points, check_training_set
from playground.svm.kernels.features import Paraboloid
from playground.svm.kernels.kernel import Weighted
from playground.svm.kernels.limits import SECONDS, Deadline, Stuck
from playground.svm.kernels.training import TwoClasses
from playground.svm.kernels.two_class import KernelModel
from playground.svm.problem import Problem


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LiftedModel(KernelModel):
    """f(x) = w·lift(x) + b. `X` and `decision_function` take points in the plane."""

    w: Floats


def lift(X: ArrayLike) -> Floats:
    """(x₁, x₂, x₁² + x₂²) for each row of X."""
    return Paraboloid()(check_points(X))


def fit_lifted(X: ArrayLike, y: ArrayLike, C: float | None = 1.0, *, seconds: float = SECONDS) -> LiftedModel:
    """The linear SVM on `lift(X)`. Raises `NotSeparable` and `NotConverged` as `fit_kernel` does."""
    problem = Problem(check_training_set(X, y), "lifted", C=check_C(C))
    try:
        with np.errstate(all="ignore"):  # overflow ends as a failed check
            classes = TwoClasses(problem)
            solution = classes.solve_explicit(Paraboloid(), Deadline(seconds))
    except Stuck as stuck:
        raise stuck.advise(
            ["standardising the points", "a lower C" if problem.C else "a soft margin"]
        ) from None
    w = cast(Weighted, solution.score.curve).w
    return LiftedModel(**classes.model_fields(solution), kernel="lifted", _score=solution.score, w=w)
