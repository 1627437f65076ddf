"""The points and their results as CSV."""

import csv
import io

import numpy as np

from playground.results.region import RegionResult
from playground.results.result import Result
from playground.results.two_class import TwoClassResult
from playground.scene.scene import Scene


def points_csv(scene: Scene, result: Result) -> str:
    points, test = scene.points, scene.test_points
    X, labels, fitted = (
        np.vstack([points.X, test.X]),
        [*points.y.tolist(), *test.y.tolist()],
        result.csv_columns(),
    )
    if scene.problem.weights is not None:
        fitted["weight"] = scene.problem.weights.tolist()
    if len(test):
        scores = (
            {"score": result.model.decision_function(test.X).tolist()}
            if isinstance(result, TwoClassResult | RegionResult)
            else {}
        )
        fitted = {name: [*own, *scores.get(name, [""] * len(test))] for name, own in fitted.items()}
        fitted["set"] = ["training"] * len(points) + ["test"] * len(test)
    names = {1: _inert(scene.plus) or 1, -1: _inert(scene.minus) or -1}
    header = [_inert(scene.x), _inert(scene.y), "label", "class", *fitted]
    columns = [*X.T.tolist(), labels, [names[label] for label in labels], *fitted.values()]
    # The byte-order mark tells Excel that this is UTF-8.
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *zip(*columns, strict=True)])
    return text.getvalue()


def _inert(name: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + name if name.lstrip().startswith(("=", "+", "-", "@")) else name
