"""The one-class SVM with the RBF kernel: a region that holds all but a fraction ν of the points."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Flags, Floats, Ints
from playground.steps import Steps, finish
from playground.svm.inputs import check_points, columns_of
from playground.svm.kernels.curves import Score
from playground.svm.kernels.dual import Dual
from playground.svm.kernels.libsvm import first_guess
from playground.svm.kernels.limits import advised, check_gamma, check_setting
from playground.svm.kernels.training import Merged
from playground.svm.kernels.warm import Trail
from playground.svm.kernels.working_set import solve_dual
from playground.svm.problem import LabelledPoints, Problem


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OneClassModel:
    """f(x) = Σα·K(xᵢ, x) + b, scaled as in scikit-learn: 0 ≤ α ≤ 1 and Σα = νn."""

    X: Floats
    columns: tuple[object, ...] = ()
    nu: float
    alpha: Floats
    b: float
    scores: Floats
    """f(x) of each point. Exactly 0 on the boundary."""
    score: Score
    trail: Trail
    problem: Problem

    @property
    def gamma(self) -> float:
        return self.problem.gamma

    def decision_function(self, X: ArrayLike) -> Floats:
        return self.score(check_points(X, self.columns))

    def predict(self, X: ArrayLike) -> Ints:
        """+1 in the region and on its boundary, −1 outside."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    @property
    def support(self) -> Ints:
        """The rows with α > 0."""
        return np.flatnonzero(self.alpha)

    @property
    def at_bound(self) -> Flags:
        return np.equal(self.alpha, 1)

    @property
    def outside(self) -> Flags:
        return self.scores < 0

    @property
    def outside_fraction(self) -> float:
        """At most ν."""
        return float(self.outside.mean())

    @property
    def support_fraction(self) -> float:
        """At least ν."""
        return len(self.support) / len(self.X)

    def __repr__(self) -> str:
        return f"OneClassModel(nu={self.nu:g}, n={len(self.X)}, outside={self.outside.sum()})"


def fit_one_class(
    X: ArrayLike,
    nu: float = 0.1,
    gamma: float | str = 1.0,
    *,
    standardise: bool = False,
    start: OneClassModel | None = None,
    seconds: float | None = None,
) -> OneClassModel:
    """Fit points X of shape (n, 2), with 0 < nu ≤ 1. The rest is as in `fit_kernel`."""
    points, nu = check_points(X), check_setting("nu", nu, most=1)
    if len(points) == 0:
        raise ValueError("There are no points: X is empty.")
    if not isinstance(start, OneClassModel | None):
        raise ValueError(f"start must be an earlier result of fit_one_class, not {type(start).__name__}.")
    unlabelled = LabelledPoints(points, np.ones(len(points), dtype=np.int64), columns_of(X))
    problem = Problem(unlabelled, "one-class", standardise, nu=nu)
    return finish(fitting_one_class(replace(problem, gamma=check_gamma(gamma, problem)), start, seconds))


def fitting_one_class(
    problem: Problem, start: OneClassModel | None, seconds: float | None = None
) -> Steps[OneClassModel]:
    """The labels are ignored."""
    return advised(
        _solve(problem, start), lambda: [*["standardising"] * problem.is_badly_scaled, "another γ"], seconds
    )


def _solve(problem: Problem, start: OneClassModel | None) -> Steps[OneClassModel]:
    n, nu = len(problem.points), problem.nu
    total = nu * n
    # ν = 0.1·3 of ten points means three, and not a fourth with α = 4e-16.
    if math.isclose(total, round(total), rel_tol=1e-11):
        total, nu = round(total), round(total) / n

    merged = Merged(problem, np.ones(n, dtype=np.int64))
    zeros = np.zeros(len(merged.points))
    dual = Dual(zeros, zeros, merged.copies, total)
    warm = None if start is None else merged.start_from(start.trail)
    solution = yield from solve_dual(merged.rbf, dual, warm or (yield from first_guess(merged.rbf, dual)))
    return OneClassModel(
        X=problem.points.X,
        columns=problem.points.columns,
        nu=nu,
        alpha=merged.alpha(solution.beta, 1.0),
        b=solution.score.b - merged.rbf.left_out * total,
        scores=solution.scores[merged.place],
        score=solution.score,
        trail=merged.trail(solution),
        problem=problem,
    )
