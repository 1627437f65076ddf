"""Marks for a straight boundary: the line, its ±1 lines, the street and w."""

from itertools import pairwise

import numpy as np

from playground.arrays import Floats
from playground.figures.plane import Plane
from playground.figures.room import EITHER_SIDE, THAT_SIDE, Label
from playground.scene.view import View
from playground.svm.geometry import clip
from playground.svm.line import Line

GAP = np.full((1, 2), np.nan)
FROM_THE_TOP = np.linspace(0.05, 0.95, 16)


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


def anchors_along(plane: Plane, line: Line, level: float, shares: Floats) -> Floats:
    """Places on the visible part of f(x) = level, at these shares of the way from its upper end."""
    ends = level_line(line, level, plane.window)
    if not len(ends):
        return ends
    lower, upper = ends[(ends / plane.window.reach @ (-0.3, 1)).argsort()]
    return np.asarray(upper + np.outer(shares, lower - upper))


def draw_street(plane: Plane, line: Line) -> None:
    # Drawn well past the window, so that a pan shows no loose ends while Python answers.
    wide = plane.window.grown(3)
    plane.area("street", band(line, wide), "street-wash")
    plane.line("±1 boundaries", edges(line, wide), "street", 1.8, "dash")
    plane.line("hyperplane", level_line(line, 0, wide), "ink", 2.6)
    for level, text in ((1, "f = +1"), (-1, "f = −1"), (0, "f = 0")):
        # The middle label goes to the other end, clear of the other two in a narrow street.
        anchors = anchors_along(plane, line, level, FROM_THE_TOP if level else 1 - FROM_THE_TOP)
        side = (level or 1) * across(plane, line)
        plane.labels.append(Label(text, "street" if level else "ink", anchors, side, 5, THAT_SIDE, rank=2))


def draw_other_street(plane: Plane, name: str, line: Line, shade: str, has_edges: bool = True) -> None:
    """A line to compare with the fit. It carries its name, so it is not known by colour alone."""
    wide = plane.window.grown(3)
    if has_edges:
        plane.line(f"{name}: ±1", edges(line, wide), shade, 1.5, "dot")
    plane.line(name, level_line(line, 0, wide), shade, 2.4, "solid" if has_edges else "dashdot")
    anchors = anchors_along(
        plane, line, 0, np.roll(FROM_THE_TOP if shade == "faint" else 1 - FROM_THE_TOP, -2)
    )
    plane.labels.append(Label(name, shade, anchors, -across(plane, line), 5, EITHER_SIDE, rank=1))


def draw_normal(plane: Plane, line: Line, feet: Floats, shade: str) -> None:
    """w itself, or only its direction if its length would not fit, from the first of `feet` that has room."""
    arrow = line.uphill * line.norm**2
    length, text = float(np.hypot(*(arrow / plane.window.reach))), "w"
    if not 0.04 < length < 0.6:
        arrow, text = arrow * 0.2 / length, "direction of w"
    foot = next((foot for foot in feet if plane.room.is_clear(foot, foot + arrow)), feet[0])
    plane.arrows("w", np.array([[foot, foot + arrow]]), shade, 2.6)
    plane.labels.append(Label(text, shade, foot + arrow, arrow))


def across(plane: Plane, line: Line) -> Floats:
    """The direction towards higher scores that looks square to the line on screen."""
    steepest = line.w * plane.room.pixel
    return np.asarray(steepest / np.abs(steepest).max() * plane.room.pixel)


def edges(line: Line, window: View) -> Floats:
    return np.vstack([level_line(line, 1, window), GAP, level_line(line, -1, window)])
