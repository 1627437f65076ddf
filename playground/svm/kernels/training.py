"""From labelled rows to the dual of their distinct points, through the right solver, and back to rows."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.exact import distinct
from playground.svm.kernels.active_set import solve_dual
from playground.svm.kernels.dual import Dual, Solution
from playground.svm.kernels.features import FeatureMap
from playground.svm.kernels.interior import solve_primal
from playground.svm.kernels.kernel import Explicit, Rbf
from playground.svm.kernels.limits import Deadline, Stuck, check_size
from playground.svm.kernels.separability import refuse_shared_point, separating_scores
from playground.svm.line import Pair
from playground.svm.model import hinge
from playground.svm.problem import Problem

DUAL_ROUNDING = 1e-11
"""Explicit features go to the dual solver first only when no β can put more error than this in a score."""


class Merged:
    """Duplicates as one weighted point, in sorted order, so that the order of the rows cannot matter."""

    def __init__(self, X: Floats, y: Ints) -> None:
        check_size(X)
        self.rows, self.place = distinct(X, y)
        self.points, self.copies = X[self.rows], np.bincount(self.place).astype(np.float64)

    def alpha(self, beta: Floats, C: float) -> Floats:
        """Each row's equal share of its point's multiplier."""
        size = np.abs(beta)
        return np.where(size == self.copies * C, C, size / self.copies)[self.place]


class TwoClasses(Merged):
    def __init__(self, problem: Problem) -> None:
        self._given = problem.points
        self.X, self.y, self.C = X, y, C = problem.X, problem.points.y, problem.C
        super().__init__(X, y)
        self.dual = Dual.two_class(y[self.rows].astype(np.float64), self.copies * (C or np.inf))
        if C is None:
            refuse_shared_point(X, self.rows)

    def solve_rbf(self, gamma: float, scale: Pair, deadline: Deadline, tolerance: float) -> Solution:
        return solve_dual(Rbf(self.points, gamma, scale), self.dual, deadline, tolerance)

    def solve_explicit(self, features: FeatureMap, deadline: Deadline, tolerance: float = 0.0) -> Solution:
        kernel = Explicit(self.points, features)
        ceiling = self.copies * (self.C or self._unreachable_C(features, kernel, deadline))
        dual = partial(solve_dual, kernel, self.dual, deadline, tolerance)

        def primal() -> Solution:
            return solve_primal(kernel, self.dual, ceiling, features.cancellation(self.points), deadline)

        first, fallback = (dual, primal) if kernel.rounding(ceiling) <= DUAL_ROUNDING else (primal, dual)
        with suppress(Stuck):
            return first()
        return fallback()

    def _unreachable_C(self, features: FeatureMap, kernel: Explicit, deadline: Deadline) -> float:
        """A hard margin has Σα = ‖w‖², which is at most that of any w that separates."""
        scores = separating_scores(features, self.X, self.y, self.rows, deadline)
        centred = kernel.features - kernel.features.mean(axis=0)
        lengths = np.linalg.norm(centred, axis=0)
        lengths[lengths == 0] = 1
        w = np.linalg.lstsq(centred / lengths, scores - scores.mean())[0] / lengths
        return 2 * float(w @ w)

    def model_fields(self, solution: Solution) -> dict[str, Any]:
        """The arguments of `Model`."""
        margin = self.y * solution.scores[self.place] + 0.0
        return {
            "X": self._given.X,
            "columns": self._given.columns,
            "y": self.y,
            "C": self.C,
            "b": solution.score.b,
            "b_range": solution.b_range,
            "alpha": self.alpha(solution.beta, self.C or np.inf),
            "functional_margin": margin,
            "regulariser": solution.regulariser,
            "total_slack": float(self.copies @ hinge(margin[self.rows])),
        }
