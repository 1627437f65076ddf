"""From rows to the dual of their distinct points, through the right solver, and back to rows."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.steps import Steps
from playground.svm.exact import distinct
from playground.svm.kernels.dual import Dual, Solution, Start
from playground.svm.kernels.features import FeatureMap
from playground.svm.kernels.gram import MAX_HELD
from playground.svm.kernels.interior import solve_primal
from playground.svm.kernels.kernel import Explicit, Rbf, Tabulated
from playground.svm.kernels.libsvm import first_guess
from playground.svm.kernels.limits import Stuck, check_size
from playground.svm.kernels.model import KernelModel
from playground.svm.kernels.separability import refuse_shared_point, separating_scores
from playground.svm.kernels.warm import Trail
from playground.svm.kernels.working_set import solve_dual
from playground.svm.model import hinge
from playground.svm.problem import Problem

DUAL_ROUNDING = 1e-11
"""Explicit features go to the dual solver first only when no β can put more error than this in a score."""
MAX_POINTS_DUAL_FIRST = 300


class Merged:
    """Duplicates as one weighted point, in sorted order, so that the order of the rows cannot matter."""

    def __init__(self, problem: Problem, y: Ints) -> None:
        check_size(problem.X)
        self.problem, self.X, self.y = problem, problem.X, y
        weights = np.ones(len(y)) if problem.weights is None else problem.weights
        self.kept = np.flatnonzero(weights)
        """The rows with some weight. `place` is each one's point."""
        self._weights, (self._first, self.place) = (
            weights[self.kept],
            distinct(self.X[self.kept], y[self.kept]),
        )
        self.rows = self.kept[self._first]
        self.points, self.copies = (
            self.X[self.rows],
            np.bincount(self.place, self._weights).astype(np.float64),
        )

    @cached_property
    def rbf(self) -> Rbf:
        return Rbf(self.points, self.problem.gamma, self.problem.scale)

    def alpha(self, beta: Floats, C: float) -> Floats:
        """Each row's share of its point's multiplier, by weight."""
        size, alpha = np.abs(beta), np.zeros(len(self.y))
        alpha[self.kept] = (
            np.where(size == self.copies * C, C, size / self.copies)[self.place] * self._weights
        )
        return alpha

    def trail(self, solution: Solution) -> Trail:
        beta, heights = (
            (solution.beta / self.copies)[self.place] * self._weights,
            solution.heights[self.place],
        )
        return Trail(self.X[self.kept], beta, heights, solution.rounding, solution.score.curve)

    def start_from(self, trail: Trail, growth: float = 1.0) -> Start | None:
        return trail.leads_to(self.rbf, self.X[self.kept], self._first, self.place, growth)


class TwoClasses(Merged):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem, problem.points.y)

    @cached_property
    def _table(self) -> Tabulated:
        return Tabulated(self.rbf)

    def solve_rbf(self, C: float | None, start: KernelModel | None, tolerance: float) -> Steps[Solution]:
        """A `tolerance` is for cross-validation, which fits the same points at many values of C."""
        dual, warm = self._dual(C), None
        kernel = self._table if tolerance and len(self.points) <= MAX_HELD else self.rbf
        if start is not None:
            # Multipliers at the bound move with it. From a far-off C, or with the table, libsvm is quicker.
            growth = (C or np.inf) / start.C if start.C and start.at_bound.any() else 1
            if growth == 1 or (1 / 3 < growth < 3 and kernel is self.rbf):
                warm = self.start_from(start.trail, growth)
        begin = warm or (yield from first_guess(kernel, dual, tolerance))
        return (yield from solve_dual(kernel, dual, begin, tolerance))

    def solve_explicit(
        self, features: FeatureMap, C: float | None, tolerance: float = 0.0
    ) -> Steps[Solution]:
        """Always from nothing: α may not be unique here, and must not depend on what came before."""
        dual, kernel = self._dual(C), Explicit(self.points, features)
        ceiling = self.copies * (
            C or (yield from self._unreachable_C(features, kernel)) / min(self.copies.min(), 1)
        )

        def by_dual() -> Steps[Solution]:
            return (
                yield from solve_dual(
                    kernel, dual, (yield from first_guess(kernel, dual, tolerance)), tolerance
                )
            )

        by_primal = partial(solve_primal, kernel, dual, ceiling, features.cancellation(self.points))
        suits_dual = len(ceiling) <= MAX_POINTS_DUAL_FIRST and kernel.rounding(ceiling) <= DUAL_ROUNDING
        first, fallback = (by_dual, by_primal) if suits_dual else (by_primal, by_dual)
        with suppress(Stuck):
            return (yield from first())
        return (yield from fallback())

    def _dual(self, C: float | None) -> Dual:
        if C is None:
            refuse_shared_point(self.X, self.rows)
        return Dual.two_class(self.y[self.rows].astype(np.float64), self.copies * (C or np.inf))

    def _unreachable_C(self, features: FeatureMap, kernel: Explicit) -> Steps[float]:
        """A hard margin has Σα = ‖w‖², which is at most that of any w that separates."""
        scores = yield from separating_scores(features, self.X, self.y, self.rows)
        centred = kernel.features - kernel.features.mean(axis=0)
        lengths = np.linalg.norm(centred, axis=0)
        lengths[lengths == 0] = 1
        w = np.linalg.lstsq(centred / lengths, scores - scores.mean())[0] / lengths
        return 2 * float(w @ w)

    def model_fields(self, solution: Solution, C: float | None) -> dict[str, Any]:
        """The arguments of `KernelModel`, but for the kernel's name."""
        scores = np.empty(len(self.y)) if len(self.kept) == len(self.y) else solution.score(self.X)
        scores[self.kept] = solution.scores[self.place]
        margin = self.y * scores + 0.0
        return {
            "X": self.problem.points.X,
            "columns": self.problem.points.columns,
            "y": self.y,
            "classes": self.problem.points.classes,
            "C": C,
            "weights": self.problem.weights,
            "b": solution.score.b,
            "b_range": solution.b_range,
            "alpha": self.alpha(solution.beta, C or np.inf),
            "functional_margin": margin,
            "regulariser": solution.regulariser,
            "total_slack": float(self.copies @ hinge(margin[self.rows])),
            "problem": replace(self.problem, C=C),
            "score": solution.score,
            "trail": self.trail(solution),
        }
