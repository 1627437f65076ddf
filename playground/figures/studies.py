"""Figures of many fits: the path of C, validation, and the heat map over C and γ."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Ints
from playground.figures.builder import Figure, FigureBuilder, sample_rows
from playground.figures.plane import Plane
from playground.figures.street import GAP
from playground.figures.theme import CLASS_COLOUR, RenderOptions, colour
from playground.scene.scene import Scene
from playground.scene.studies import Path, Tuning, Validation
from playground.svm.validation import Scored
from playground.text import number

MAX_SMALL_POINTS = 120


def path_figure(path: Path, y: Ints, name: str, options: RenderOptions) -> Figure:
    """The "width", the total "slack", or each "alpha" as a share of C."""
    builder, C = FigureBuilder(options), np.array(path.C)
    vertical = builder.axis("", rangemode="tozero", minexponent=3)
    if name == "width":
        builder.line("width", np.column_stack([C, path.width]), "street", 2.2)
        vertical |= log_ticks(path.width)
    elif name == "slack":
        builder.line("Σξ", np.column_stack([C, path.slack]), "slack", 2.2)
    else:
        shares, vertical["range"] = np.array(path.alpha).T / C, [-0.05, 1.05]
        for label, shade in CLASS_COLOUR.items():
            own = [np.vstack([np.column_stack([C, share]), GAP]) for share in shares[y[path.rows] == label]]
            builder.line(f"α of {shade}", own, shade, 1.4, "solid" if label > 0 else "dash")
    across = log_axis(builder, path.C)
    if path.bends is not None:
        across["minor"] = {
            "tickvals": path.bends,
            "ticks": "inside",
            "ticklen": 9,
            "tickcolor": colour("ink"),
        }
    return builder.figure(left=48, bottom=22, xaxis=across, yaxis=vertical)


def validation_figure(validation: Validation, options: RenderOptions) -> Figure:
    builder, values = FigureBuilder(options), np.array(validation.values)
    mean, spread = 1 - validation.accuracy.mean(axis=0), validation.accuracy.std(axis=0)
    band = np.r_[mean + spread, (mean - spread)[::-1]].clip(0, 1)
    builder.area(
        "± one standard deviation", np.column_stack([np.r_[values, values[::-1]], band]), "faint-wash"
    )
    high = float(band.max())
    for name, errors, shade, dash in (
        ("training", validation.training_error, "faint", "dot"),
        ("cross-validated", mean, "ink", "solid"),
        ("test", validation.test_error, "rival", "dash"),
    ):
        if errors is not None:
            builder.line(name, np.column_stack([values, errors]), shade, 2.2, dash, showlegend=True)
            high = max(high, errors.max())
    best, room = (values[validation.best], mean[validation.best]), (high + 0.04) * 0.04
    builder.add("best", best, mode="markers", marker={"color": colour("street"), "size": 10})
    builder.texts("best: label", (best[0], best[1] + 0.7 * room), ["best"], "street", "top center")
    legend = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "font": {"color": colour("ink")}}
    return builder.figure(
        left=62,
        showlegend=True,
        legend=legend,
        xaxis=log_axis(builder, validation.values, validation.against.replace("gamma", "γ")),
        yaxis=builder.axis("error", (-room, 31 * room), tickformat=".1~%", nticks=7),
    )


def roc_figure(held_out: Scored, options: RenderOptions) -> Figure:
    builder, curve = FigureBuilder(options), np.column_stack(held_out.roc())
    builder.line("chance", [(0, 0), (1, 1)], "faint", 1.2, "dot")
    builder.line("ROC", curve[np.unique(np.linspace(0, len(curve) - 1, 600).astype(np.int64))], "plus", 2.4)
    limits = (-0.02, 1.02)
    return builder.figure(
        left=54,
        xaxis=builder.axis("false positive rate", limits),
        yaxis=builder.axis("true positive rate", limits),
    )


def small_figure(scene: Scene, draw_boundary: Callable[[Plane], None], size: float = 0.7) -> Figure:
    """The boundary and a sample of the points, without axes or labels."""
    plane = Plane(scene, RenderOptions(size=size, width=420, height=260, moving=True))
    draw_boundary(plane)
    rows, window = sample_rows(np.arange(len(scene.points)), MAX_SMALL_POINTS), plane.window
    for label in (1, -1):
        plane.dots(f"class {label:+d}", scene.points.X[rows[scene.points.y[rows] == label]], label, 11)
    return plane.figure(
        left=10,
        bottom=8,
        xaxis=plane.axis("", window[:2], visible=False),
        yaxis=plane.axis("", window[2:4], visible=False, scaleanchor="x", scaleratio=1 / window.stretch),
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
    builder.texts("accuracy", cells, [text for row in texts for text in row], "ink")
    builder.outlines(
        "chosen", np.log10([scene.gamma, scene.C]) if scene.effective_C else [], "ink", 30, "square"
    )
    axes = [
        builder.axis(title, (at[0] - room, at[-1] + room), tickvals=at, ticktext=list(map(number, values)))
        | {"showgrid": False, "zeroline": False}
        for title, at, values, room in (("γ", x, tuning.gamma, 0.25), ("C", y, tuning.C, 0.5))
    ]
    return builder.figure(left=54, xaxis=axes[0], yaxis=axes[1])


def log_axis(builder: FigureBuilder, C: list[float], title: str = "", most: int = 8) -> dict[str, Any]:
    low, high = math.log10(C[0]), math.log10(C[-1])
    room = (high - low) * 0.04
    return builder.axis(title, (low - room, high + room), tickangle=0) | log_ticks(C, most)


def log_ticks(values: list[float], most: int = 4) -> dict[str, Any]:
    """A logarithmic axis with a few ticks, written like every other number."""
    powers = [math.log10(value) for value in values if 0 < value < math.inf] or [0]
    first, last = math.floor(min(powers)), math.ceil(max(powers))
    ticks = [10.0**power for power in range(first, last + 1, math.ceil((last - first + 1) / most))]
    if max(powers) - min(powers) < 1.5:
        ticks = [step * 10.0**power for power in range(first, last + 1) for step in (1, 2, 5)]
    return {"type": "log", "tickvals": ticks, "ticktext": list(map(number, ticks))}
