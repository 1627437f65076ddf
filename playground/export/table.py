"""The points and their results as CSV."""

import csv
import io
from typing import Any

from playground.scene.outcome import Outcome
from playground.scene.scene import Scene


def points_csv(scene: Scene, outcome: Outcome) -> str:
    X, labels = scene.points.X, scene.points.y.tolist()
    names = {1: _inert(scene.plus or "positive"), -1: _inert(scene.minus or "negative")}
    columns: list[list[Any]] = [*X.T.tolist(), labels, [names[label] for label in labels]]
    if model := outcome.model:
        columns += [model.scores.tolist(), model.slack.tolist(), model.alpha.tolist(), model.roles.tolist()]
    elif region := outcome.region:
        roles = ["outside the region" if outside else "in the region" for outside in region.outside]
        columns += [region.scores.tolist(), (-region.scores).clip(0).tolist(), region.alpha.tolist(), roles]
    header = [_inert(scene.x), _inert(scene.y), "label", "class", "score", "slack", "alpha", "role"]
    # The byte-order mark tells Excel that this is UTF-8.
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [header[: len(columns)], *zip(*columns, strict=True)]
    )
    return text.getvalue()


def _inert(name: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + name if name.lstrip().startswith(("=", "+", "-", "@")) else name
