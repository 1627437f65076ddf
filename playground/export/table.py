"""The points and their results as CSV."""

import csv
import io
from typing import Any

from playground.results.region import RegionResult
from playground.results.result import Result
from playground.results.two_class import TwoClassResult
from playground.scene.points import PointSet
from playground.scene.scene import Scene


def points_csv(scene: Scene, result: Result) -> str:
    weights = {} if scene.problem.weights is None else {"weight": scene.problem.weights.tolist()}
    return _csv(scene, scene.points, result.csv_columns() | weights)


def unseen_csv(scene: Scene, result: Result) -> str:
    """The test points have a file of their own, so that reading the other back never trains on them."""
    test = scene.test_points
    scores = (
        result.model.decision_function(test.X).tolist()
        if isinstance(result, TwoClassResult | RegionResult)
        else []
    )
    return _csv(scene, test, {"score": scores} if scores else {})


def _csv(scene: Scene, points: PointSet, more: dict[str, list[Any]]) -> str:
    labels, names = points.y.tolist(), {1: _inert(scene.plus) or 1, -1: _inert(scene.minus) or -1}
    header = [_inert(scene.x), _inert(scene.y), "label", "class", *more]
    columns = [*points.X.T.tolist(), labels, [names[label] for label in labels], *more.values()]
    # The byte-order mark tells Excel that this is UTF-8.
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *zip(*columns, strict=True)])
    return text.getvalue()


def _inert(name: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + name if name.lstrip().startswith(("=", "+", "-", "@")) else name
