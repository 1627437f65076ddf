"""Figures of a run: its progress, SMO's box, and descent's path over the objective."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from contourpy import LineType, contour_generator

from playground.arrays import Floats, Ints
from playground.figures.builder import Figure, FigureBuilder
from playground.figures.street import GAP
from playground.figures.studies import log_axis, log_ticks
from playground.figures.theme import RenderOptions, colour
from playground.scene.runs import RIVALS, Run
from playground.scene.view import View
from playground.svm.geometry import clip, convex_hull
from playground.svm.model import hinge
from playground.svm.training.smo import Update, ceilings
from playground.svm.training.step import Examples

MAX_DRAWN, NODES, LEVELS = 300, 41, 9


class Landscape(NamedTuple):
    window: View
    contours: Floats
    feasible: Floats | None
    """Under a hard margin, the w that some b makes meet it."""


def progress_figure(run: Run, best: float | None, margin: float | None, options: RenderOptions) -> Figure:
    """`best` and `margin` are the optimum's objective, and the widest margin that any line has."""
    builder, method, last = FigureBuilder(options), run.plan.method, max(run.last, 2)
    at = _spread(run.last)[1:]
    if method in RIVALS:
        level, title = margin if run.is_separable else None, "margin" if run.is_separable else "points wrong"
        for track in run.tracks:
            lines = track.lines[np.minimum(at, len(track.lines) - 1)]
            margins = (run.data.y[:, None] * (run.data.X @ lines[:, :2].T + lines[:, 2]))[
                run.data.weights > 0
            ]
            values = (
                margins.min(axis=0) / np.hypot(*lines[:, :2].T).clip(1e-300)
                if run.is_separable
                else (margins <= 0).sum(axis=0)
            )
            builder.line(
                title, np.column_stack([at, values]), "own" if method == "perceptron" else "rival", 1.4
            )
        vertical = builder.axis(title, (-abs(level), 1.3 * abs(level)) if level else None)
        vertical |= {} if run.is_separable else {"tickformat": "d", "rangemode": "tozero", "nticks": 4}
    else:
        level, primal = best, np.array([step.objective for step in run.tracks[0].steps])[at]
        builder.line("primal", np.column_stack([at, primal]), "own", 1.8)
        if method == "smo":
            builder.line("dual", np.column_stack([at, np.array(run.duals)[at]]), "ink", 1.8)
            places = [(last**0.6, share * best) for share in (1.5, 0.6)] if best and run.last > 1 else []
            builder.texts("names", places, ["primal", "dual"][: len(places)], ["own", "ink"][: len(places)])
            vertical = builder.axis("objective", (0, 2.6 * best) if best else None)
        else:
            vertical = builder.axis("objective") | log_ticks([*primal.tolist(), best or 0])
    if len(at) == 1:  # a line needs two
        builder.traces = [
            trace | {"mode": trace["mode"].replace("lines", "markers")} for trace in builder.traces
        ]
    if level:
        builder.line(
            "optimum" if method in ("smo", "subgradient") else "widest possible",
            [(0.1, level), (10 * last, level)],
            "faint",
            1.6,
            "dash",
            showlegend=True,
        )
    legend = {
        "orientation": "h",
        "x": 1,
        "xanchor": "right",
        "y": 1,
        "yanchor": "bottom",
        "itemwidth": 30,
        "font": {"color": colour("ink")},
    }
    figure = builder.figure(
        left=66,
        bottom=42,
        showlegend=True,
        legend=legend,
        xaxis=log_axis(builder, [1, last], "step", 4),
        yaxis=vertical,
    )
    figure["layout"]["margin"]["t"] = 26 * options.size
    return figure


def box_figure(run: Run, update: Update, options: RenderOptions) -> Figure:
    """The pair's box, the segment on which Σαy stays 0, and the step along it."""
    builder, (i, j, before, after) = FigureBuilder(options), update[:4]
    most = ceilings(run.data)[[i, j]]
    side = float(most.max()) if run.data.C else 2.0 ** math.ceil(math.log2(max(*before, *after, 1e-30)))
    window = View(-0.3 * side, 1.3 * side, -0.3 * side, 1.3 * side)
    box = View(0, min(most[0], 2 * side), 0, min(most[1], 2 * side)).corners
    builder.area("box", box, "faint-wash")
    builder.line("box: edge", np.vstack([box, box[:1]]), "faint", 1.2)
    same = run.data.y[i] * run.data.y[j]

    def on_line(second: float) -> tuple[float, float]:
        second = min(max(second, -3 * side), 3 * side)
        return before[0] + same * (before[1] - second), second

    builder.line("beyond the box", [on_line(-math.inf), on_line(math.inf)], "faint", 1, "dot")
    builder.line("segment", [on_line(update.low), on_line(update.high)], "ink", 1.6)
    builder.line("step", [before, after], "own", 4)
    builder.outlines("before", [before], "own", 10)
    builder.outlines("unclipped", [on_line(update.unclipped)], "ink", 17, "star")
    builder.add("after", after, mode="markers", marker={"color": colour("own"), "size": 10})
    return builder.figure(
        left=48,
        bottom=42,
        xaxis=builder.axis("α<sub>i</sub>", window[:2], nticks=4),
        yaxis=builder.axis("α<sub>j</sub>", window[2:4], nticks=4),
    )


