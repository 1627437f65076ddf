"""One step of an algorithm, with the optimum as a ghost behind it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.arrays import Floats, Ints
from playground.figures import street
from playground.figures.builder import sample_rows
from playground.figures.field import Field
from playground.figures.plane import Plane
from playground.figures.support import draw_support
from playground.results.caption import Caption
from playground.results.curve import CurveResult
from playground.results.no_solution import Inseparable
from playground.results.result import LegendEntry, Result
from playground.results.two_class import TwoClassResult, margin_columns
from playground.scene.measures import LineMetrics
from playground.scene.names import name_of
from playground.scene.runs import DUAL_METHODS, RIVALS, Run
from playground.scene.scene import Scene
from playground.scene.settings import MAX_ITERATIONS
from playground.svm.kernels.curves import Score, Weighted
from playground.svm.kernels.kernel import Rbf
from playground.svm.kernels.two_class import monomials_of
from playground.svm.line import Line
from playground.svm.linear import LinearModel
from playground.svm.training import smo
from playground.svm.training.step import Step
from playground.text import count, number

MAX_MARKED, KKT_TOLERANCE = 80, 1e-6


@dataclass
class TrainingResult(Result):
    kind = "training"
    scene: Scene
    run: Run
    optimum: Result
    is_whole: bool
    """False while the run is still being worked out, and only its start is known."""

    @property
    def method(self) -> str:
        return self.run.plan.method

    @property
    def iteration(self) -> int:
        return min(self.scene.iteration, self.run.last)

    @cached_property
    def steps(self) -> list[Step]:
        """One for each start. One that has stopped stays where it is."""
        if self.method in DUAL_METHODS:
            return [self.run.dual_step(self.iteration)]
        return [track.steps[min(self.iteration, len(track.steps) - 1)] for track in self.run.tracks]

    @property
    def step(self) -> Step:
        return self.steps[0]

    @cached_property
    def lines(self) -> list[Line]:
        return [self.run.in_raw_units(step.w, step.b) for step in self.steps if step.w is not None]

    @cached_property
    def metrics(self) -> list[LineMetrics]:
        return [LineMetrics(line, self.scene) for line in self.lines]

    @cached_property
    def optimum_metrics(self) -> LineMetrics | None:
        return LineMetrics(line, self.scene) if (line := self.optimum.line) else None

    @property
    def best(self) -> float | None:
        """The exact optimum's objective."""
        return self.optimum.model.objective if isinstance(self.optimum, TwoClassResult) else None

    @property
    def alpha(self) -> Floats | None:
        return self.step.alpha if isinstance(self.step, smo.SmoStep) else None

    @cached_property
    def margins(self) -> Floats:
        points = self.scene.points
        return self.metrics[0].functional_margin if self.lines else points.y * self._score(points.X)

    @cached_property
    def balance(self) -> float:
        """Σαy"""
        assert self.alpha is not None
        return smo.imbalance(self.run.data, self.alpha)

    @cached_property
    def faults(self) -> dict[int, str]:
        """By row, the KKT condition that fails."""
        alpha, most = self.alpha, smo.ceilings(self.run.data)
        assert alpha is not None
        conditions = {
            "α < 0": alpha < 0,
            "α > C": alpha > most,
            "α > 0, but beyond the street": (alpha > 0) & (self.margins > 1 + KKT_TOLERANCE),
            "short of its edge" + ", but α < C" * bool(self.run.data.C): (alpha < most)
            & (self.margins < 1 - KKT_TOLERANCE),
        }
        return {
            row: fault
            for fault, rows in reversed(conditions.items())
            for row in np.flatnonzero(rows).tolist()
        }

    @cached_property
    def acting(self) -> Ints:
        """The rows that this step used or, in a batch, that pull on the next."""
        if isinstance(self.step, smo.SmoStep):
            return np.array(self.step.update[:2] if self.step.update else (), dtype=np.int64)
        if self.method == "subgradient" and not self.run.plan.one_at_a_time:
            return np.flatnonzero((self.margins < 1) & (self.run.data.weights > 0))
        return np.array(
            [step.row for step in self.steps if step.row is not None and step.iteration == self.iteration],
            dtype=np.int64,
        )

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        tell = {"smo": self._tell_smo, "alpha": self._tell_alpha, "subgradient": self._tell_descent}
        text = tell.get(self.method, self._tell_rivals)()
        if self.best is not None or self.optimum.is_under_way or self.method in RIVALS:
            return Caption(text)
        trouble = self.optimum.caption(scene, at_largest_C)
        rises = " So the dual rises for ever." * (
            self.method == "smo" and isinstance(self.optimum, Inseparable)
        )
        return Caption(trouble.text + rises, trouble.offers[:1], is_trouble=True)

    def draw(self, plane: Plane) -> None:
        self._draw_ghost(plane)
        if len(self.lines) > 1:
            for place, line in enumerate(self.lines, 1):
                if line.is_drawable:
                    street.draw_other_street(
                        plane,
                        f"start {place}",
                        line,
                        "own" if self.method == "perceptron" else "rival",
                        has_edges=False,
                    )
        elif self.lines and self.lines[0].is_drawable:
            street.draw_other_street(
                plane, "your α" if self.method == "alpha" else "this step", self.lines[0], "own"
            )
        elif not self.lines:
            field = Field(plane, self._score.on_grid)
            field.shade()
            plane.line("this step", field.contour(0) if np.ptp(field.z) else [], "own", 2.4)
        if self.alpha is not None:
            draw_support(plane, self.alpha.clip(0), self.margins == 1)
        rows = sample_rows(self.acting, MAX_MARKED)
        plane.left_out += [f"marks on {len(rows)} of {len(self.acting):,} points that pull"] * (
            len(rows) < len(self.acting)
        )
        plane.outlines(
            "acting", self.scene.points.X[rows], "own", plane.point_sizes(rows) * 1.3 + 13, "hexagon"
        )

    def legend(self, scene: Scene) -> list[LegendEntry]:
        is_batch = self.method == "subgradient" and scene.batch == "all"
        acting = {
            "smo": "the pair",
            "perceptron": "the mistake just mended",
            "subgradient": "pulls on w" if is_batch else "the point just drawn",
        }
        rings = [LegendEntry("ring", "α > 0")] * (self.alpha is not None)
        return rings + ([LegendEntry("hexagon", acting[self.method])] if self.method in acting else [])

    def hover_columns(self) -> dict[str, Floats]:
        columns = margin_columns(self.margins, self.scene.points.y) if len(self.steps) == 1 else {}
        return columns if self.alpha is None else columns | {"α": self.alpha}

    @cached_property
    def _score(self) -> Score:
        """Each kernel leaves out a constant, which counts while Σαy is not 0."""
        problem, step = self.run.plan.problem, self.step
        assert isinstance(step, smo.SmoStep)
        pulls = step.alpha * problem.points.y
        if problem.kernel == "rbf":
            rbf = Rbf(problem.X, problem.gamma, problem.scale)
            return Score(rbf.curve(pulls), step.b + rbf.left_out * pulls.sum(), 1e-12)
        features = monomials_of(problem)
        with np.errstate(all="ignore"):
            return Score(
                Weighted(features, pulls @ features(problem.X)),
                step.b + problem.coef0**problem.degree * pulls.sum(),
                1e-12,
            )

    def _draw_ghost(self, plane: Plane) -> None:
        if line := self.optimum.line:
            street.draw_other_street(plane, "optimum", line, "faint")
        elif isinstance(self.optimum, CurveResult) and self.optimum.model.norm:
            curve = Field(plane, self.optimum.model.score.on_grid).contour(0)
            plane.line("optimum", curve, "faint", 2.4)
            plane.label_curve("optimum", "faint", curve)
        elif self.best is None and self.method not in RIVALS:
            self.optimum.draw(plane)

    @property
    def _is_at_end(self) -> bool:
        return self.is_whole and self.iteration == self.run.last

    def _tell_smo(self) -> str:
        step = self.step
        assert isinstance(step, smo.SmoStep)
        if self._is_at_end:
            steps = count(self.iteration, "step")
            if self.run.tracks[0].has_ended and not self.faults:
                return f"SMO stops after {steps}, as no pair can raise the dual by more than rounding."
            if self.run.tracks[0].has_ended:
                return f"SMO stops after {steps}, as rounding hides what is left to gain. Try Standardise."
            return f"SMO has not converged in {steps}.{self._ways_on}"
        if step.update is None:
            start = "your α" if self.run.plan.alphas else "α = 0"
            start = start if self.run.may_start else "α = 0, as yours breaks a constraint"
            return f"SMO starts from {start}. Each step raises the dual by changing just two multipliers."
        first, second = (name_of(row, self.scene.names) for row in step.update[:2])
        if step.update.after == step.update.before:
            return f"Step {self.iteration}: {first} and {second} cannot raise the dual, so nothing moves."
        end = (
            "to the top of their parabola"
            if step.update.unclipped == step.update.after[1]
            else "as far as the box allows"
        )
        return f"Step {self.iteration:,} moves the multipliers of {first} and {second} {end}."

    def _tell_alpha(self) -> str:
        if outside := [row for row, fault in self.faults.items() if fault in ("α < 0", "α > C")]:
            name = name_of(row := min(outside), self.scene.names)
            return f"The multiplier of {name} is out of bounds: {self.faults[row]}."
        if self.balance:
            return f"Σαy is {number(self.balance)}, but it must be 0: the two classes have to pull equally."
        if self.faults:
            return (
                f"The KKT conditions fail at {count(len(self.faults), 'point')}, so this α is not the best."
            )
        return "Every KKT condition holds, to six decimals. That is what marks the optimum."

    def _tell_descent(self) -> str:
        step, track = self.step, self.run.tracks[0]
        so_far = track.steps[: self.iteration + 1]
        if step.objective > 2 * so_far[0].objective and self._has_overshot(so_far):
            ending = "" if track.has_ended else " It comes back only as the steps shrink."
            return f"The step size is too large: overshooting has blown the objective up.{ending}"
        if self._is_at_end and track.has_ended:
            return "The pulls on w and b cancel exactly here, so descent has nowhere to go."
        if not self.iteration:
            return "Descent starts from w = 0, where every point is short of its margin, and so pulls on w."
        went = "up" if step.objective > track.steps[self.iteration - 1].objective else "down"
        ending = " Descent has no test for the optimum: it only runs out of steps." * self._is_at_end
        ending += " Standardise would speed it up." * self.scene.problem.is_badly_scaled
        return f"Step {self.iteration:,} took the objective {went} to {number(step.objective)}.{ending}"

    @staticmethod
    def _has_overshot(steps: list[Step]) -> bool:
        return (
            steps[-1].objective > 100 * steps[0].objective
            or max(step.objective for step in steps[:200]) > 1e3 * steps[0].objective
        )

    def _tell_rivals(self) -> str:
        tracks, at = self.run.tracks, self.iteration
        stopped = sum(track.has_ended and len(track.steps) - 1 <= at for track in tracks) * self.is_whole
        if self.method == "perceptron" and not self.run.is_separable:
            return "No line separates the classes, so a mistake is always left: the perceptron never stops."
        if self.method == "perceptron":
            if stopped == len(tracks):
                return (
                    "Each start has stopped at the first line that separates. None looks for a wide margin."
                )
            return f"Each step adds a wrong point's y·x to w. Stopped so far: {stopped} of {len(tracks)}."
        if self.run.is_separable:
            return "On separable classes the loss has no minimum, so each start drifts on a line of its own."
        return "The classes overlap, so the starts all head the same way: to a lower logistic loss."

    @property
    def _ways_on(self) -> str:
        scene = self.scene
        ways = {
            "standardising": scene.problem.is_badly_scaled,
            "more steps": scene.iterations < MAX_ITERATIONS,
            "a lower C": scene.effective_C is not None,
        }
        return (
            f" Try {' or '.join(found)}." if (found := [way for way, helps in ways.items() if helps]) else ""
        )
