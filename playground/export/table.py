"""The points and their results as CSV."""

import csv
import io

from playground.results.result import Result
from playground.scene.scene import Scene


def points_csv(scene: Scene, result: Result) -> str:
    X, labels, fitted = scene.points.X, scene.points.y.tolist(), result.csv_columns()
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
