"""The panel of an algorithm's run, on the Training page and in lessons."""

from dataclasses import replace
from functools import partial
from typing import Any

from playground.engine.frame_builder import FrameBuilder
from playground.figures import training as figures
from playground.results.analysis import MAX_NAMED, Analysis
from playground.scene.names import name_of
from playground.scene.runs import MAX_POINTS, RIVALS
from playground.svm.training.smo import SmoStep


def prepare_run(builder: FrameBuilder) -> dict[str, Any]:
    scene, analysis, options = builder.scene, builder.analysis, builder.chart_options
    names = {
        "most_points": MAX_POINTS,
        "most_named": MAX_NAMED,
        "name_of": lambda row: name_of(row, scene.names),
    }
    training, linear = analysis.training, analysis.linear
    if training is None or not training.is_whole or scene.method == "alpha":
        return names
    run, key = training.run, (training.run.plan, analysis.is_under_way, options)
    margin = builder.cache.get("widest", run.plan, lambda: _widest(builder))
    builder.figure(
        "progress", "Progress", key, partial(figures.progress_figure, run, training.best, margin, options)
    )
    if isinstance(step := training.step, SmoStep) and step.update:
        builder.figure(
            "box",
            "The pair's box",
            (key, step.iteration),
            partial(figures.box_figure, run, step.update, options),
        )
    if scene.method == "subgradient":
        optimum = linear.standardised_w if linear else None
        ground = builder.cache.get("landscape", key, lambda: figures.landscape(run, optimum))
        build = partial(figures.descent_figure, run, ground, optimum, training.iteration, options)
        builder.figure("descent", "The path of w", (key, training.iteration), build)
    return names


def _widest(builder: FrameBuilder) -> float | None:
    """The hard margin's, which no line can beat."""
    if builder.scene.method not in RIVALS:
        return None
    hard = Analysis(replace(builder.scene, margin="hard", method="")).linear
    return hard.margin if hard else None
