"""The two-class SVM with an RBF, polynomial or linear kernel."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.steps import Steps, finish
from playground.svm.inputs import ClassWeight, check_problem
from playground.svm.kernels.features import Monomials
from playground.svm.kernels.lifted import solve_lifted
from playground.svm.kernels.limits import MAX_DEGREE, NotConverged, advised, check_gamma, check_setting
from playground.svm.kernels.model import KernelModel
from playground.svm.kernels.training import TwoClasses
from playground.svm.linear import LinearModel, solve_linear
from playground.svm.model import Model
from playground.svm.problem import Problem
from playground.svm.separation import NotSeparable

KERNELS = ("rbf", "poly", "linear")
VALIDATION_TOLERANCE = 2e-3


def fit_kernel(
    X: ArrayLike,
    y: ArrayLike,
    C: float | None = 1.0,
    kernel: str = "rbf",
    gamma: float | str = 1.0,
    degree: int = 3,
    coef0: float = 0.0,
    *,
    standardise: bool = False,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
    start: Model | None = None,
    seconds: float | None = None,
) -> KernelModel | LinearModel:
    """Fit points X of shape (n, 2) with two labels y. The settings mean what they do in `SVC`.

    C=None or inf is the hard margin, which raises `NotSeparable` where there is none. A fit whose optimality
    cannot be confirmed raises `NotConverged`. `start` is an earlier fit of much the same points.
    """
    problem = with_kernel_settings(
        check_problem(X, y, kernel, standardise, C, class_weight, sample_weight), gamma, degree, coef0
    )
    if kernel == "linear":
        return solve_linear(problem)
    if not isinstance(start, Model | None):
        raise ValueError(f"start must be an earlier result of fit_kernel, not {type(start).__name__}.")
    earlier = start if isinstance(start, KernelModel) else None
    return finish(KernelSolver(problem, earlier, seconds=seconds).fitting(problem.C))


def held_out_scores(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    C: float | None = 1.0,
    kernel: str = "rbf",
    gamma: float | str = 1.0,
    degree: int = 3,
    coef0: float = 0.0,
    standardise: bool = False,
    seconds: float | None = None,
) -> Floats | None:
    """Scores of X_test from a quicker, looser fit. None if it does not converge or has no hard margin."""
    problem = with_kernel_settings(
        check_problem(X_train, y_train, kernel, standardise, C), gamma, degree, coef0
    )
    try:
        if kernel == "linear":
            return solve_linear(problem).decision_function(X_test)
        solver = KernelSolver(problem, tolerance=VALIDATION_TOLERANCE, seconds=seconds)
        return finish(solver.fitting(problem.C)).decision_function(X_test)
    except (NotConverged, NotSeparable):
        return None


class KernelSolver:
    """Fits one checked set of points at any number of values of C, each starting from the last.

    A fit is as precise as floats allow, or within `tolerance` if that is larger.
    """

    def __init__(
        self,
        problem: Problem,
        start: KernelModel | None = None,
        tolerance: float = 0.0,
        seconds: float | None = None,
    ) -> None:
        self._problem, self._classes = problem, TwoClasses(problem)
        self._last, self._tolerance, self._seconds = start, tolerance, seconds

    def fitting(self, C: float | None) -> Steps[KernelModel]:
        return advised(self._solve(C), lambda: _remedies(replace(self._problem, C=C)), self._seconds)

    def _solve(self, C: float | None) -> Steps[KernelModel]:
        problem, classes = self._problem, self._classes
        if problem.kernel == "lifted":
            return (yield from solve_lifted(replace(problem, C=C), self._tolerance))
        if problem.kernel == "rbf":
            solution = yield from classes.solve_rbf(C, self._last, self._tolerance)
        else:
            if C is None and problem.degree == 1:
                # The linear solver's proof that there is no line also names a point.
                solve_linear(replace(problem, kernel="linear", C=None, standardise=False))
            solution = yield from classes.solve_explicit(monomials_of(problem), C, self._tolerance)
        self._last = model = KernelModel(**classes.model_fields(solution, C), kernel=problem.kernel)
        return model


def monomials_of(problem: Problem) -> Monomials:
    X, own = problem.points.X, problem.points.sample_weight
    centre = [math.fsum(x) / len(x) for x in X.T] if own is None else problem.points.centre.tolist()
    first, second = centre if problem.standardise else (0.0, 0.0)
    return Monomials(problem.degree, problem.gamma, problem.coef0, (first, second), problem.scale)


def with_kernel_settings(problem: Problem, gamma: float | str, degree: int, coef0: float) -> Problem:
    if (kernel := problem.kernel) not in KERNELS:
        raise ValueError(f"kernel must be 'rbf', 'poly' or 'linear', not {kernel!r}.")
    if kernel != "linear":
        problem = replace(problem, gamma=check_gamma(gamma, problem))
    if kernel == "poly":
        degree, coef0 = _check_polynomial(degree, coef0)
        problem = replace(problem, degree=degree, coef0=coef0)
    return problem


def _check_polynomial(degree: int, coef0: float) -> tuple[int, float]:
    if degree not in range(1, MAX_DEGREE + 1):
        raise ValueError(f"degree must be a whole number from 1 to {MAX_DEGREE}, not {degree!r}.")
    if isinstance(coef0, int | float | np.number) and -math.inf < coef0 < 0:
        if degree > 1:
            raise ValueError(
                f"coef0 = {coef0:g} makes the problem non-convex at degree {degree}. Use 0 or more."
            )
        coef0 = 0.0  # at degree 1 it is a constant, which Σαy = 0 cancels
    return int(degree), check_setting("coef0", coef0, zero=True)


def _remedies(problem: Problem) -> list[str]:
    C, kernel = problem.C, problem.kernel
    fitting = {
        "standardising": problem.is_badly_scaled,
        "a soft margin": C is None,
        "a lower C": C is not None,
        "a larger γ": kernel == "rbf" and C is None,
        "another γ": kernel == "rbf" and C is not None,
        "a smaller γ": kernel == "poly" and C is not None,
        "a lower degree": kernel == "poly" and problem.degree > 1,
    }
    return [remedy for remedy, fits in fitting.items() if fits]
