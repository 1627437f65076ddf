"""The points among their features, where the boundary is flat, or on their way there from the input space."""

import math
from itertools import combinations, product

import numpy as np

from playground.arrays import Floats
from playground.figures import street
from playground.figures.builder import Figure, FigureBuilder, lowered, sample_rows
from playground.figures.field import MANY_CURVES, Field
from playground.figures.plane import Plane
from playground.figures.space import MAX_POINTS_IN_SPACE, face, in_space
from playground.figures.theme import RenderOptions, colour
from playground.scene.scene import Scene
from playground.scene.view import View
from playground.svm.kernels import LiftedModel
from playground.svm.problem import Problem

MAX_RINGS, MAX_TEST_POINTS = 60, 200


class Journey:
    """Where points are, `morph` of the way. The input space is stretched to lie on the features' box."""

    def __init__(self, scene: Scene, problem: Problem) -> None:
        assert problem.features
        self.features, self._problem, self._share = problem.features, problem, scene.morph
        self.box = np.array([_limits(column) for column in self._values(scene.points.X).T]).T
        self._input = np.array([_limits(column) for column in scene.points.X.T]).T

    def __call__(self, X: Floats) -> Floats:
        (low, high), (first, last) = self.box, self._input
        if self._share == 1:
            return self._values(X)
        start = np.tile(low + (high - low) / 20, (len(X), 1))
        start[:, :2] = low[:2] + (X - first) / (last - first) * (high - low)[:2]
        return np.asarray(start + self._share * (self._values(X) - start))

    def _values(self, X: Floats) -> Floats:
        """A lone feature has 0 beside it."""
        values = self.features(self._problem.as_solved(X))
        values[np.abs(values) > 1e100] = np.nan
        return np.column_stack([values, np.zeros(len(X))]) if len(self.features) == 1 else values


def feature_figure(
    scene: Scene, problem: Problem, model: LiftedModel | None, options: RenderOptions
) -> Figure:
    """`problem` is the scene's with its features, whichever kernel the canvas shows."""
    journey, builder = Journey(scene, problem), FigureBuilder(RenderOptions(min(options.size, 1.5)))
    has_arrived, curve = scene.morph == 1, np.empty((0, len(journey.box[0])))
    if model and not has_arrived:
        field = Field(Plane(scene, options), model.score.on_grid, MANY_CURVES)
        curve = journey(field.contour(0))
    titles = [feature.shown * has_arrived for feature in journey.features.each]
    titles = ["standardised " * (scene.standardise and title in ("x₁", "x₂")) + title for title in titles]
    draw = _in_three if len(titles) == 3 else _in_two
    figure = draw(builder, scene, journey, model if has_arrived else None, curve, titles)
    axes = figure["layout"].get("scene", figure["layout"])
    for name, limits in zip("xyz", journey.box.T.tolist(), strict=False):
        axes[f"{name}axis"] |= {"range": limits, "showticklabels": has_arrived}
    return figure


def _in_two(
    builder: FigureBuilder,
    scene: Scene,
    journey: Journey,
    model: LiftedModel | None,
    curve: Floats,
    titles: list[str],
) -> Figure:
    places, y, window = journey(scene.points.X), scene.points.y, View(*journey.box.T.ravel().tolist())
    if len(titles) == 1:  # on one line, each class would hide the other
        places[:, 1] += 0.07 * y * scene.morph
    if model and model.flat and model.flat.line.is_drawable:
        line = model.flat.line
        builder.area("street", street.band(line, window), "street-wash")
        builder.line("±1 boundaries", street.edges(line, window), "street", 1.6, "dash")
        curve = street.level_line(line, 0, window)
    builder.line("boundary", curve, "ink", 2.4)
    rows, size = sample_rows(np.arange(len(y)), MAX_POINTS_IN_SPACE), 11 if len(y) <= 50 else 7
    test = scene.test_points.among(sample_rows(np.arange(len(scene.test_points)), MAX_TEST_POINTS))
    for label in (1, -1) if len(test) and len(titles) == 2 else ():
        builder.hollow_dots(f"test {label:+d}", journey(test.X[test.y == label]), label, 6)
    for label in (1, -1):
        builder.dots(f"class {label:+d}", places[rows[y[rows] == label]], label, size)
    if model and (len(titles) == 2 or len(model.support) <= 8):
        builder.outlines("support vector", places[sample_rows(model.support, MAX_RINGS)], "ink", size + 7)
    across, up = (builder.axis(lowered(title)) for title in [*titles, ""][:2])
    return builder.figure(
        left=58 if len(titles) == 2 else 12,
        xaxis=across,
        yaxis=up | {"showgrid": len(titles) == 2} | ({"tickvals": []} if len(titles) == 1 else {}),
    )


def _in_three(
    builder: FigureBuilder,
    scene: Scene,
    journey: Journey,
    model: LiftedModel | None,
    curve: Floats,
    titles: list[str],
) -> Figure:
    if model and len(corners := _cut(journey.box, model.w, model.b)):
        face(builder, "separating plane", corners[:, :2], corners[:, 2], "rival", 0.35)
    path = dict(zip("xyz", curve.T, strict=True))
    builder.traces.append(
        {"type": "scatter3d", "name": "boundary", "mode": "lines", "line": builder.stroke("ink", 4)} | path
    )
    figure = in_space(builder, scene, journey(scene.points.X), titles, -1.0)
    # The browser puts the point under the pointer here.
    ring = {"symbol": "circle-open", "size": 12, "color": colour("ink")}
    figure["data"].append(
        {"type": "scatter3d", "name": "lit", "mode": "markers", "marker": ring, "x": [], "y": [], "z": []}
    )
    return figure


def _cut(box: Floats, w: Floats, b: float) -> Floats:
    """The corners, in order, of where the plane cuts the box."""
    corners = np.array(list(product(*box.T)))
    scores = corners @ w + b
    found = [
        corners[one] + (corners[other] - corners[one]) * scores[one] / (scores[one] - scores[other])
        for one, other in combinations(range(8), 2)
        if (one ^ other).bit_count() == 1 and (scores[one] > 0) != (scores[other] > 0)
    ]
    if not found:
        return np.empty((0, 3))
    sides = box[1] - box[0]
    seen = np.delete((found - np.mean(found, axis=0)) / sides, np.abs(w * sides).argmax(), axis=1)
    return np.array([found[at] for at in np.arctan2(seen[:, 0], seen[:, 1]).argsort()])


def _limits(values: Floats) -> tuple[float, float]:
    """Round ones, so that they seldom change in a drag."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    span = max(high - low, abs(high) * 1e-9) or 2
    step = 2.0 ** math.floor(math.log2(span / 5))
    return step * (math.floor(low / step - 0.3)), step * (math.ceil(high / step + 0.3))
