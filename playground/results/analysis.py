"""The numbers that panels and lessons quote about a scene, each worked out when first asked for."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from playground.arrays import Floats, Ints
from playground.figures.builder import Figure
from playground.figures.canvas import Overlays, canvas_figure
from playground.figures.plane import Plane
from playground.results.hidden import HiddenFit
from playground.results.lift import Lift
from playground.results.line import LineResult
from playground.results.no_solution import Inseparable
from playground.results.numbers import Numbers
from playground.results.region import RegionResult
from playground.results.result import LegendEntry, Result
from playground.results.solve import solving
from playground.results.training import TrainingResult
from playground.results.two_class import TwoClassResult
from playground.scene.measures import Judged, LineMetrics, Probe
from playground.scene.names import name_of
from playground.scene.resampling import Resampled
from playground.scene.runs import DUAL_METHODS, Run, plan_of, running
from playground.scene.scene import Scene
from playground.steps import finish
from playground.svm.kernels import LiftedModel
from playground.svm.line import Line
from playground.svm.logistic import fit_logistic

MAX_NAMED, MAX_WRITTEN = 60, 12


def written_rows(n: int, result: Result) -> list[int]:
    """The points that a worked solution writes out: all, those that matter, or none."""
    if isinstance(result, Inseparable):
        rows = result.witness.indices
    elif not isinstance(result, TwoClassResult):
        return []
    else:
        rows = np.flatnonzero((result.margins <= 1) | (n <= MAX_WRITTEN))
    return list(map(int, rows)) if len(rows) <= MAX_WRITTEN else []


class Analysis:
    def __init__(
        self,
        scene: Scene,
        result: Result | None = None,
        lift: Lift | None = None,
        resampled: Resampled | None = None,
        run: Run | None = None,
    ) -> None:
        self.scene, self.lift, self.resampled = scene, lift, resampled
        if result is None and (plan := plan_of(scene)):
            run = finish(running(plan))
        self.result = result = result or finish(solving(scene.problem))
        self.is_under_way = result.is_under_way
        self.X, self.y, self.n = scene.points.X, scene.points.y, len(scene.points)
        # For lessons, and for tools that need one kind of result. Each is None for the other kinds.
        self.fit = result.model if isinstance(result, TwoClassResult) else None
        self.linear = result.model if isinstance(result, LineResult) else None
        self.straight = self.fit.flat if isinstance(self.fit, LiftedModel) else self.linear
        """The exact fit, in the plane or among one or two features."""
        is_whole = run is not None and run.plan == plan_of(scene)
        self.training = TrainingResult(scene, run, result, is_whole) if run else None
        self.region = result.model if isinstance(result, RegionResult) else None
        self.witness = result.witness if isinstance(result, Inseparable) else None

    def at(self, **settings: object) -> "Analysis":
        """The same points with other settings, such as `at(C=10)`."""
        scene = replace(self.scene, margin="soft") if "C" in settings else self.scene
        return Analysis(scene.with_settings({name: str(value) for name, value in settings.items()}))

    @cached_property
    def shown(self) -> Result:
        """The result as the picture has it."""
        if self.training:
            return self.training
        if "fit" in self.scene.show:
            return self.result
        return HiddenFit(self.own, self.y, shows_lift=bool(self.lift and self.lift.model))

    def canvas(self, plane: Plane, with_points: bool = True) -> Figure:
        logistic = self.logistic if "logistic" in self.scene.show else None
        model = self.lift and self.lift.model
        is_drawn = self.scene.kernel == "lifted" and "fit" in self.scene.show
        lifted = model.score if model and not is_drawn else None
        return canvas_figure(
            plane,
            self.shown.draw,
            Overlays(self.own, logistic, self.probe, lifted, self.resampled, self.named_rows),
            with_points,
        )

    @property
    def legend(self) -> list[LegendEntry]:
        return [LegendEntry("hollow", "test point")] * bool(len(self.scene.test_points)) + self.shown.legend(
            self.scene
        )

    @cached_property
    def judged(self) -> Judged | None:
        return self.result.judged(self.scene) if isinstance(self.result, TwoClassResult) else None

    @property
    def named_rows(self) -> list[int]:
        """The Solution tab speaks of points by name, so it names at least those."""
        if self.n <= MAX_NAMED and self.scene.names:
            return list(range(self.n))
        if self.training and self.scene.method in DUAL_METHODS:
            most = MAX_WRITTEN if self.scene.method == "smo" else MAX_NAMED
            return list(range(self.n)) if self.n <= most else self.training.acting.tolist()
        return written_rows(self.n, self.shown) if self.scene.panel == "solution" else []

    def name(self, row: int) -> str:
        """To go before its coordinates, if the points are named."""
        return f"{name_of(row, self.scene.names)} " if self.scene.names else ""

    @cached_property
    def own(self) -> LineMetrics | None:
        return self._metrics(self.scene.own_line)

    @cached_property
    def pinned(self) -> LineMetrics | None:
        return self._metrics(self.scene.pinned_line)

    @cached_property
    def logistic(self) -> LineMetrics | None:
        """Logistic regression at the scene's C. It has no hard margin: its loss never reaches zero."""
        if not self.scene.problem.has_both_classes:
            return None
        return self._metrics(
            fit_logistic(self.X, self.y, self.scene.C, self.scene.scale, self.scene.problem.weights)
        )

    @cached_property
    def probe(self) -> Probe | None:
        return self.scene.probe and self.shown.probe(np.array(self.scene.probe))

    @cached_property
    def features(self) -> Floats:
        """The points as the solver sees them."""
        return self.scene.as_solved(self.X)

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
        """Each support vector's row, its K(xᵢ, x) and its term αyK(xᵢ, x), largest term first."""
        assert self.fit is not None
        rows = self.fit.support
        products = self.scene.problem.kernel_between(self.X[rows], np.array([self.scene.probe]))[:, 0]
        terms = (self.fit.alpha * self.y)[rows] * products
        order = np.argsort(-np.abs(terms), kind="stable")
        return rows[order], products[order], terms[order]

    @cached_property
    def numbers(self) -> Numbers | None:
        exact = self.straight.exact if self.straight and self.scene.fractions else None
        return Numbers(self.fit, exact, self.extra_digits) if self.fit else None

    @cached_property
    def extra_digits(self) -> int:
        """Enough of them that a w copied from the screen changes no point's score by more than 0.005."""
        if self.linear is None:
            return 0
        last_digits = 10 ** np.minimum(np.floor(np.log10(np.abs(self.linear.w).clip(1e-300))) - 2, -3)
        error = float(last_digits / 2 @ [np.abs(column).max() for column in self.X.T])
        return min(math.ceil(math.log10(max(error / 0.005, 1))), 12)

    @property
    def scale_moved_the_fit(self) -> bool:
        """The points are the pinned fit's own support vectors, at its C, and yet the fit is another."""
        scene, pinned = self.scene, self.pinned
        is_same_C = scene.pin is not None and scene.pin[3] == (scene.effective_C or 0)
        is_support = pinned is not None and bool((pinned.functional_margin <= 1 + 1e-9).all())
        return scene.standardise and is_same_C and is_support and self.pin_verdict in ("w", "b")

    @property
    def pin_verdict(self) -> str:
        """What differs between the pinned line and the fit: "nothing", "b" or "w". Empty without both."""
        model, pinned = self.linear, self.pinned
        if model is None or pinned is None:
            return ""
        if np.hypot(*((model.w - pinned.w) * model.scale)) > 1e-9 * model.norm:
            return "w"
        return "nothing" if abs(model.b - pinned.b) <= 1e-9 * max(1, abs(model.b)) else "b"

    def _metrics(self, line: Line | None) -> LineMetrics | None:
        return LineMetrics(line, self.scene) if line else None
