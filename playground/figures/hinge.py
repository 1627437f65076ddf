"""The hinge loss against y·f(x), with each point as a dot."""

import math

import numpy as np

from playground.arrays import Floats, Ints
from playground.figures.builder import Figure, FigureBuilder
from playground.svm.line import Pair
from playground.svm.logistic import logistic_loss
from playground.svm.model import hinge

# Dots closer together than the plot's width over this would hide each other anyway.
PLACES = 90


def hinge_limits(margins: Floats, held: Pair = (0, 0)) -> Pair:
    """The ends of the horizontal axis: those `held`, unless they are too tight or far too loose."""
    right = _round_out(margins.max(initial=3)) * 1.08
    # The loss keeps a third of the plot, however far out the safe points are.
    needed = -max(_round_out(-margins.min(initial=-2)) * 1.12, right / 2), right
    return held if all(1 <= have / need < 2.6 for have, need in zip(held, needed, strict=True)) else needed


def hinge_figure(
    builder: FigureBuilder, margins: Floats, y: Ints, limits: Pair, other_losses: bool = False
) -> Figure:
    left, right = limits
    top = (1 - left) * 1.12
    for name, start, end, shade in (
        ("misclassified", left, 0, "slack-wash"),
        ("inside", 0, 1, "street-wash"),
    ):
        builder.area(f"zone: {name}", [(start, 0), (end, 0), (end, top), (start, top)], shade)
    if other_losses:
        _draw_other_losses(builder, left, right, top)
    builder.line("hinge loss", [(left, 1 - left), (1, 0), (right, 0)], "slack", 2.4)
    # Three heights keep the names apart however narrow the middle zone gets.
    builder.labels(
        "zones",
        [(left * 0.96, top * 0.02), (0.5, top * 0.97), (right * 0.97, top * 0.3)],
        ["misclassified", "inside the street", "safe: no loss"],
        ["slack", "street", "faint"],
        ["top right", "bottom center", "top left"],
    )
    builder.traces[-1]["textfont"] |= {"size": 13 * builder.options.size, "weight": 400}
    for label in (1, -1):
        own = margins[y == label]
        if len(own) > PLACES // 2:
            # One real dot from each occupied place.
            kept = np.full(PLACES + 1, np.nan)
            kept[((own - left) * (PLACES / (right - left))).astype(np.int64)] = own
            own = kept[~np.isnan(kept)]
        builder.dots(
            f"class {label:+d}", np.column_stack([own, hinge(own)]), label, 11 if len(y) <= 50 else 7
        )
    return builder.figure(
        left=30 + 7 * min(len(str(int(top))), 6),
        xaxis=builder.axis("functional margin y·f(x)", (left, right)),
        yaxis=builder.axis("hinge loss ξ", (-0.07 * top, top)),
    )


def _draw_other_losses(builder: FigureBuilder, left: float, right: float, top: float) -> None:
    margin = np.union1d(np.linspace(left, right, 50), np.linspace(max(left, -6), min(right, 6), 50))
    builder.line("0–1 loss", [(left, 1), (0, 1), (0, 0), (right, 0)], "faint", 1.8, "dot")
    builder.line("logistic loss", np.column_stack([margin, logistic_loss(margin)]), "rival", 1.8, "dashdot")
    builder.line("squared hinge", np.column_stack([margin, hinge(margin) ** 2]), "own", 1.8, "dash")
    builder.labels(
        "other losses",
        [(left, 1), (1, 0.35), (1 - (0.7 * top) ** 0.5, 0.7 * top)],
        ["0–1", "logistic", "squared hinge"],
        ["faint", "rival", "own"],
        ["top right", "top right", "middle right"],
    )
    builder.traces[-1]["textfont"]["size"] = 13 * builder.options.size


def _round_out(value: float) -> float:
    """The next of 2, 3, 5, 10, 20 …, so that the axes seldom change during a drag."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in (1, 2, 3, 5, 10, 20) if step * decade >= value)
