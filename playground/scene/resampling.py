"""The same fit on other samples, to show how much it owes to chance."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from playground.scene.samples import fresh_sample
from playground.scene.scene import Scene
from playground.steps import Steps, as_part
from playground.svm.kernels import KernelModel
from playground.svm.kernels.curves import Score
from playground.svm.line import Line
from playground.svm.linear import LinearModel
from playground.svm.problem import LabelledPoints, Problem
from playground.svm.validation import Scored, fitter

SAMPLES, MAX_POINTS, FRESH_TESTS = 30, 5_000, 1_000


@dataclass(frozen=True)
class Plan:
    """All that the result depends on."""

    problem: Problem
    test: LabelledPoints
    generator: tuple[str, float, int] | None
    """The data set, its noise and a seed. None for the bootstrap."""
    seed: int


@dataclass
class Resampled:
    kind: str
    tested_on: str
    boundaries: list[Line | Score] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return float(np.mean(self.errors))

    @property
    def deviation(self) -> float:
        return float(np.std(self.errors))

    @property
    def failures(self) -> int:
        return SAMPLES - len(self.boundaries)


def plan_of(scene: Scene) -> Plan | None:
    problem, is_fresh = scene.problem, scene.resample == "fresh" and scene.has_generator
    if (
        not (scene.resample and "C" in scene.parameters and problem.has_both_classes)
        or len(scene.points) > MAX_POINTS
    ):
        return None
    if not is_fresh:
        return Plan(problem, scene.test_points, None, scene.test_seed)
    # Only the number of points matters, so a drag needs no new fits.
    blank = LabelledPoints(np.zeros_like(problem.X), np.ones_like(scene.points.y))
    return Plan(
        replace(problem, points=blank),
        scene.test_points,
        (scene.dataset, scene.noise, scene.seed),
        scene.test_seed,
    )


def resampling(plan: Plan) -> Steps[Resampled]:
    """The bootstrap draws within each class, so that no sample lacks one."""
    points, test, random = plan.problem.points, plan.test, np.random.RandomState(plan.seed)
    found = Resampled("fresh" if plan.generator else "bootstrap", "the test points")

    def drawn(n: int, draw: int) -> LabelledPoints:
        assert plan.generator
        dataset, noise, seed = plan.generator
        return fresh_sample(dataset, n, noise, seed + plan.seed, draw)

    if not len(test):
        found.tested_on = (
            f"{FRESH_TESTS:,} more fresh points" if plan.generator else "the points that each left out"
        )
        test = drawn(FRESH_TESTS, SAMPLES + 1) if plan.generator else test
    for done in range(SAMPLES):
        rows = np.concatenate(
            [
                random.choice(own, len(own))
                for label in (1, -1)
                if len(own := np.flatnonzero(points.y == label))
            ]
        )
        sample = drawn(len(points), done + 1) if plan.generator else points.among(rows)
        unseen = test if len(test) else points.among(np.setdiff1d(np.arange(len(points)), rows))
        with suppress(ValueError):  # such as no hard margin
            model = yield from as_part(
                fitter(replace(plan.problem, points=sample))(plan.problem.C), done, SAMPLES
            )
            assert isinstance(model, LinearModel | KernelModel)
            found.boundaries.append(model.line if isinstance(model, LinearModel) else model.score)
            if len(unseen):
                found.errors.append(Scored(model.decision_function(unseen.X), unseen.y).error)
    return found
