"""The kernel trick made visible: the linear SVM on one to three features that are written down."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.ratio import Ratio, as_float, as_typed
from playground.steps import Steps, finish
from playground.svm.expressions import PARABOLOID, read_features
from playground.svm.inputs import LARGEST_COORDINATE, ClassWeight, Number, check_points, check_problem
from playground.svm.kernels.curves import Score, Weighted
from playground.svm.kernels.features import Typed
from playground.svm.kernels.limits import advised
from playground.svm.kernels.model import KernelModel
from playground.svm.kernels.training import TwoClasses
from playground.svm.kernels.warm import Trail
from playground.svm.linear import LinearModel, solve_linear
from playground.svm.problem import LabelledPoints, Problem
from playground.svm.separation import NotSeparable

MAX_IN_FRACTIONS = 100
"""Among more points, the features are worked out in floats."""


class NoValue(ValueError):
    """A feature has none at some point."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LiftedModel(KernelModel):
    """f(x) = w·φ(x) + b. `X` and `decision_function` take points in the plane."""

    w: Floats
    flat: LinearModel | None = None
    """With one or two features, the exact fit among them. A lone feature has 0 beside it."""

    def __repr__(self) -> str:
        assert self.problem.features
        w = ", ".join(f"{part:.6g}" for part in self.w)
        return f"LiftedModel({self.problem.features.text!r}, w=({w}), b={self.b:.6g})"


def lift(X: ArrayLike) -> Floats:
    """(x₁, x₂, x₁² + x₂²) for each row of X."""
    return PARABOLOID(check_points(X))


def fit_lifted(
    X: ArrayLike,
    y: ArrayLike,
    C: Number | None = 1.0,
    features: str | Sequence[str] = PARABOLOID.text,
    *,
    standardise: bool = False,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
    seconds: float | None = None,
) -> LiftedModel:
    """The linear SVM on features of x1 and x2, such as ["x1*x2", "x1"]. The rest is as in `fit_kernel`."""
    read = read_features(features)
    if read.has_landmark:
        raise ValueError("d is the page's landmark. Write the distance out, as in sqrt((x1 - 1)^2 + x2^2).")
    problem = replace(
        check_problem(X, y, "lifted", standardise, C, class_weight, sample_weight), features=read
    )
    remedies = ["standardising", "a lower C" if problem.C else "a soft margin"]
    return finish(advised(solve_lifted(problem), lambda: remedies, seconds))


def solve_lifted(problem: Problem, tolerance: float = 0.0) -> Steps[LiftedModel]:
    assert problem.features
    features, values = Typed(problem.features, problem.as_solved), feature_values(problem)
    if len(problem.features) == 3:
        classes = TwoClasses(problem)
        solution = yield from classes.solve_explicit(features, problem.C, tolerance)
        return LiftedModel(
            **classes.model_fields(solution, problem.C), kernel="lifted", w=solution.score.curve.weights
        )
    try:
        flat = solve_linear(_flat_problem(problem, values))
    except NotSeparable as proof:
        message = (
            f"No line among these features separates the classes: rows {proof.indices.tolist()} rule it out."
        )
        raise NotSeparable(proof.indices, np.full(2, np.nan), f"{message} Pass a finite C.") from None
    w = flat.w[: len(problem.features)]
    curve, rounding = (
        Weighted(features, w),
        2.0**-48 * float((np.abs(values) @ np.abs(w)).max() + abs(flat.b)),
    )
    shared = ("y", "classes", "columns", "C", "b", "b_range", "alpha", "weights")
    return LiftedModel(
        **{
            name: getattr(flat, name) for name in (*shared, "functional_margin", "regulariser", "total_slack")
        },
        X=problem.points.X,
        kernel="lifted",
        problem=problem,
        score=Score(curve, flat.b, min(rounding, 1e-6)),
        trail=Trail(problem.X, flat.alpha * flat.y, flat.scores - flat.b, rounding, curve),
        w=w,
        flat=flat,
    )


def feature_values(problem: Problem) -> Floats:
    assert problem.features
    values = problem.features(problem.as_solved(problem.X))
    for row, column in np.argwhere(~(np.abs(values) <= LARGEST_COORDINATE))[:1].tolist():
        (first, second), fault = (
            problem.X[row],
            "has no value" if np.isnan(values[row, column]) else "is too large",
        )
        raise NoValue(
            f"The feature {problem.features.each[column].shown} {fault} at the point ({first:g}, {second:g})."
        )
    return values


def _flat_problem(problem: Problem, values: Floats) -> Problem:
    """On paper 0.1² is 0.01, so few points go by way of fractions."""
    assert problem.features
    given, fractions = problem.points, set(problem.fractions)
    if len(given) <= MAX_IN_FRACTIONS and not problem.standardise:
        meaning = {float(ratio): ratio for ratio in problem.fractions}
        with suppress(ArithmeticError, ValueError), np.errstate(all="ignore"):  # a pole that floats just miss
            exact = [
                problem.features.exact(*(as_typed(meaning.get(part, part)) for part in x))
                for x in given.X.tolist()
            ]
            values = np.array(exact, dtype=np.float64)
            fractions |= {
                ratio for row in exact for value in row if isinstance(ratio := _short(value), Ratio)
            }
    X = np.column_stack([values, np.zeros(len(given))])[:, :2]
    points = LabelledPoints(X, given.y, given.columns, given.classes, given.sample_weight)
    return Problem(points, C=problem.C, fractions=tuple(sorted(fractions)), class_weight=problem.class_weight)


def _short(value: Fraction) -> float:
    """Long denominators would multiply up in the solver."""
    return as_float(value) if value.denominator <= 1_000 else 0.0
