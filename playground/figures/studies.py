"""Figures of many fits: the path of C, validation, and the heat map over C and γ."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Ints
from playground.figures import street
from playground.figures.builder import Figure, FigureBuilder, sample_rows
from playground.figures.theme import CLASS_COLOUR, RenderOptions, colour
from playground.scene.scene import Scene
from playground.scene.studies import Path, Tuning, Validation
from playground.svm.line import Line
from playground.svm.validation import HeldOut
from playground.text import number

MAX_SMALL_POINTS = 120


def path_figures(path: Path, y: Ints) -> dict[str, Figure]:
    builders = {
        name: FigureBuilder(RenderOptions()) for name in ("width", "slack", "terms", "support", "alpha")
    }
    C = np.array(path.C)

    def curve(
        builder: str, name: str, values: ArrayLike, shade: str, dash: str = "solid", width: float = 2.2
    ) -> None:
        builders[builder].line(name, np.column_stack([C, np.asarray(values)]), shade, width, dash)

    curve("width", "width", path.width, "street")
    curve("slack", "Σξ", path.slack, "slack")
    curve("terms", "½‖w‖²", path.regulariser, "street")
    curve("terms", "CΣξ", C * path.slack, "slack", "dash")
    curve("support", "support vectors", path.support, "ink")
    builders["support"].traces[-1]["line"]["shape"] = "hvh"
    shares = np.array(path.alpha).T / C
    for label, shade in CLASS_COLOUR.items():
        own = [
            np.vstack([np.column_stack([C, share]), street.GAP]) for share in shares[y[path.rows] == label]
        ]
        builders["alpha"].line(f"α of {shade}", own, shade, 1.4, "solid" if label > 0 else "dash")

    upright: dict[str, dict[str, Any]] = {
        "width": _log_ticks(path.width),
        "terms": _log_ticks([*path.regulariser, *(C * path.slack)]),
        "alpha": {"range": [-0.05, 1.05]},
    }
    figures = {}
    for name, builder in builders.items():
        across = _C_axis(builder, path.C)
        if path.bends is not None:
            across["minor"] = {
                "tickvals": path.bends,
                "ticks": "inside",
                "ticklen": 7,
                "tickcolor": colour("ink"),
            }
        vertical = builder.axis("", rangemode="tozero", minexponent=3) | upright.get(name, {})
        figures[name] = builder.figure(left=48, bottom=22, xaxis=across, yaxis=vertical)
    return figures


def validation_figure(validation: Validation) -> Figure:
    builder, C = FigureBuilder(RenderOptions()), np.array(validation.C)
    mean, spread = validation.accuracy.mean(axis=0), validation.accuracy.std(axis=0)
    outline = np.column_stack([np.r_[C, C[::-1]], np.r_[mean + spread, (mean - spread)[::-1]].clip(0, 1)])
    builder.area("± one standard deviation", outline, "faint-tint")
    builder.line("mean accuracy", np.column_stack([C, mean]), "ink", 2.2)
    builder.outlines("best", (C[validation.best], mean[validation.best]), "street", 14, "star")
    across = _C_axis(builder, validation.C, "C")
    return builder.figure(left=56, xaxis=across, yaxis=builder.axis("held-out accuracy", tickformat=".1~%"))


def roc_figure(held_out: HeldOut) -> Figure:
    builder, curve = FigureBuilder(RenderOptions()), np.column_stack(held_out.roc())
    builder.line("chance", [(0, 0), (1, 1)], "faint", 1.2, "dot")
    builder.line("ROC", curve[np.unique(np.linspace(0, len(curve) - 1, 600).astype(np.int64))], "plus", 2.4)
    limits = (-0.02, 1.02)
    return builder.figure(
        left=48,
        xaxis=builder.axis("false positive rate", limits),
        yaxis=builder.axis("true positive rate", limits),
    )


def small_figure(scene: Scene, line: Line | None) -> Figure:
    """The street and a sample of the points, without axes."""
    builder, window = FigureBuilder(RenderOptions(size=0.7)), scene.view.filling(1.3)
    if line:
        street.draw_street(builder, line, window)
        builder.traces.pop()
    rows = sample_rows(np.arange(len(scene.points)), MAX_SMALL_POINTS)
    for label in (1, -1):
        builder.dots(f"class {label:+d}", scene.points.X[rows[scene.points.y[rows] == label]], label, 11)
    return builder.figure(
        left=10,
        bottom=8,
        xaxis=builder.axis("", window[:2], visible=False),
        yaxis=builder.axis("", window[2:4], visible=False, scaleanchor="x", scaleratio=1 / window.stretch),
    )


def tuning_figure(tuning: Tuning, scene: Scene, options: RenderOptions) -> Figure:
    builder = FigureBuilder(replace(options, size=min(options.size, 1.3)))
    x, y = np.log10(tuning.gamma), np.log10(tuning.C)
    shades = [[0, colour("street-clear")], [0.7, colour("street-wash")], [1, colour("street-tint")]]
    texts = [["?" if math.isnan(value) else f"{100 * value:.0f}" for value in row] for row in tuning.accuracy]
    builder.traces.append(
        {"type": "heatmap", "x": x, "y": y, "z": tuning.accuracy, "colorscale": shades, "showscale": False}
        | {"xgap": 2, "ygap": 2}
    )
    cells = np.stack(np.meshgrid(x, y), axis=-1)
    builder.labels("accuracy", cells, [text for row in texts for text in row], "ink", "middle center")
    builder.outlines("chosen", np.log10([scene.gamma, scene.C]), "ink", 30, "square")
    axes = [
        builder.axis(title, (at[0] - room, at[-1] + room), tickvals=at, ticktext=list(map(number, values)))
        | {"showgrid": False, "zeroline": False}
        for title, at, values, room in (("γ", x, tuning.gamma, 0.25), ("C", y, tuning.C, 0.5))
    ]
    return builder.figure(left=54, xaxis=axes[0], yaxis=axes[1])


def _C_axis(builder: FigureBuilder, C: list[float], title: str = "") -> dict[str, Any]:
    low, high = math.log10(C[0]), math.log10(C[-1])
    room = (high - low) * 0.04
    return builder.axis(title, (low - room, high + room), tickangle=0) | _log_ticks(C, most=5)


def _log_ticks(values: list[float], most: int = 4) -> dict[str, Any]:
    """A logarithmic axis with a few ticks, written like every other number."""
    powers = [math.log10(value) for value in values if 0 < value < math.inf] or [0]
    first, last = math.floor(min(powers)), math.ceil(max(powers))
    ticks = [10.0**power for power in range(first, last + 1, math.ceil((last - first + 1) / most))]
    if max(powers) - min(powers) < 1.5:
        ticks = [step * 10.0**power for power in range(first, last + 1) for step in (1, 2, 5)]
    return {"type": "log", "tickvals": ticks, "ticktext": list(map(number, ticks))}
