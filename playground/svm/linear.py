"""The linear SVM, solved exactly and then rounded to floats."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.ratio import as_typed
from playground.svm import multipliers
from playground.svm.cuts import Optimum, minimise
from playground.svm.exact import ROUNDING
from playground.svm.exact_fit import ExactFit
from playground.svm.inputs import ClassWeight, Number, check_points, check_problem
from playground.svm.line import Line, Pair
from playground.svm.model import Model
from playground.svm.problem import Problem
from playground.svm.separation import separate
from playground.svm.weighted_hinge import loss_of
from playground.text import exact


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LinearModel(Model):
    """`w` and `b` are in the units of X. Lengths and the objective are in those of X/scale."""

    w: Floats
    scale: Pair
    """What each column was divided by."""
    as_solved: ExactFit
    """In the solver's own units, which are those of X unless it was standardised."""

    @property
    def exact(self) -> ExactFit | None:
        """The answer in fractions. None if it was standardised, as a standard deviation is no fraction."""
        return None if self.as_solved.problem.standardise else self.as_solved

    @property
    def problem(self) -> Problem:
        return self.as_solved.problem

    @property
    def line(self) -> Line:
        return Line(float(self.w[0]), float(self.w[1]), self.b, self.scale)

    @property
    def norm(self) -> float:
        return self.line.norm

    @property
    def standardised_w(self) -> Floats:
        return self.w * self.scale

    @property
    def standardised_b(self) -> float:
        """b once the columns are centred too, which is the mean score."""
        mean = float(np.average(self.scores, weights=self.problem.points.sample_weight))
        return mean if abs(mean) > 1e-14 * np.abs(self.scores).max() else 0.0

    def decision_function(self, X: ArrayLike) -> Floats:
        return self.line.score(check_points(X, self.columns))

    def __repr__(self) -> str:
        w = f"({self.w[0]:.6g}, {self.w[1]:.6g})"
        return f"LinearModel(w={w}, b={self.b:.6g}, C={self.C and exact(self.C)}, n={len(self.y)})"


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: Number | None = 1.0,
    *,
    standardise: bool = False,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
) -> LinearModel:
    """Minimise ½‖w‖² + CΣξ over points X of shape (n, 2) with two labels y, of which the later is +1.

    C=None or inf is the hard margin, which raises `NotSeparable` where no line separates the classes.
    The weights multiply C for a class or a point, as in `SVC`.
    """
    return solve_linear(check_problem(X, y, "linear", standardise, C, class_weight, sample_weight))


def solve_linear(problem: Problem) -> LinearModel:
    return Solver(problem).fit(problem.C)


class Solver:
    """Fits one checked set of points at any number of values of C, each starting from the last."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._given = problem, problem.points
        self.points = problem.exact_points()
        self.loss = loss_of(self.points)
        self._last: Optimum | None = None

    def optimum(self, K: Fraction) -> Optimum:
        """The soft-margin optimum in integer coordinates, where u = w/denominator and K = C/denominator²
        over the loss's unit."""
        self._last = minimise(self.loss, K, self._last.cuts if self._last else [self.loss.first_cut()])
        return self._last

    def fit(self, C: float | None) -> LinearModel:
        squared = self.points.denominator**2
        # The answer is checked, as WebAssembly has no flag with which NumPy could raise an overflow.
        with suppress(OverflowError), np.errstate(over="ignore", invalid="ignore"):
            if C is None:
                best, K = separate(self.points)
            else:
                best = self.optimum(as_typed(C) / (squared * self.loss.unit))
            model = self._round(best, as_typed(C) if C else K * squared, C)
            if all(
                np.isfinite(part).all() for part in (model.regulariser, model.functional_margin, model.alpha)
            ):
                return model
        raise ValueError("The answer is too large for floats. Rescale X, or use a smaller C.")

    def _round(self, best: Optimum, exact_C: Fraction, C: float | None) -> LinearModel:
        points, u = self.points, best.u
        X, y = points.X, points.y
        low, high = self.loss.b_range(u)
        weights, loss = self._problem.weights, best.loss / self.loss.unit
        b = (low + high) / 2
        solved_w = Fraction(u.u1 * points.denominator, u.over), Fraction(u.u2 * points.denominator, u.over)
        exact_w = [part / Fraction(divisor) for part, divisor in zip(solved_w, points.scale, strict=True)]
        at_centre = b + sum(
            part * Fraction(x) for part, x in zip(exact_w, points.centre.tolist(), strict=True)
        )

        scaled_w = u.times(points.denominator)
        w = np.array(exact_w, dtype=np.float64)
        relative, rounding = scaled_w @ points.centred, np.abs(X) @ (2 * ROUNDING * np.abs(w))
        # Measured from each class's own line, so that a tiny w still tells "on" from "next to".
        beyond = np.where(y > 0, relative + float(at_centre - 1), -relative - float(at_centre + 1))
        on_margin = np.abs(beyond) <= rounding
        margin = 1 + beyond
        whole = np.rint(margin) + 0.0
        np.copyto(margin, whole, where=np.abs(margin - whole) <= np.minimum(rounding, 1e-6))
        margin[on_margin] = 1

        alpha = multipliers.from_cuts(best, exact_C, len(y))
        if weights is not None and C is None:  # a hard margin's cuts know nothing of weights
            alpha = np.divide(alpha, weights, where=weights > 0, out=alpha)
        alpha = multipliers.even_out(alpha, points, on_margin, C)
        return LinearModel(
            X=self._given.X,
            columns=self._given.columns,
            y=y,
            classes=self._given.classes,
            C=C,
            w=w,
            b=float(b),
            b_range=(float(low), float(high)),
            alpha=alpha if weights is None else alpha * weights,
            weights=weights,
            functional_margin=margin,
            regulariser=math.fsum(scaled_w**2) / 2,
            total_slack=float(loss),
            scale=points.scale,
            as_solved=ExactFit(replace(self._problem, C=C), solved_w, (low, high), loss),
        )
