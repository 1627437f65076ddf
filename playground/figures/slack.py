"""Slack on the canvas: an arrow from each violator to its own ±1 line, and its ξ."""

from dataclasses import replace

import numpy as np

from playground.arrays import Floats, Ints
from playground.figures.builder import sample_rows
from playground.figures.plane import Plane
from playground.figures.room import Label
from playground.svm.line import Line
from playground.text import count, number

MAX_ARROWS = 20
MAX_LABELS = 8
# Among more points, an arrow can hardly miss them all.
MAX_POINTS_AVOIDED = 30


def draw_slack(plane: Plane, line: Line, slack: Floats, shade: str) -> None:
    """Each takes the shortest way. One that would run into another, or into a point, first swings aside."""
    X, y = plane.scene.points.X, plane.scene.points.y
    violators = np.flatnonzero(slack)
    rows = sample_rows(violators, MAX_ARROWS)
    if len(rows) < len(violators):
        plane.left_out.append(f"{len(rows)} of {len(violators):,} slack arrows")
    if plane.scene.is_distorted:  # along w, an arrow could run far out of view before it met its line
        line = replace(line, scale=tuple(plane.room.pixel.tolist()))
    # One pixel along the line, and one along w.
    along, uphill = (move / np.hypot(*(move / plane.room.pixel)) for move in (line.along, line.uphill))
    along *= np.sign(along[0] or 1)
    heads, lanes = line.project(X[rows], y[rows]), np.zeros(len(rows))
    if len(y) <= MAX_POINTS_AVOIDED and len(rows):
        lanes = _lanes(plane, np.array([along, uphill]), rows, heads)
    aside = np.outer(lanes, along)
    paths = _paths(plane, X[rows], aside, heads - X[rows])
    plane.arrows("slack", paths, shade, 2 if len(y) <= MAX_POINTS_AVOIDED else 1.3)
    leaving = int((plane.window.contains(X[rows]) & ~plane.window.contains(paths[:, -1])).sum())
    plane.remarks += [f"The edge of the view cuts off {count(leaving, 'slack arrow')}."] * bool(leaving)
    # Beside the arrow, and the user's on the other side from the optimum's.
    sides = np.outer(np.where(lanes, np.sign(lanes), -1 if shade == "own" else 1), along)
    label_slack(plane, paths[:, -2], sides, slack[rows], shade)


def label_slack(plane: Plane, anchors: Floats, sides: Floats, slack: Floats, shade: str) -> None:
    """The largest first."""
    for row in np.argsort(-slack, kind="stable")[: MAX_LABELS if len(slack) <= MAX_LABELS else 4]:
        plane.labels.append(Label(f"ξ = {number(slack[row])}", shade, anchors[row], sides[row], 8, rank=1))


def _paths(plane: Plane, starts: Floats, aside: Floats, shafts: Floats) -> Floats:
    """From each point's rim, so that the point shows whole, round a bend into its lane, and up the lane."""
    step, length = (np.hypot(*(move / plane.room.pixel).T)[:, None] for move in (aside, shafts))
    rim = plane.point_size * plane.options.size / 2
    root = np.where(step > 0, aside * (rim / step.clip(rim)), shafts * (rim / length.clip(2 * rim)))
    bend_end = np.where(step > 0, aside + shafts * np.minimum(0.7 * step / length.clip(1e-9), 0.4), root)
    corner, t = np.where(step > 0, aside, root), np.linspace(0, 1, 5)[:, None, None]
    bend = (1 - t) ** 2 * root + 2 * t * (1 - t) * corner + t**2 * bend_end
    return np.asarray((starts + np.vstack([bend, [aside + shafts]])).swapaxes(0, 1))


def _lanes(plane: Plane, basis: Floats, rows: Ints, heads: Floats) -> Floats:
    """How many pixels each arrow moves along the line. The two classes prefer opposite ways."""
    X, y, radius = plane.scene.points.X, plane.scene.points.y, plane.room.radius
    to_basis = np.linalg.pinv(basis / plane.room.pixel)
    points, ends = (plane.room.to_pixels(places) @ to_basis for places in (X, heads))
    # Each obstacle is a place along the line, and a span across it.
    taken, lanes = points[:, [0, 1, 1]], []
    for row, (place, start), (_, end) in zip(rows, points[rows], ends, strict=True):
        low, high = sorted((start, end))
        beside = (taken[:, 1] < high + radius) & (taken[:, 2] > low - radius)
        beside[: len(X)] &= (X[row] != X).any(axis=1)
        tried = np.array([0, 1, -1, 2, -2]) * -y[row] * radius * 2.1
        is_free = (np.abs(taken[beside, :1] - (place + tried)) > radius * 0.8).all(axis=0)
        lanes.append(tried[is_free.argmax()])
        taken = np.vstack([taken, (place + lanes[-1], low, high)])
    return np.array(lanes)
