"""The two-class SVM with an RBF, polynomial or linear kernel."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.svm.inputs import check_C, check_points, check_training_set
from playground.svm.kernels.dual import Score
from playground.svm.kernels.features import Monomials
from playground.svm.kernels.limits import MAX_DEGREE, SECONDS, Deadline, NotConverged, Stuck, check_setting
from playground.svm.kernels.training import TwoClasses
from playground.svm.linear import LinearModel, solve_linear
from playground.svm.model import Model
from playground.svm.problem import Problem
from playground.svm.separation import NotSeparable

KERNELS = ("rbf", "poly", "linear")
VALIDATION_TOLERANCE = 2e-3


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class KernelModel(Model):
    """Lengths, such as the margin's width, are measured in the kernel's feature space."""

    kernel: str
    _score: Score

    def decision_function(self, X: ArrayLike) -> Floats:
        return self._score(check_points(X, self.columns))

    def __repr__(self) -> str:
        return f"KernelModel({self.kernel!r}, C={self.C}, n={len(self.y)}, support={len(self.support)})"


def fit_kernel(
    X: ArrayLike,
    y: ArrayLike,
    C: float | None = 1.0,
    kernel: str = "rbf",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 0.0,
    *,
    standardise: bool = False,
    seconds: float = SECONDS,
) -> KernelModel | LinearModel:
    """Fit points X of shape (n, 2) with labels y of +1 or −1. The settings mean what they do in `SVC`.

    C=None or inf is the hard margin, which raises `NotSeparable` where there is none. A fit whose optimality
    is not confirmed within `seconds` raises `NotConverged`.
    """
    problem = _checked(X, y, C, kernel, gamma, degree, coef0, standardise)
    return solve_linear(problem) if kernel == "linear" else solve_kernel(problem, seconds)


def held_out_scores(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    C: float | None = 1.0,
    kernel: str = "rbf",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 0.0,
    standardise: bool = False,
    seconds: float = SECONDS,
) -> Floats | None:
    """Scores of X_test from a quicker, looser fit. None if it does not converge or has no hard margin."""
    problem = _checked(X_train, y_train, C, kernel, gamma, degree, coef0, standardise)
    return quick_scores(problem, X_test, seconds)


def quick_scores(problem: Problem, X: ArrayLike, seconds: float) -> Floats | None:
    try:
        if problem.kernel == "linear":
            return solve_linear(problem).decision_function(X)
        return solve_kernel(problem, seconds, VALIDATION_TOLERANCE).decision_function(X)
    except (NotConverged, NotSeparable):
        return None


def solve_kernel(problem: Problem, seconds: float = SECONDS, tolerance: float = 0.0) -> KernelModel:
    """As precise as floats allow, or to within `tolerance` if that is larger."""
    try:
        with np.errstate(all="ignore"):  # overflow ends as a failed check
            classes, deadline = TwoClasses(problem), Deadline(seconds)
            if problem.kernel == "rbf":
                solution = classes.solve_rbf(problem.gamma, problem.scale, deadline, tolerance)
            else:
                if problem.C is None and problem.degree == 1:
                    solve_linear(Problem(problem.points, C=None))  # its proof of no line also names a point
                solution = classes.solve_explicit(_monomials(problem), deadline, tolerance)
    except Stuck as stuck:
        raise stuck.advise(_remedies(problem)) from None
    return KernelModel(**classes.model_fields(solution), kernel=problem.kernel, _score=solution.score)


def _monomials(problem: Problem) -> Monomials:
    first, second = (math.fsum(x) / len(x) if problem.standardise else 0.0 for x in problem.points.X.T)
    return Monomials(problem.degree, problem.gamma, problem.coef0, (first, second), problem.scale)


def _checked(
    X: ArrayLike,
    y: ArrayLike,
    C: float | None,
    kernel: str,
    gamma: float,
    degree: int,
    coef0: float,
    standardise: bool,
) -> Problem:
    if kernel not in KERNELS:
        raise ValueError(f"kernel must be 'rbf', 'poly' or 'linear', not {kernel!r}.")
    problem = Problem(check_training_set(X, y), kernel, standardise, check_C(C))
    if kernel != "linear":
        problem = replace(problem, gamma=check_setting("gamma", gamma))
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
        "fewer points": len(problem.points) > 1000,
    }
    return [remedy for remedy, fits in fitting.items() if fits]
