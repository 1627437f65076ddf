"""The worked solution of a scene, as Markdown with formulas."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from playground.export.notation import Notation
from playground.ratio import as_typed
from playground.results.analysis import Analysis, written_rows
from playground.results.no_solution import Inseparable
from playground.svm.exact_fit import ExactFit, Point
from playground.svm.problem import Problem
from playground.svm.rational import dot, solve

# Fractions for more than this would hold up a drag, and none would be written out.
MAX_POINTS_WORKED = 2_000
_TEMPLATES = {
    path.name: path.read_text(encoding="utf-8") for path in Path(__file__).with_name("solution").iterdir()
}


@dataclass(frozen=True)
class Written:
    """What both a line and a curve have for each point that is written out."""

    x: Any
    y: int
    margin: Any
    slack: Any
    alpha: Any


def solution_of(analysis: Analysis) -> str:
    scene, result = analysis.scene, analysis.shown
    notation, rows = Notation(scene.names, scene.fractions), written_rows(analysis.n, result)
    weights = scene.problem.weights
    rows = [row for row in rows if weights is None or weights[row]]
    if isinstance(result, Inseparable):
        name, values = "no_margin", _witness(scene.problem, rows, result)
    elif analysis.is_under_way:
        return "This waits for the fit."
    elif analysis.fit is None or result is not analysis.result:
        return "The solution is hidden with the fit." if analysis.fit else "There is no fit to work through."
    elif analysis.straight and rows and analysis.n <= MAX_POINTS_WORKED:
        name, values = "line", _line(analysis.straight.as_solved, rows)
    else:
        name, values = "curve" if rows and not analysis.linear else "summary", _curve(analysis, rows)
    values |= {"say": notation, "scene": scene, "analysis": analysis, "fit": analysis.fit}
    values |= {
        "c": "" if weights is None else "c_i ",
        "rows_written": [row for row in rows if weights is not None and weights[row] != 1],
        "is_flat": name == "line",
    }
    values["weighty"] = analysis.n if weights is None else np.count_nonzero(weights)
    text = "".join(_jinja().get_template(f"{part}.md").render(values) for part in ("setting", name))
    return text + "\n\n*Decimals are rounded, so a sum may be off in its last digit.*" * notation.has_rounded


@cache
def _jinja() -> jinja2.Environment:
    made = jinja2.Environment(
        loader=jinja2.DictLoader(_TEMPLATES),
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    made.globals["zip"] = zip
    return made


def _centre(problem: Problem, X: list[Point]) -> Point:
    own = problem.points.sample_weight
    copies = [Fraction(1)] * len(X) if own is None else list(map(as_typed, own.tolist()))
    first, second = (
        Fraction(dot(column, copies)) / sum(copies) * problem.standardise for column in zip(*X, strict=True)
    )
    return first, second


def _moved(x: Point, centre: Point) -> Point:
    return x[0] - centre[0], x[1] - centre[1]


def _line(exact: ExactFit, rows: list[int]) -> dict[str, Any]:
    centre = _centre(exact.problem, exact.X)
    shift = dot(exact.w, centre)
    points = {
        row: Written(
            _moved(exact.X[row], centre),
            exact.y[row],
            exact.functional_margin[row],
            exact.slack[row],
            exact.alpha[row],
        )
        for row in rows
    }
    gram = {row: {other: dot(points[row].x, points[other].x) for other in rows} for row in rows}
    inside = [row for row in rows if exact.slack[row]]

    def known(row: int) -> Fraction:
        """The violators' part of this point's score."""
        return Fraction(sum(exact.alpha[other] * exact.y[other] * gram[row][other] for other in inside))

    return {
        "exact": exact,
        "C": exact.C,
        "points": points,
        "gram": gram,
        "active": [row for row in rows if exact.functional_margin[row] == 1],
        "inside": inside,
        "known": known,
        "b": exact.b + shift,
        "b_range": [end + shift for end in exact.b_range],
    }


def _curve(analysis: Analysis, rows: list[int]) -> dict[str, Any]:
    fit, X = analysis.fit, analysis.X[rows]
    assert fit is not None
    columns = analysis.features, fit.y, fit.functional_margin, fit.slack, fit.alpha
    values = analysis.scene.problem.kernel_between(X, X)
    on_edge = fit.functional_margin[rows] == 1
    return {
        "is_singular": on_edge.any() and np.linalg.matrix_rank(values[on_edge][:, on_edge]) < on_edge.sum(),
        "C": fit.C,
        "points": {row: Written(*(column[row].tolist() for column in columns)) for row in rows},
        "gram": {
            row: dict(zip(rows, line, strict=True)) for row, line in zip(rows, values.tolist(), strict=True)
        },
    }


def _witness(problem: Problem, rows: list[int], result: Inseparable) -> dict[str, Any]:
    """The weights, adding up to 1 in each class, that give the same point in both."""
    if not np.isfinite(result.witness.point).all():
        return {"weights": None, "rows": result.witness.indices.tolist()}
    points = problem.exact_points()
    X = {
        row: [part * Fraction(unit) for part, unit in zip(points.place(row), problem.scale, strict=True)]
        for row in rows
    }
    y = {row: int(problem.points.y[row]) for row in rows}
    equations = [[y[row] * X[row][axis] for row in rows] for axis in (0, 1)]
    equations += [[Fraction(y[row] == label) for row in rows] for label in (1, -1)]
    weights = dict(zip(rows, solve(equations, [0, 0, 1, 1])[0] or (), strict=True))
    shared = [sum(weights[row] * X[row][axis] for row in rows if y[row] > 0) for axis in (0, 1)]
    return {"weights": weights, "X": X, "y": y, "shared": shared}
