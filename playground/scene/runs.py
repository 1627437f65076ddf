"""An algorithm's whole run on a scene, kept so that any step of it can be shown at once."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene.scene import Scene
from playground.scene.weights import RowWeights
from playground.steps import Steps
from playground.svm.line import Line
from playground.svm.linear import solve_linear
from playground.svm.problem import Problem
from playground.svm.separation import NotSeparable, separate
from playground.svm.training import logistic, smo, subgradient
from playground.svm.training.api import examples_of, kernel_of
from playground.svm.training.perceptron import perceptron
from playground.svm.training.smo import SmoStep, Update
from playground.svm.training.step import Step

MAX_POINTS, STARTS = 2_000, 5
DUAL_METHODS, RIVALS = ("smo", "alpha"), ("perceptron", "logistic")
MAX_PLAYED_SLOWLY = 30


@dataclass(frozen=True)
class Plan:
    """All that a run depends on."""

    problem: Problem
    method: str
    iterations: int
    alphas: RowWeights
    pair: tuple[int, int] | None
    step_size: float
    one_at_a_time: bool
    seed: int
    penalty: float
    """The C that descent takes where a hard margin has no solution."""


@dataclass
class Track:
    """The steps from one start. SMO's multipliers are left out, and found again from its updates."""

    steps: list[Step] = field(default_factory=list)
    has_ended: bool = False
    """By itself, and not for want of steps."""

    @cached_property
    def lines(self) -> Floats:
        """w₁, w₂ and b of each step."""
        return np.array([(*step.w, step.b) for step in self.steps if step.w is not None])


def as_trained(scene: Scene) -> Scene:
    """Only the dual has kernels."""
    scene = replace(scene, method=scene.method or "smo")
    return scene if scene.method in DUAL_METHODS and scene.kernel in ("rbf", "poly") else scene.straight()


def plan_of(scene: Scene) -> Plan | None:
    """None where there is nothing to watch."""
    n, problem = len(scene.points), as_trained(scene).problem
    if not scene.method or n > MAX_POINTS or not problem.has_both_classes:
        return None
    i, j = (round(number) - 1 for number in scene.pair or (0, 0))
    return Plan(
        problem,
        scene.method,
        scene.iterations * (scene.method != "alpha"),
        tuple(pair for pair in scene.alphas if pair[0] < n),
        (i, j) if i != j and min(i, j) >= 0 and max(i, j) < n else None,
        scene.step_size,
        scene.batch == "one",
        scene.run_seed,
        scene.C,
    )


class Run:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.data, self.kernel = plan, examples_of(plan.problem), kernel_of(plan.problem)
        self.tracks: list[Track] = []
        self.updates: list[Update] = []
        self.duals: list[float] = []
        self.given = np.zeros(len(self.data.y))
        self.given[[row for row, _ in plan.alphas]] = [alpha for _, alpha in plan.alphas]
        self.may_start = smo.keeps_constraints(self.data, self.given)
        """From the multipliers that were given. If not, SMO starts from 0."""
        if plan.method == "subgradient" and self.data.C is None:
            self.data = replace(self.data, C=self._unreached_C())

    @property
    def last(self) -> int:
        return max(len(track.steps) for track in self.tracks) - 1

    @cached_property
    def step_size(self) -> float:
        if self.plan.method == "logistic":
            return logistic.usual_step_size(self.data)
        return self.plan.step_size or float(f"{subgradient.usual_step_size(self.data):.2g}")

    @cached_property
    def is_separable(self) -> bool:
        with suppress(NotSeparable):
            return bool(separate(self.plan.problem.exact_points()))
        return False

    def dual_step(self, iteration: int) -> SmoStep:
        alpha = self.given * (self.may_start or self.plan.method == "alpha")
        rows, values = self._changes
        # The last change to each row counts.
        changed, from_end = np.unique(rows[: 2 * iteration][::-1], return_index=True)
        alpha[changed] = values[: 2 * iteration][::-1][from_end]
        update = self.updates[iteration - 1] if iteration else None
        data = self.data if self.kernel or smo.imbalance(self.data, alpha) else self.data.centred()
        with np.errstate(all="ignore"):
            return smo.state(
                data,
                self.kernel,
                alpha,
                smo.heights_of(data, self.kernel, alpha),
                iteration,
                update,
            )

    def in_raw_units(self, w: Floats, b: float) -> Line:
        problem = self.plan.problem
        raw = w / problem.scale
        return Line(
            float(raw[0]),
            float(raw[1]),
            b - float(raw @ problem.points.centre) * problem.standardise,
            problem.scale,
        )

    def starts(self) -> list[Iterator[Step]]:
        plan, data = self.plan, self.data
        if plan.method in DUAL_METHODS:
            return [
                smo.smo(data, self.kernel, self.given * self.may_start, plan.pair if self.may_start else None)
            ]
        if plan.method == "subgradient":
            return [subgradient.subgradient(data, self.step_size, plan.one_at_a_time, plan.seed)]
        # Each is a line at some angle, through one of the points.
        random = np.random.RandomState(plan.seed)
        spread = float(data.X.std(axis=0).max()) or 1
        # Long enough that the first step does not wipe out the start.
        directions = random.normal(size=(STARTS, 2)) * (
            8 * spread if plan.method == "perceptron" else 3 / spread
        )
        lines = [(w, -float(w @ data.X[random.randint(len(data.X))])) for w in directions]
        if plan.method == "perceptron":
            return [perceptron(data, w, b, plan.seed + place) for place, (w, b) in enumerate(lines)]
        return [logistic.logistic(data, w, b, self.step_size) for w, b in lines]

    @cached_property
    def _changes(self) -> tuple[Ints, Floats]:
        rows = np.array([(update.i, update.j) for update in self.updates], dtype=np.int64)
        return rows.ravel(), np.array([update.after for update in self.updates]).ravel()

    def _unreached_C(self) -> float:
        """Above the largest multiplier, the soft margin is the hard one."""
        with suppress(ValueError):
            model = solve_linear(self.plan.problem)
            return float(f"{2 * (model.alpha / self.data.weights.clip(1e-300)).max():.1g}")
        return self.plan.penalty


def running(plan: Plan) -> Steps[Run]:
    run = Run(plan)
    starts = run.starts()
    for done, steps in enumerate(starts):
        run.tracks.append(track := Track())
        while not track.has_ended and (wanted := min(plan.iterations + 2 - len(track.steps), 50)):
            with np.errstate(all="ignore"):
                more = list(islice(steps, wanted))
            # One past the limit shows that it would have gone on.
            usable = [step for step in more if math.isfinite(step.b) or not step.iteration]
            track.steps += [_without_alpha(step, run) for step in usable]
            track.has_ended = len(usable) < wanted
            yield (done + len(track.steps) / (plan.iterations + 2)) / len(starts)
        del (
            track.steps[plan.iterations + 1 :],
            run.updates[plan.iterations :],
            run.duals[plan.iterations + 1 :],
        )
    return run


def _without_alpha(step: Step, run: Run) -> Step:
    if not isinstance(step, SmoStep):
        return step
    run.duals.append(step.dual_objective)
    run.updates += [step.update] if step.update else []
    return Step(iteration=step.iteration, w=step.w, b=step.b, objective=step.objective)
