"""The two-class SVM with an RBF, polynomial or linear kernel."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.svm.inputs import check_C, check_training_set
from playground.svm.kernels.dual import Score
from playground.svm.kernels.features import Monomials
from playground.svm.kernels.limits import MAX_DEGREE, SECONDS, Deadline, NotConverged, Stuck, check_setting
from playground.svm.kernels.training import TwoClasses
from playground.svm.line import UNSCALED, standard_scale
from playground.svm.linear import LinearModel, fit
from playground.svm.model import Model
from playground.svm.separation import NotSeparable

KERNELS = ("rbf", "poly", "linear")
VALIDATION_TOLERANCE = 2e-3


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class KernelModel(Model):
    """Lengths, such as the margin's width, are measured in the kernel's feature space."""

    kernel: str
    _score: Score

    def decision_function(self, X: ArrayLike) -> Floats:
        return self._score(X)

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
    return _fit(X, y, C, kernel, gamma, degree, coef0, standardise, seconds, tolerance=0.0)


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
    try:
        model = _fit(
            X_train, y_train, C, kernel, gamma, degree, coef0, standardise, seconds, VALIDATION_TOLERANCE
        )
    except (NotConverged, NotSeparable):
        return None
    return model.decision_function(X_test)


def _fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float | None,
    kernel: str,
    gamma: float,
    degree: int,
    coef0: float,
    standardise: bool,
    seconds: float,
    tolerance: float,
) -> KernelModel | LinearModel:
    if kernel not in KERNELS:
        raise ValueError(f"kernel must be 'rbf', 'poly' or 'linear', not {kernel!r}.")
    if kernel == "linear":
        return fit(X, y, C, standardise=standardise)
    points, labels = check_training_set(X, y)
    C, gamma = check_C(C), check_setting("gamma", gamma)
    if kernel == "poly":
        degree, coef0 = _check_polynomial(degree, coef0)
    scale = standard_scale(points) if standardise else UNSCALED
    try:
        with np.errstate(all="ignore"):  # overflow ends as a failed check
            problem, deadline = TwoClasses(points, labels, C), Deadline(seconds)
            if kernel == "rbf":
                solution = problem.solve_rbf(gamma, scale, deadline, tolerance)
            else:
                if C is None and degree == 1:
                    fit(points, labels, None)  # its proof that no line separates also names a point
                first, second = (math.fsum(x) / len(x) if standardise else 0.0 for x in points.T)
                features = Monomials(degree, gamma, coef0, (first, second), scale)
                solution = problem.solve_explicit(features, deadline, tolerance)
    except Stuck as stuck:
        raise stuck.advise(_remedies(points, C, kernel, degree, standardise)) from None
    return KernelModel(**problem.model_fields(solution), kernel=kernel, _score=solution.score)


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


def _remedies(X: Floats, C: float | None, kernel: str, degree: int, standardise: bool) -> list[str]:
    spreads = standard_scale(X)
    far_off = kernel == "poly" and (np.abs(X.mean(axis=0)) > 3 * np.array(spreads)).any()
    unscaled = far_off or not all(0.2 < spread < 5 for spread in spreads)
    fitting = {
        "standardising": unscaled and not standardise,
        "a soft margin": C is None,
        "a lower C": C is not None,
        "a larger γ": kernel == "rbf" and C is None,
        "another γ": kernel == "rbf" and C is not None,
        "a smaller γ": kernel == "poly" and C is not None,
        "a lower degree": kernel == "poly" and degree > 1,
        "fewer points": len(X) > 1000,
    }
    return [remedy for remedy, fits in fitting.items() if fits]
