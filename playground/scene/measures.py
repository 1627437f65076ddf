"""The numbers of a line that is not the optimum, and of the probe."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.scene.scene import Scene
from playground.svm.line import Line
from playground.svm.model import counted, hinge
from playground.svm.validation import Scored
from playground.text import percent


class Judged(NamedTuple):
    """How a boundary does on the points that it was fitted to, and on those that it has not seen."""

    training: Scored
    test: Scored | None

    @property
    def errors(self) -> str:
        """Empty without test points."""
        return (
            f"training error {percent(self.training.error)}, test error {percent(self.test.error)}"
            if self.test
            else ""
        )


class LineMetrics:
    """How any line, not only the best, does on the scene's points at the scene's C."""

    def __init__(self, line: Line, scene: Scene) -> None:
        self.line, self.w, self.b = line, line.w, line.b
        self.norm, self.margin_width = line.norm, line.width
        self.functional_margin = line.margins(scene.points.X, scene.points.y)
        self.slack = hinge(self.functional_margin)
        self._scene, weights = scene, scene.problem.weights
        self.counted_slack = counted(self.slack, weights)
        self.total_slack = float(self.slack.sum() if weights is None else self.slack @ weights)
        self.violations = int(np.count_nonzero(self.counted_slack))
        self.errors = int(np.count_nonzero(self.functional_margin < 0))
        self.regulariser = self.norm * self.norm / 2
        self.penalty = (scene.effective_C or 0) * self.total_slack
        self.objective = self.regulariser + self.penalty
        self.allowed = scene.effective_C is not None or not self.violations
        self.smallest_margin = float(
            self.functional_margin.min(initial=np.inf, where=True if weights is None else weights > 0)
        )
        self.nearest = self.smallest_margin / (self.norm or np.nan)
        """The signed distance to the nearest point."""

    @cached_property
    def judged(self) -> Judged:
        y, test = self._scene.points.y, self._scene.test_points
        return Judged(
            Scored(self.functional_margin * y, y),
            Scored(self.line.score(test.X), test.y) if len(test) else None,
        )


@dataclass(frozen=True)
class Probe:
    x: Floats
    score: float
    foot: Floats | None = None
    """The projection onto the boundary, where that is a line."""
    distance: float | None = None

    @classmethod
    def beside(cls, line: Line, x: Floats) -> "Probe":
        score = float(line.score(x))
        return cls(x, score, line.project(x), abs(score) / line.norm)

    @property
    def side(self) -> int:
        return int(np.sign(self.score))