def landscape(run: Run, optimum: Floats | None) -> Landscape:
    """The objective over (w₁, w₂), with b at its best."""
    goal = np.zeros(2) if optimum is None else optimum
    path = run.tracks[0].lines[:, :2]
    own = float(np.abs(goal).max()) or float(np.median(np.abs(path).max(axis=1))) or 1.0
    reach = 0.8 * float(np.clip(np.abs(path - goal / 2).max() * 1.4, own * 1.3, own * 5))
    window = View(*(float(middle + side * reach) for middle in goal / 2 for side in (-1, 1)))
    across, up = np.linspace(*window[:2], NODES), np.linspace(*window[2:4], NODES)
    is_hard = run.plan.problem.C is None and optimum is not None
    rows = (np.column_stack([across, np.full(NODES, height)]) for height in up)
    heights = np.array(
        [np.square(W).sum(axis=1) / 2 + (0 if is_hard else _least_penalty(run.data, W)) for W in rows]
    )
    tracer = contour_generator(across, up, heights, line_type=LineType.ChunkCombinedNan)
    levels = np.quantile(heights, np.linspace(0.1, 0.97, LEVELS) ** 2)
    curves = [np.vstack([curve, GAP]) for level in levels if (curve := tracer.lines(level)[0][0]) is not None]
    return Landscape(window, np.vstack([GAP, *curves]), _feasible(run.data, window) if is_hard else None)


def descent_figure(
    run: Run, ground: Landscape, optimum: Floats | None, iteration: int, options: RenderOptions
) -> Figure:
    builder, window = FigureBuilder(options), ground.window
    if ground.feasible is not None:
        builder.area("feasible", ground.feasible, "street-tint")
    builder.line("contours", ground.contours, "rule", 1)
    path = run.tracks[0].lines[_spread(iteration), :2]
    # A path that has blown up keeps its direction, within what a browser can draw.
    path = path / np.maximum(np.abs(path).max(axis=1, keepdims=True) / (100 * window.reach[0]), 1)
    builder.line("path", path, "own", 1.4)
    builder.outlines("optimum", [] if optimum is None else optimum, "ink", 15, "star")
    builder.add("now", path[-1], mode="markers", marker={"color": colour("own"), "size": 9})
    return builder.figure(
        left=48,
        bottom=42,
        xaxis=builder.axis("w<sub>1</sub>", window[:2], nticks=4),
        yaxis=builder.axis("w<sub>2</sub>", window[2:4], nticks=4),
    )


def _spread(last: int) -> Ints:
    """Every early step, and fewer of the later ones."""
    return np.unique(np.r_[0, np.geomspace(1, max(last, 1), MAX_DRAWN).round().clip(0, last)]).astype(
        np.int64
    )


def _least_penalty(data: Examples, W: Floats) -> Floats:
    """CΣξ for each w. The best b is where the values of y − w·x below it weigh what class +1 does."""
    heights = W @ data.X.T
    order = (wanted := data.y - heights).argsort(axis=1)
    place = (
        (data.weights[order].cumsum(axis=1) < data.weights[data.y > 0].sum())
        .sum(axis=1)
        .clip(0, len(data.y) - 1)
    )
    rows = np.arange(len(W))
    b = wanted[rows, order[rows, place]]
    return np.asarray((data.C or 0) * hinge(data.y * (heights + b[:, None])) @ data.weights)


def _feasible(data: Examples, window: View) -> Floats:
    """w·(p − q) ≥ 2 for each p of class +1 and q of class −1. The corners of those differences are enough."""
    plus, minus = (convex_hull(data.X[(data.y == label) & (data.weights > 0)]) for label in (1, -1))
    region = window.corners
    for difference in convex_hull(np.array([p - q for p, q in product(plus, minus)])):
        region = clip(region, region @ difference - 2)
    return region
