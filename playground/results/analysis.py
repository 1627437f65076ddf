"""The numbers that panels and lessons quote about a scene, each worked out when first asked for."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from playground.arrays import Floats, Ints
from playground.figures.builder import Figure, FigureBuilder
from playground.figures.canvas import Overlays, canvas_figure
from playground.results.hidden import HiddenFit
from playground.results.line import LineResult
from playground.results.no_solution import Inseparable
from playground.results.region import RegionResult
from playground.results.result import Result
from playground.results.solve import solve
from playground.results.two_class import TwoClassResult
from playground.scene.measures import LineMetrics, Probe
from playground.scene.scene import Scene
from playground.svm.line import Line
from playground.svm.logistic import fit_logistic


class Analysis:
    def __init__(self, scene: Scene, result: Result | None = None) -> None:
        self.scene = scene
        self.result = result = result or solve(scene.problem)
        self.X, self.y, self.n = scene.points.X, scene.points.y, len(scene.points)
        # For lessons, and for tools that need one kind of result. Each is None for the other kinds.
        self.fit = result.model if isinstance(result, TwoClassResult) else None
        self.linear = result.model if isinstance(result, LineResult) else None
        self.region = result.model if isinstance(result, RegionResult) else None
        self.witness = result.witness if isinstance(result, Inseparable) else None

    def at(self, **settings: object) -> "Analysis":
        """The same points with other settings, such as `at(C=10)`."""
        scene = replace(self.scene, margin="soft") if "C" in settings else self.scene
        return Analysis(scene.with_settings({name: str(value) for name, value in settings.items()}))

    @cached_property
    def shown(self) -> Result:
        """The result as the picture has it."""
        return self.result if "fit" in self.scene.show else HiddenFit(self.own, self.y)

    def canvas(self, builder: FigureBuilder, with_points: bool = True) -> Figure:
        logistic = self.logistic if "logistic" in self.scene.show else None
        overlays = Overlays(self.own, logistic, self.probe)
        return canvas_figure(builder, self.scene, self.shown.draw, overlays, with_points)

    @cached_property
    def own(self) -> LineMetrics | None:
        return self._metrics(self.scene.own_line)

    @cached_property
    def pinned(self) -> LineMetrics | None:
        return self._metrics(self.scene.pinned_line)

    @cached_property
    def logistic(self) -> LineMetrics | None:
        """Logistic regression at the scene's C. It has no hard margin: its loss never reaches zero."""
        if not all(self.scene.points.class_sizes):
            return None
        return self._metrics(fit_logistic(self.X, self.y, self.scene.C, self.scene.scale))

    @cached_property
    def probe(self) -> Probe | None:
        return self.scene.probe and self.shown.probe(np.array(self.scene.probe))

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
        model = self.linear
        return min(max(int(np.log10(abs(model.b) + 1)) - 1, 0), 9) if model else 0

    @property
    def pin_verdict(self) -> str:
        """What differs between the pinned line and the fit: "nothing", "b" or "w". Empty without both."""
        model, pinned = self.linear, self.pinned
        if model is None or pinned is None:
            return ""
        if np.hypot(*((model.w - pinned.w) * model.scale)) > 1e-9 * model.norm:
            return "w"
        return "nothing" if abs(model.b - pinned.b) <= 1e-9 * max(1, abs(model.b)) else "b"

    def _as_solved(self, X: Floats) -> Floats:
        return (X - self.X.mean(axis=0)) / self.scene.scale if self.scene.standardise else X

    def _metrics(self, line: Line | None) -> LineMetrics | None:
        return LineMetrics(line, self.scene) if line else None
