"""A fitted two-class SVM with a curved boundary."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from playground.arrays import Floats
from playground.svm.inputs import check_points
from playground.svm.kernels.curves import Score
from playground.svm.kernels.warm import Trail
from playground.svm.model import Model
from playground.svm.problem import Problem
from playground.text import exact


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class KernelModel(Model):
    """Lengths, such as the margin's width, are measured in the kernel's feature space."""

    kernel: str
    problem: Problem
    score: Score
    trail: Trail

    @property
    def gamma(self) -> float:
        return self.problem.gamma

    def decision_function(self, X: ArrayLike) -> Floats:
        return self.score(check_points(X, self.columns))

    def __repr__(self) -> str:
        C = self.C and exact(self.C)
        return f"KernelModel({self.kernel!r}, C={C}, n={len(self.y)}, support={len(self.support)})"
