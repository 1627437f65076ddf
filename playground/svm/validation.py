"""Cross-validation: how a fit does on points that it has not seen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.steps import Steps, at_once
from playground.svm.kernels.two_class import VALIDATION_TOLERANCE, KernelSolver
from playground.svm.linear import Solver
from playground.svm.model import Model
from playground.svm.problem import Problem

MAX_FOLDS = 5
MIN_PER_CLASS = 3


def can_validate(y: Ints) -> bool:
    return _smaller_class(y) >= MIN_PER_CLASS


def _smaller_class(y: Ints) -> int:
    return (len(y) - abs(int(y.sum()))) // 2


def stratified_folds(y: Ints) -> list[Flags]:
    """The held-out rows of each fold. Each class is shuffled with a fixed seed and dealt out like cards."""
    count = min(MAX_FOLDS, _smaller_class(y))
    shuffled = np.random.default_rng(0).permutation(len(y))
    fold = np.empty(len(y), dtype=np.int64)
    fold[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % count
    return [fold == number for number in range(count)]


def fitter(problem: Problem, tolerance: float = 0.0) -> Callable[[float | None], Steps[Model]]:
    """Fits the problem at any C, each fit starting from the last. A kernel's may be off by `tolerance`."""
    if not problem.has_both_classes:
        raise ValueError("One class has no weight.")
    if problem.kernel == "linear":
        return partial(at_once, Solver(problem).fit)
    return KernelSolver(problem, tolerance=tolerance).fitting


def fold_scorers(problem: Problem) -> Iterator[tuple[Flags, Callable[[float | None], Steps[Floats]]]]:
    """Each fold's held-out rows, and what scores them at a given C. Scaling sees only the training rows."""
    X = problem.points.X
    for rows in stratified_folds(problem.points.y):
        training = replace(problem, points=problem.points.among(~rows))
        yield rows, partial(_scores, fitter(training, VALIDATION_TOLERANCE), X[rows])


def _scores(fit: Callable[[float | None], Steps[Model]], X: Floats, C: float | None) -> Steps[Floats]:
    return (yield from fit(C)).decision_function(X)


def accuracy(scores: Floats, y: Ints) -> float:
    """A score of 0 counts as +1. A point that has no score is wrong."""
    return int(np.count_nonzero(np.where(y > 0, scores >= 0, scores < 0))) / len(y)


@dataclass(frozen=True)
class Scored:
    """Points' scores, and how well they tell the classes. +1 is the positive one."""

    scores: Floats
    y: Ints

    @property
    def accuracy(self) -> float:
        return accuracy(self.scores, self.y) if len(self.y) else np.nan

    @property
    def error(self) -> float:
        return float(np.rint((1 - self.accuracy) * len(self.y)) / (len(self.y) or 1))

    @property
    def recall(self) -> float | None:
        """The share of class +1 that is found."""
        (found, missed), _ = self.confusion()
        return found / (found + missed) if found + missed else None

    @property
    def precision(self) -> float | None:
        """The share of the points called +1 that are."""
        (found, _), (mistaken, _) = self.confusion()
        return found / (found + mistaken) if found + mistaken else None

    def confusion(self) -> list[list[int]]:
        """Rows are the true class and columns the predicted one, +1 first."""
        said_positive = self._ranked >= 0
        return [
            [int(np.count_nonzero((self.y == label) & (said_positive == said))) for said in (True, False)]
            for label in (1, -1)
        ]

    def roc(self) -> tuple[Floats, Floats]:
        """False and true positive rates as the threshold falls through each distinct score."""
        _, level = np.unique(-self._ranked, return_inverse=True)
        false, true = (np.r_[0, np.bincount(level, self.y == label).cumsum()] for label in (-1, 1))
        return false / false[-1], true / true[-1]

    @property
    def _ranked(self) -> Floats:
        return np.where(np.isnan(self.scores), -np.inf * self.y, self.scores)

    def area_under_roc(self) -> float:
        false, true = self.roc()
        return float(np.trapezoid(true, false))
