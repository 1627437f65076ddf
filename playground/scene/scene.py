"""Everything on screen is a pure function of one immutable scene."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import parse_qsl
from uuid import uuid4

import numpy as np

from playground.arrays import Flags, Floats
from playground.data.datasets import DATASETS
from playground.ratio import Ratio, as_float
from playground.scene import samples, values
from playground.scene.points import PointSet
from playground.scene.settings import SETTINGS, read_setting
from playground.scene.values import (
    SceneError,
)
from playground.scene.view import View, view_of
from playground.scene.weights import EQUAL, ClassWeight, RowWeights
from playground.svm.expressions import PARABOLOID, Features
from playground.svm.line import Line, Pair
from playground.svm.problem import PARAMETERS, LabelledPoints, Problem


def new_origin() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Scene:
    """The defaults are part of the link format: a saved link leaves out what has not changed."""

    points: PointSet = field(default_factory=PointSet)
    dataset: str = ""
    """Where the points came from, if from a built-in data set."""
    edited: bool = False
    """The points are not just those of `dataset`."""
    private: bool = False
    """The points came from the user's file or were typed, so they stay out of the address bar."""
    origin: str = field(default_factory=new_origin, compare=False, repr=False)
    """Stays through edits, and is new when other points take the place of these. It is never saved."""
    exactly: tuple[Ratio, ...] = ()
    """Coordinates that were typed as fractions. `points` holds the floats nearest to them."""
    n: int = 100
    noise: float = 1.0
    seed: int = 0
    holdout: float = 0.0
    """The share of the points that was last moved to `held`."""
    held: PointSet = samples.NONE
    test: PointSet = samples.NONE
    """The test points that were clicked in, or read from a file."""
    fresh: int = 0
    """How many more come from the data set's generator."""
    test_seed: int = 0
    class_weight: ClassWeight = EQUAL
    weights: RowWeights = ()
    x: str = "x₁"
    y: str = "x₂"
    plus: str = ""
    minus: str = ""

    margin: str = "soft"
    C: float = 1.0
    standardise: bool = False
    kernel: str = ""
    """Until one is chosen, that is a straight line, or RBF where a kernel is the point."""
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    nu: float = 0.1

    features: Features = PARABOLOID
    morph: float = 1.0
    """How far the picture of the feature space has moved from the input space."""
    probe: Pair | None = None
    line: tuple[float, float, float] | None = None
    """The user's own w₁, w₂ and b, in raw units."""
    pivot: Pair | None = None
    """The handles of the user's line sit where it passes this point."""
    times: float = 1.0
    """The user's w and b are multiplied by this."""
    pin: tuple[float, float, float, float] | None = None
    """w₁, w₂, b and C of a frozen fit. C is 0 for a hard margin."""

    pins: tuple[str, ...] = ()
    """The settings of fits to compare, each as a link's query."""
    resample: str = ""
    against: str = "C"
    """What cross-validation varies."""
    method: str = ""
    """The algorithm that is watched, or "alpha" for multipliers that are set by hand."""
    iteration: int = 0
    iterations: int = 1_000
    """The most that a run may take."""
    alphas: RowWeights = ()
    """The multipliers that SMO starts from, where they are not 0."""
    pair: Pair | None = None
    """The points of SMO's first step, counted from 1."""
    step_size: float = 0.0
    """0 picks one that suits the points."""
    batch: str = "all"
    run_seed: int = 0
    slow: bool = False
    view: View = field(default_factory=View)
    snap: bool = True
    fractions: bool = True
    """Results are shown as fractions where those are short."""
    names: str = ""
    """The points carry "numbers" or "letters"."""
    show: frozenset[str] = frozenset({"fit", "arrows", "hinge"})
    panel: str = ""
    present: bool = False
    lesson: str = ""
    step: int = 1
    answer: int = 0
    reply: str = ""
    """What has been typed or picked in an exercise, as a link's query."""

    @property
    def effective_C(self) -> float | None:
        """C as the solvers take it."""
        return None if self.margin == "hard" else self.C

    @property
    def parameters(self) -> tuple[str, ...]:
        """The settings that this kernel reads."""
        return PARAMETERS[self.kernel or "linear"]

    @cached_property
    def problem(self) -> Problem:
        """What to fit. It leaves out all that cannot change the fit."""
        used = {name: getattr(self, "effective_C" if name == "C" else name) for name in self.parameters}
        points: LabelledPoints = self.points
        fractions = self.exactly
        if "C" in used:
            used["class_weight"] = self.class_weight
            if weighed := self.weighed:
                own = np.ones(len(points))
                own[list(weighed)] = list(weighed.values())
                points = LabelledPoints(points.X, points.y, sample_weight=own)
                fractions = tuple(
                    sorted({*fractions, *(one for one in weighed.values() if isinstance(one, Ratio))})
                )
        problem = Problem(points, self.kernel or "linear", self.standardise, fractions=fractions, **used)
        if problem.features and problem.features.has_landmark and self.probe:
            first, second = problem.as_solved(np.array(self.probe)).tolist()
            return replace(problem, features=replace(problem.features, landmark=(first, second)))
        return problem

    @property
    def weighed(self) -> dict[int, float]:
        """By row, each point's own weight, where that is not 1."""
        return {row: weight for row, weight in self.weights if row < len(self.points)}

    @property
    def ratio(self) -> float:
        """What a point of class +1 weighs against one of class −1."""
        minus, plus = self.problem.class_weights
        return as_float(plus / minus) if plus and minus else 1.0

    @property
    def has_generator(self) -> bool:
        return bool(self.dataset) and DATASETS[self.dataset].is_random

    @cached_property
    def test_points(self) -> PointSet:
        own = self.held.plus(self.test)
        if not (self.fresh and self.has_generator):
            return own
        return own.plus(
            samples.fresh_test_points(self.dataset, self.fresh, self.noise, self.seed + self.test_seed)
        )

    @property
    def scale(self) -> Pair:
        return self.problem.scale

    @property
    def gamma_power(self) -> int:
        """γ = 10 to this power suits the points' spread, whatever their units."""
        return min(max(round(-2 * math.log10(self._spread)), -12), 12)

    @property
    def default_gamma(self) -> float:
        """1 for points of an ordinary size, and otherwise the power of ten that suits them."""
        return 1.0 if 0.3 <= self._spread**2 <= 10 else float(f"1e{self.gamma_power}")

    @property
    def _spread(self) -> float:
        """The root mean square distance from the points' centre, as the solver measures it."""
        deviations = zip(self.points.deviations, self.scale, strict=True)
        return math.hypot(*(deviation / unit for deviation, unit in deviations))

    @property
    def is_distorted(self) -> bool:
        """Right angles in the fit do not look right on screen."""
        return not 0.9 < self.view.stretch * self.scale[0] / self.scale[1] < 1.1

    @property
    def own_line(self) -> Line | None:
        return self.line and Line(*self.line, self.scale).times(self.times)

    @property
    def pinned_line(self) -> Line | None:
        return self.pin and Line(*self.pin[:3], self.scale)

    def as_solved(self, X: Floats) -> Floats:
        return self.problem.as_solved(X)

    @property
    def replies(self) -> dict[str, str]:
        return dict(parse_qsl(self.reply))

    @property
    def picked(self) -> list[int]:
        """The rows that a student has chosen as support vectors."""
        rows = (int(name) for name in self.replies if re.fullmatch("[0-9]{1,3}", name))
        return sorted(row for row in rows if row < len(self.points))

    def class_name(self, label: int) -> str:
        sign, name = ("+1", self.plus) if label > 0 else ("−1", self.minus)
        return f"{name} ({sign})" if name else f"class {sign}"

    def short_class_name(self, label: int) -> str:
        return (self.plus or "+1") if label > 0 else (self.minus or "−1")

    def straight(self) -> "Scene":
        """As it is fitted where no kernel is on offer."""
        return replace(self, kernel="linear")

    def with_kernel_or(self, kernel: str) -> "Scene":
        return self if self.kernel else replace(self, kernel=kernel)

    def with_default_gamma(self) -> "Scene":
        return replace(self, gamma=self.default_gamma)

    def in_new_units(self, before: "Scene") -> "Scene":
        """The view follows the points. So does γ, unless the user had chosen it."""
        return (self.with_default_gamma() if before.gamma == before.default_gamma else self).framed()

    def with_points(self, points: PointSet) -> "Scene":
        return replace(self, points=points, edited=True)

    def keeping(self, rows: Flags) -> "Scene":
        """With only these of its points, each at its own weight."""
        places = np.cumsum(rows) - 1
        weights = tuple((int(places[row]), weight) for row, weight in self.weighed.items() if rows[row])
        return replace(self.with_points(self.points.among(rows)), weights=weights, alphas=(), pair=None)

    def with_other_points(self, points: PointSet) -> "Scene":
        """Without what belonged to the old ones."""
        return replace(
            self.with_points(points),
            weights=(),
            holdout=0.0,
            held=samples.NONE,
            alphas=(),
            pair=None,
            iteration=0,
        )

    def with_typed(self, coordinates: Iterable[float]) -> "Scene":
        """Remembers which of these coordinates of its points are fractions."""
        typed = {*self.exactly, *(value for value in coordinates if isinstance(value, Ratio))}
        used = sorted(
            ratio for ratio in typed if float(ratio) in self.points.X or float(ratio) in self.held.X
        )
        if len(used) > values.MAX_FRACTIONS:
            raise SceneError(f"A scene holds at most {values.MAX_FRACTIONS} different fractions.")
        return replace(self, exactly=tuple(used))

    def typed(self, coordinates: Iterable[float]) -> list[float]:
        """With each that stands for a fraction as that fraction."""
        meaning = {float(ratio): ratio for ratio in self.exactly}
        return [meaning.get(value, value) for value in map(float, coordinates)]

    def with_settings(self, texts: Mapping[str, str]) -> "Scene":
        return replace(self, **{name: read_setting(name, text) for name, text in texts.items()})

    def settings(self) -> dict[str, str]:
        return {name: kind.write(getattr(self, name)) for name, kind in SETTINGS.items()}

    def framed(self) -> "Scene":
        """With the view fitted to the points."""
        return replace(
            self,
            view=view_of(
                np.vstack([self.points.X, self.held.X, self.test.X]), self.scale if self.standardise else None
            ),
        )

    def regenerated(self) -> "Scene":
        """With the points of its data set."""
        points = PointSet(*DATASETS[self.dataset].points(self.n, self.noise, self.seed))
        held = samples.NONE
        if self.holdout:
            rows = samples.held_out_rows(points, self.holdout, self.test_seed)
            points, held = points.among(~rows), samples.within_limit(points.among(rows))
        return replace(self, points=points, held=held, edited=False).framed()


def defaults_for(dataset: str) -> Scene:
    """A data set's settings, before it has points."""
    name = read_setting("dataset", dataset)
    return Scene(dataset=name).with_settings(DATASETS[name].settings if name else {})


def dataset_scene(dataset: str) -> Scene:
    return defaults_for(dataset or "empty").regenerated().with_default_gamma()


def assemble(settings: Mapping[str, str], points: PointSet) -> Scene:
    """A scene from saved settings and its own points."""
    scene = defaults_for(settings.get("dataset", "")).with_settings(settings).with_points(points)
    return scene if "view" in settings else scene.framed()
