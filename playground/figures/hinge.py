"""The hinge loss against y·f(x), with each point as a dot."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats, Ints
from playground.figures.builder import Figure, FigureBuilder
from playground.figures.theme import colour
from playground.svm.line import Pair
from playground.svm.logistic import logistic_loss
from playground.svm.model import hinge
from playground.text import number

# Dots closer together than the plot's width over this hide each other.
PLACES = 70
MAX_POINTS_COUNTED = 30
# Safe points all have a loss of 0, so the axis does not stretch for them beyond this.
FARTHEST_SAFE = 10


def hinge_limits(margins: Floats, held: Pair = (0, 0), loosest: float = 2.6) -> Pair:
    """The ends of the horizontal axis: those `held`, unless they are tight or `loosest` times too wide."""
    worst = _round_out(-margins.min(initial=-2))
    right = min(_round_out(margins.max(initial=3)), max(FARTHEST_SAFE, worst)) * 1.08
    # The loss keeps a third of the plot.
    needed = -max(worst * 1.12, right / 2), right
    return (
        held if all(1 <= have / need < loosest for have, need in zip(held, needed, strict=True)) else needed
    )


def hinge_figure(
    builder: FigureBuilder,
    margins: Floats,
    y: Ints,
    limits: Pair,
    other_losses: bool = False,
    whose: str = "",
) -> Figure:
    left, right = limits
    if other_losses:  # the squared hinge must fit, so no room is wasted on the left
        left = max(left, math.floor(margins.min(initial=-1) - 0.25))
    top = (1 - left) ** (1 + other_losses) * 1.12
    for name, start, end, shade in (
        ("misclassified", left, 0, "slack-wash"),
        ("inside", 0, 1, "street-wash"),
    ):
        builder.area(f"zone: {name}", [(start, 0), (end, 0), (end, top), (start, top)], shade)
    if other_losses:
        _draw_other_losses(builder, left, right)
    builder.line("hinge loss", [(left, 1 - left), (1, 0), (right, 0)], "slack", 2.4, showlegend=True)
    beyond = np.count_nonzero(margins > right)
    safe = f"safe: no loss<br>{beyond:,} more, up to {number(margins.max())} →" if beyond else "safe: no loss"
    # Three heights keep the names apart however narrow the middle zone gets.
    _write(
        builder,
        "zones",
        [(left * 0.96, top * (0.97 if other_losses else 0.02)), (0.5, top * 0.6), (right * 0.97, top * 0.25)],
        ["misclassified", "in the street", safe],
        ["slack", "street", "faint"],
        ["bottom right" if other_losses else "top right", "bottom center", "top left"],
    )
    _draw_dots(builder, margins[margins <= right], y[margins <= right], (left, right), top)
    return builder.figure(
        left=34 + 7 * min(len(str(int(top))), 6),
        showlegend=other_losses,
        legend={"x": 1, "y": 1, "xanchor": "right", "font": {"color": colour("ink")}},
        xaxis=builder.axis(f"functional margin y·f(x){whose}", (left, right)),
        yaxis=builder.axis("loss" if other_losses else "hinge loss ξ", (-0.09 * top, top)),
    )


def one_class_hinge_figure(builder: FigureBuilder, scores: Floats) -> Figure:
    """With one class the loss starts at the region's edge, f = 0, and the scores have no natural unit."""
    reach = 1.1 * float(np.abs(scores).max()) or 1.0
    left, right = min(1.1 * float(scores.min()), -reach / 3), max(1.1 * float(scores.max()), reach / 3)
    top = -1.12 * left
    builder.area("zone: outside", [(left, 0), (0, 0), (0, top), (left, top)], "slack-wash")
    builder.line("hinge loss", [(left, -left), (0, 0), (right, 0)], "slack", 2.4)
    places = [(left * 0.96, top * 0.02), (right * 0.97, top * 0.25)]
    _write(
        builder,
        "zones",
        places,
        ["outside", "in the region: no loss"],
        ["slack", "faint"],
        ["top right", "top left"],
    )
    builder.dots("points", np.column_stack([scores, (-scores).clip(0)]), 1, 7)
    return builder.figure(
        left=62,
        xaxis=builder.axis("score f(x)", (left, right)),
        yaxis=builder.axis("hinge loss ξ", (-0.09 * top, top)),
    )


def _draw_dots(builder: FigureBuilder, margins: Floats, y: Ints, limits: Pair, top: float) -> None:
    """Where both classes share a place, the circle sits inside the diamond. Few points are counted, too."""
    is_few = len(y) <= MAX_POINTS_COUNTED
    places = ((margins - limits[0]) * (PLACES / (limits[1] - limits[0]))).astype(np.int64)
    real = {label: np.full(PLACES + 1, np.nan) for label in (-1, 1)}
    for label, kept in real.items():
        kept[places[y == label]] = margins[y == label]
    is_shared = ~np.isnan(real[1] + real[-1])
    for label, kept in real.items():
        own, at = (margins[y == label], places[y == label]) if is_few else _occupied(kept)
        sizes = np.where(is_shared[at], 0.8 if label > 0 else 1.6, 1) * (12 if is_few else 7)
        builder.dots(f"class {label:+d}", np.column_stack([own, hinge(own)]), label, sizes)
    counts = np.bincount(places if is_few else places[:0], minlength=PLACES + 1)
    piles = np.fmax(real[1], real[-1])[counts > 1]
    texts = [f"×{count}" for count in counts[counts > 1]]
    _write(builder, "counts", np.column_stack([piles, hinge(piles) + 0.06 * top]), texts, "ink", "top center")


def _occupied(kept: Floats) -> tuple[Floats, Ints]:
    places = np.flatnonzero(~np.isnan(kept))
    return kept[places], places


def _draw_other_losses(builder: FigureBuilder, left: float, right: float) -> None:
    margin = np.union1d(np.linspace(left, right, 50), np.linspace(max(left, -6), min(right, 6), 50))
    for name, curve, shade, dash in (
        ("squared hinge", np.column_stack([margin, hinge(margin) ** 2]), "own", "dash"),
        ("logistic loss", np.column_stack([margin, logistic_loss(margin)]), "rival", "dashdot"),
        ("0–1 loss", np.array([(left, 1), (0, 1), (0, 0), (right, 0)]), "faint", "dot"),
    ):
        builder.line(name, curve, shade, 1.8, dash, showlegend=True)


def _write(
    builder: FigureBuilder, name: str, X: ArrayLike, texts: list[str], shades: Any, sides: Any
) -> None:
    builder.texts(name, X, texts, shades, sides)
    builder.traces[-1]["textfont"] |= {"size": 13 * builder.options.size, "weight": 400}


def _round_out(value: float) -> float:
    """The next of 2, 3, 5, 10, 20 …, so that the axes seldom change during a drag."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in (1, 2, 3, 5, 10, 20) if step * decade >= value)
