"""The numbers of a line that is not the optimum, and of the probe."""

from dataclasses import dataclass

import numpy as np

from playground.arrays import Floats
from playground.scene.scene import Scene
from playground.svm.line import Line
from playground.svm.model import hinge


class LineMetrics:
    """How any line, not only the best, does on the scene's points at the scene's C."""

    def __init__(self, line: Line, scene: Scene) -> None:
        self.line, self.w, self.b = line, line.w, line.b
        self.norm, self.margin_width = line.norm, line.width
        self.functional_margin = line.margins(scene.points.X, scene.points.y)
        self.slack = hinge(self.functional_margin)
        self.total_slack = float(self.slack.sum())
        self.violations = int(np.count_nonzero(self.slack))
        self.errors = int(np.count_nonzero(self.functional_margin < 0))
        self.regulariser = self.norm * self.norm / 2
        self.penalty = (scene.effective_C or 0) * self.total_slack
        self.objective = self.regulariser + self.penalty
        self.allowed = scene.effective_C is not None or not self.violations
        self.smallest_margin = float(self.functional_margin.min(initial=np.inf))
        self.nearest = self.smallest_margin / (self.norm or np.nan)
        """The signed distance to the nearest point."""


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
