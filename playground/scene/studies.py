"""Work that takes many fits."""

import math
from collections.abc import Callable, Sized
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.scene.scene import Scene
from playground.scene.settings import LARGEST_C, SMALLEST_C
from playground.steps import Steps, as_part
from playground.svm import validation
from playground.svm.kernels.limits import NotConverged
from playground.svm.kernels.two_class import VALIDATION_TOLERANCE
from playground.svm.model import Model
from playground.svm.path import bends_of
from playground.svm.problem import Problem
from playground.svm.separation import NotSeparable
from playground.svm.validation import MAX_FOLDS, Scored, accuracy

MAX_POINTS_WITH_BENDS = 500
MAX_BENDS_FITTED = 60
MAX_ALPHAS = 40
MAX_POINTS_TUNED = 600


class Span(NamedTuple):
    grid: list[float]
    """Round values of C that cover what happens to these points, whatever their units."""
    bends: Floats | None
    """The values at which w bends. None for a kernel, or for too many points to find them."""


@dataclass
class Path:
    """The fit at each of many values of C."""

    bends: Floats | None
    rows: Ints = field(default_factory=lambda: np.arange(0))
    """The points whose α is followed."""
    C: list[float] = field(default_factory=list)
    width: list[float] = field(default_factory=list)
    slack: list[float] = field(default_factory=list)
    alpha: list[Floats] = field(default_factory=list)


@dataclass(frozen=True)
class Validation:
    against: str
    values: list[float]
    """Those of C or γ at which every fit was found."""
    accuracy: Floats
    """One row a fold, one column a value."""
    training_error: Floats
    test_error: Floats | None
    """Of the fit to all the training points. `best` never looks at it."""

    @property
    def best(self) -> int:
        """Among equally accurate values, the smallest: the widest street, or the smoothest."""
        return int(self.accuracy.mean(axis=0).round(12).argmax())


@dataclass(frozen=True)
class Tuning:
    C: list[float]
    gamma: list[float]
    accuracy: Floats
    """One row a value of C, one column a value of γ. NaN where a fit did not converge."""
    points: int

    @property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.accuracy).any())

    @property
    def best(self) -> tuple[float, float] | None:
        """γ and C. Among equally accurate pairs, the one with the smallest C and then the smallest γ."""
        if np.isnan(self.accuracy).all():
            return None
        row, column = divmod(int(np.nanargmax(self.accuracy.round(12))), len(self.gamma))
        return self.gamma[column], self.C[row]


def span_of(scene: Scene) -> Span:
    if scene.against == "gamma":
        powers = range(scene.gamma_power - 2, scene.gamma_power + 3)
        return Span([float(f"{step}e{power}") for power in powers for step in (1, 2, 5)][:-2], None)
    is_traceable = scene.problem.kernel == "linear" and len(scene.points) <= MAX_POINTS_WITH_BENDS
    bends = bends_of(scene.problem) if is_traceable else None
    return Span(_grid(scene, bends), bends)


def _grid(scene: Scene, bends: Floats | None) -> list[float]:
    spread = np.array(scene.points.deviations) / scene.scale
    low, high = 0.1 / len(scene.points) / max(spread.max() ** 2, 1e-60), 100 / max(spread.min() ** 2, 1e-60)
    if scene.problem.kernel != "linear":
        low, high = 0.001 if scene.kernel == "poly" else 0.01, 1000  # γ has taken care of the units
    elif bends is not None and len(bends):
        low, high = bends[0] / 3, max(bends[-1] * 3, 100 * bends[0])
    first = math.floor(math.log10(min(max(low, SMALLEST_C), LARGEST_C / 1e3)))
    last = max(math.ceil(math.log10(min(max(high, SMALLEST_C), LARGEST_C))), first + 3)
    steps = (1, 2, 5) if last - first <= 8 else (1, 3)
    return [float(f"{step}e{power}") for power in range(first, last) for step in steps] + [float(f"1e{last}")]


