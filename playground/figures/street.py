"""Marks for a straight boundary: the line, its ±1 lines, the street and the slack arrows."""

from itertools import pairwise

import numpy as np

from playground.arrays import Floats, Ints
from playground.figures.builder import FigureBuilder, sample_rows, side_towards
from playground.scene.view import View
from playground.svm.geometry import clip
from playground.svm.line import Line
from playground.text import number

MAX_ARROWS = 20
MAX_LABELS = 8
GAP = np.full((1, 2), np.nan)


def level_line(line: Line, level: float, window: View) -> Floats:
    """The two ends of f(x) = level inside the window, or nothing. The line may be vertical."""
    # Plain floats: on four corners, NumPy's overhead would be most of the cost.
    heights = [(x, y, line.w1 * x + line.w2 * y + line.b - level) for x, y in window.corners.tolist()]
    ends = [
        (x + (x0 - x) * (here / (here - before)), y + (y0 - y) * (here / (here - before)))
        for (x0, y0, before), (x, y, here) in pairwise([heights[-1], *heights])
        if (here > 0) != (before > 0)
    ]
    return np.array(ends[:2]).reshape(-1, 2)


def band(line: Line, window: View) -> Floats:
    below = clip(window.corners, 1 - line.score(window.corners))
    return clip(below, 1 + line.score(below))


def draw_street(builder: FigureBuilder, line: Line, window: View) -> None:
    # Drawn well past the window, so that a pan shows no loose ends while Python answers.
    wide = window.grown(3)
    builder.area("street", band(line, wide), "street-wash")
    builder.line("±1 boundaries", _edges(line, wide), "street", 1.8, "dash")
    builder.line("hyperplane", level_line(line, 0, wide), "ink", 2.6)
    inner, places, texts, sides = _inset(builder, window), [], [], []
    for level, text in ((1, "f = +1"), (-1, "f = −1"), (0, "f = 0")):
        ends = level_line(line, level, inner)
        if len(ends):
            # The middle label goes to the other end, clear of the other two in a narrow street.
            height = ends / window.reach @ (-0.3, 1)
            places.append(ends[height.argmax() if level else height.argmin()])
            texts.append(text)
            sides.append(side_towards((level or 1) * line.w * window.reach))
    builder.labels("levels", places, texts, ["ink" if text == "f = 0" else "street" for text in texts], sides)


def draw_other_street(
    builder: FigureBuilder, name: str, line: Line, window: View, shade: str, edges: bool = True
) -> None:
    """A line to compare with the fit. It carries its name, so it is not known by colour alone."""
    wide = window.grown(3)
    if edges:
        builder.line(f"{name}: ±1", _edges(line, wide), shade, 1.5, "dot")
    builder.line(name, level_line(line, 0, wide), shade, 2.4, "solid" if edges else "dashdot")
    ends = level_line(line, 0, window.grown({"own": 0.7, "rival": 0.56}.get(shade, 0.62)))
    if len(ends):
        end = ends[(ends / window.reach @ (-0.3, 1)).argsort()[int(shade == "faint")]]
        builder.labels(f"{name}: label", end, [name], shade, side_towards(-line.w * window.reach))


def draw_normal(builder: FigureBuilder, line: Line, foot: Floats, window: View, shade: str) -> None:
    """w itself, or only its direction where its true length would not fit."""
    arrow = line.uphill * line.norm**2
    length, text = float(np.hypot(*(arrow / window.reach))), "w"
    if not 0.04 < length < 0.6:
        arrow, text = arrow * 0.2 / length, "direction of w"
    builder.arrows("w", foot[None], (foot + arrow)[None], shade, 2.6)
    builder.labels("w: label", foot + arrow, [text], shade, side_towards(arrow / window.reach))


def draw_slack(
    builder: FigureBuilder, line: Line, X: Floats, y: Ints, slack: Floats, window: View, shade: str
) -> None:
    """An arrow from each violator to its own ±1 line. Its length is ξ/‖w‖."""
    violators = np.flatnonzero(slack)
    shown = sample_rows(violators, MAX_ARROWS)
    if len(shown) < len(violators):
        builder.notes.append(f"{len(shown)} of {len(violators):,} slack arrows")
    width = 2 if len(y) <= 30 else 1.3
    builder.arrows("slack", X[shown], line.project(X[shown], y[shown]), shade, width)
    # Beside the arrow, and the user's on the other side from the optimum's.
    across = line.along / window.reach
    side = side_towards(across * np.sign(across[0] or 1) * (-1 if shade == "own" else 1))
    label_slack(builder, X, slack, shown, shade, side)


def label_slack(builder: FigureBuilder, X: Floats, slack: Floats, rows: Ints, shade: str, side: str) -> None:
    """The largest slacks first, leaving out a label that would cover another."""
    room = builder.pixel * (80, 20) * builder.options.size
    chosen: list[int] = []
    for row in rows[np.argsort(-slack[rows], kind="stable")][: MAX_LABELS if len(rows) <= MAX_LABELS else 4]:
        if not (np.abs(X[chosen] - X[row]) < room).all(axis=1).any():
            chosen.append(row)
    if len(chosen) < len(rows):
        builder.notes.append(f"{len(chosen)} of {np.count_nonzero(slack):,} ξ labels")
    builder.labels("ξ", X[chosen], [f"ξ = {number(value)}" for value in slack[chosen]], shade, side, gap=14)


def _inset(builder: FigureBuilder, window: View) -> View:
    """The part of the window where a label has room on any side."""
    across, up = (builder.pixel * (58, 34) * builder.options.size).tolist()
    left, right, bottom, top, stretch = window
    return View(left + across, right - across, bottom + up, top - up, stretch)


def _edges(line: Line, window: View) -> Floats:
    return np.vstack([level_line(line, 1, window), GAP, level_line(line, -1, window)])
