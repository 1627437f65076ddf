"""The numbers that panels and lessons quote about a scene, each worked out when first asked for."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene.outcome import Outcome, logistic_line, solve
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
    foot: Floats | None
    """The projection onto the boundary, where that is a line."""
    distance: float | None

    @property
    def side(self) -> int:
        return int(np.sign(self.score))


class Facts:
    def __init__(self, scene: Scene, kernel: str = "linear", outcome: Outcome | None = None) -> None:
        self.scene, self.kernel = scene, kernel
        self.outcome = outcome or solve(scene, kernel)
        self.fit, self.region, self.witness = self.outcome.model, self.outcome.region, self.outcome.witness
        self.X, self.y, self.n = scene.points.X, scene.points.y, len(scene.points)

    def at(self, **settings: object) -> "Facts":
        """The same points with other settings, such as `at(C=10)`."""
        texts = {name: str(value) for name, value in settings.items()}
        kernel = texts.get("kernel", self.kernel)
        scene = replace(self.scene, margin="soft") if "C" in texts else self.scene
        return Facts(scene.with_settings(texts), kernel)

    @cached_property
    def own(self) -> LineMetrics | None:
        return self._metrics(self.scene.own_line)

    @cached_property
    def pinned(self) -> LineMetrics | None:
        return self._metrics(self.scene.pinned_line)

    @cached_property
    def logistic(self) -> LineMetrics | None:
        return self._metrics(logistic_line(self.scene))

    @property
    def margins(self) -> Floats | None:
        """y·f(x) under the line on show: the fit, or the user's own where the fit is hidden."""
        shown = self.fit if "fit" in self.scene.show else self.own
        return shown.functional_margin if shown else None

    @cached_property
    def probe(self) -> Probe | None:
        if self.scene.probe is None:
            return None
        x, fitted = np.array(self.scene.probe), "fit" in self.scene.show
        line = self.outcome.line if fitted else self.scene.own_line
        if line and line.is_drawable:
            score = float(line.score(x))
            return Probe(x, score, line.project(x), abs(score) / line.norm)
        scorer = self.fit or self.region
        return Probe(x, float(scorer.decision_function([x])[0]), None, None) if scorer and fitted else None

    @cached_property
    def features(self) -> Floats:
        """The points as the solver sees them."""
        return self._as_solved(self.X)

    @cached_property
    def dual_sums(self) -> tuple[Floats, float]:
        """Σαyx and Σαy, without the dust that adding floats leaves."""
        assert self.fit is not None
        terms = (self.fit.alpha * self.y)[:, None] * np.c_[self.features, np.ones(self.n)]
        sums = terms.sum(axis=0)
        sums[np.abs(sums) <= 1e-12 * np.abs(terms).sum(axis=0)] = 0
        return sums[:2], float(sums[2])

    @cached_property
    def probe_terms(self) -> tuple[Ints, Floats, Floats]:
        """Each support vector's row, its xᵢ·x and its term αy(xᵢ·x), largest term first."""
        assert self.fit is not None
        rows = self.fit.support
        products = self.features[rows] @ self._as_solved(np.array(self.scene.probe))
        terms = (self.fit.alpha * self.y)[rows] * products
        order = np.argsort(-np.abs(terms), kind="stable")
        return rows[order], products[order], terms[order]

    @property
    def extra_digits(self) -> int:
        """Far from the origin, w·x and b all but cancel, so a w copied from the screen needs more digits."""
        model = self.outcome.linear
        return min(max(int(np.log10(abs(model.b) + 1)) - 1, 0), 9) if model else 0

    @property
    def pin_verdict(self) -> str:
        """What differs between the pinned line and the fit: "nothing", "b" or "w". Empty without both."""
        model, pinned = self.outcome.linear, self.pinned
        if model is None or pinned is None:
            return ""
        if np.hypot(*((model.w - pinned.w) * model.scale)) > 1e-9 * model.norm:
            return "w"
        return "nothing" if abs(model.b - pinned.b) <= 1e-9 * max(1, abs(model.b)) else "b"

    def _as_solved(self, X: Floats) -> Floats:
        return (X - self.X.mean(axis=0)) / self.scene.scale if self.scene.standardise else X

    def _metrics(self, line: Line | None) -> LineMetrics | None:
        return LineMetrics(line, self.scene) if line else None