def follow_path(scene: Scene, span: Span) -> Steps[Path]:
    """A kernel's path ends at the first C whose fit does not converge."""
    grid, bends = span
    values = np.geomspace(grid[0], grid[-1], 50) if scene.problem.kernel == "linear" else np.array(grid)
    if bends is not None and len(bends) <= MAX_BENDS_FITTED:
        values = np.union1d(values, bends[(bends > grid[0]) & (bends < grid[-1])])
    fit, path = validation.fitter(scene.problem), Path(bends)
    # Those nearest the margin, late on the path, have the most eventful α.
    late = yield from as_part(
        fit(grid[-1 if scene.problem.kernel == "linear" else len(grid) // 2]), 0, len(values) + 1
    )
    path.rows = np.sort(np.argsort(np.abs(late.functional_margin - 1), kind="stable")[:MAX_ALPHAS])
    with suppress(NotConverged):
        for done, C in enumerate(values.tolist(), 1):
            model = yield from as_part(fit(C), done, len(values) + 1)
            path.C.append(C)
            path.width.append(model.margin_width)
            path.slack.append(model.total_slack)
            path.alpha.append(
                (model.alpha / (1 if model.weights is None else model.weights.clip(1e-300)))[path.rows]
            )
    _check_enough(path.C)
    return path


def validate(scene: Scene, grid: list[float]) -> Steps[Validation]:
    """A value is left out if any fit at it fails. The first such C is also the last that is tried."""
    problem, test, folds = scene.problem, scene.test_points, validation.stratified_folds(scene.points.y)
    found, done = np.zeros((len(folds) + 2, len(grid))), count()
    for fold, rows in enumerate([*folds, None]):
        part = problem if rows is None else replace(problem, points=problem.points.among(~rows))
        fit = _fitter_against(scene.against, part, 0 if rows is None else VALIDATION_TOLERANCE)
        for column in np.flatnonzero(np.isfinite(found[0])):
            try:
                model = yield from as_part(fit(grid[column]), next(done), (len(folds) + 1) * len(grid))
            except (NotConverged, NotSeparable):
                found[0, column : None if scene.against == "C" else column + 1] = np.nan
                if scene.against == "C":
                    break
                continue
            judged = problem.points.among(rows) if rows is not None else test
            found[fold, column] = accuracy(model.decision_function(judged.X), judged.y) if len(judged) else 0
            found[-1, column] = accuracy(model.scores, model.y)
    kept = np.flatnonzero(np.isfinite(found[0]))
    _check_enough(kept)
    found = found[:, kept]
    return Validation(
        scene.against,
        [grid[at] for at in kept],
        found[:-2],
        1 - found[-1],
        1 - found[-2] if len(test) else None,
    )


def _fitter_against(name: str, problem: Problem, tolerance: float) -> Callable[[float], Steps[Model]]:
    if name == "C":
        return validation.fitter(problem, tolerance)
    return lambda gamma: validation.fitter(replace(problem, gamma=gamma), tolerance)(problem.C)


def _check_enough(fits: Sized) -> None:
    if len(fits) < 2:
        raise NotConverged


def hold_out(scene: Scene) -> Steps[Scored]:
    """The held-out scores at the scene's own C, or under its hard margin."""
    pooled = np.empty(len(scene.points))
    for done, (rows, score) in enumerate(validation.fold_scorers(scene.problem)):
        pooled[rows] = yield from as_part(score(scene.effective_C), done, MAX_FOLDS)
    return Scored(pooled, scene.points.y)


def tune(scene: Scene) -> Steps[Tuning]:
    """Validation accuracy over C and γ, on a stratified sample where there are many points."""
    rows = _sample(scene.points.y, MAX_POINTS_TUNED)
    sample = scene.problem.points.among(rows)
    y = sample.y
    gammas = [float(f"{step}e{scene.gamma_power + power}") for power in (-1, 0, 1, 2) for step in (1, 3)][:-1]
    Cs = [0.01, 0.1, 1.0, 10.0, 100.0, 1000.0]
    found, done = np.full((len(Cs), len(gammas), len(validation.stratified_folds(y))), np.nan), count()
    for column, gamma in enumerate(gammas):
        problem = replace(scene.problem, points=sample, gamma=gamma)
        for fold, (held_out, score) in enumerate(validation.fold_scorers(problem)):
            for row, C in enumerate(Cs):
                with suppress(NotConverged):
                    scores = yield from as_part(score(C), next(done), found.size)
                    found[row, column, fold] = accuracy(scores, y[held_out])
    return Tuning(Cs, gammas, found.mean(axis=2), len(y))


def _sample(y: Ints, size: int) -> Ints:
    share, random = min(size / len(y), 1), np.random.default_rng(0)
    classes = [random.permutation(np.flatnonzero(y == label)) for label in (1, -1)]
    return np.sort(np.concatenate([rows[: max(round(len(rows) * share), MAX_FOLDS)] for rows in classes]))
