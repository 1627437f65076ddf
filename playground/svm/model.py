"""What every fitted two-class SVM knows about its training points."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.arrays import Flags, Floats, Ints
from playground.svm.labels import Labels, labelled

ROLES = ("outside", "on the margin", "inside", "on the boundary", "misclassified")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model(ABC):
    X: Floats
    y: Ints
    """+1 or −1."""
    classes: Labels
    """The labels that it was fitted on: that of −1, then that of +1."""
    columns: tuple[object, ...] = ()
    """Those of the data frame that it was fitted on, if it was."""
    C: float | None
    b: float
    b_range: tuple[float, float]
    """Every b in this interval is optimal. `b` is its middle."""
    alpha: Floats
    functional_margin: Floats
    """y·f(x) of each point. Exactly 1 on the margin and exactly 0 on the boundary."""
    regulariser: float
    """½‖w‖²"""
    total_slack: float
    """Σξ, each times its weight."""
    weights: Floats | None = None
    """What C is multiplied by for each point, unless that is 1 for all."""

    @abstractmethod
    def decision_function(self, X: ArrayLike) -> Floats:
        """The score f(x) of each row of X."""

    def predict(self, X: ArrayLike) -> Labels:
        """The later of `classes` where the score is zero or more."""
        return labelled(self.classes, self.decision_function(X))

    @cached_property
    def scores(self) -> Floats:
        return self.y * self.functional_margin + 0.0

    @cached_property
    def slack(self) -> Floats:
        return hinge(self.functional_margin)

    @property
    def counted_slack(self) -> Floats:
        """0 for a point of weight 0."""
        return counted(self.slack, self.weights)

    @cached_property
    def role_codes(self) -> Ints:
        """Each point's place in `ROLES`."""
        margin = self.functional_margin
        return (margin <= 1).astype(np.int64) + (margin < 1) + (margin <= 0) + (margin < 0)

    @property
    def roles(self) -> NDArray[np.str_]:
        return np.array(ROLES)[self.role_codes]

    @cached_property
    def support(self) -> Ints:
        """The rows with α > 0."""
        return np.flatnonzero(self.alpha)

    @property
    def at_bound(self) -> Flags:
        """Where α is all that C allows."""
        ceiling = (self.C or np.inf) * (1 if self.weights is None else self.weights.clip(1e-300))
        return np.asarray(self.alpha == ceiling)

    @property
    def errors(self) -> int:
        """How many points are strictly on the wrong side. A point on the boundary is not counted."""
        return int(np.count_nonzero(self.functional_margin < 0))

    @property
    def penalty(self) -> float:
        """CΣξ"""
        return 0.0 if self.C is None else self.C * self.total_slack

    @property
    def objective(self) -> float:
        return self.regulariser + self.penalty

    @property
    def dual_objective(self) -> float:
        return float(self.alpha.sum()) - self.regulariser

    @property
    def duality_gap(self) -> float:
        return abs(self.objective - self.dual_objective)

    @property
    def norm(self) -> float:
        """‖w‖"""
        return float(np.sqrt(2 * self.regulariser))

    @property
    def margin(self) -> float:
        """The one-sided margin 1/‖w‖; infinite when w = 0."""
        return 1 / self.norm if self.norm else np.inf

    @property
    def margin_width(self) -> float:
        """The full width 2/‖w‖ of the street."""
        return 2 * self.margin

    @property
    def geometric_margin(self) -> Floats:
        """Each point's signed distance y·f(x)/‖w‖ from the boundary; NaN when w = 0."""
        return self.functional_margin / (self.norm or np.nan)


def hinge(functional_margin: Floats) -> Floats:
    return np.maximum(0.0, 1 - functional_margin)


def counted(slack: Floats, weights: Floats | None) -> Floats:
    return slack if weights is None else slack * (weights > 0)
