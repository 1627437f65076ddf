"""Figures that stand alone, with a legend and real colours, for slides and notebooks."""

import json
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from playground.figures.builder import Figure, FigureBuilder, sample_rows, to_json
from playground.figures.hinge import hinge_figure, hinge_limits
from playground.figures.theme import LIGHT, RenderOptions, colour, in_palette
from playground.results.analysis import Analysis
from playground.results.curve import CurveResult
from playground.results.line import LineResult
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.svm.line import UNSCALED
from playground.svm.linear import LinearModel
from playground.svm.model import Model

if TYPE_CHECKING:
    import plotly.graph_objects as go

# More vector marks than this make a file that slide programs choke on.
MAX_MARKS_PER_CLASS = 5_000
HALO = ", ".join(f"{x}px {y}px 2px white" for x in (-2, 2) for y in (-2, 2))


class Figures(NamedTuple):
    canvas: "go.Figure"
    hinge: "go.Figure"


def plot(model: Model, x: str = "x₁", y: str = "x₂") -> Figures:
    """The app's two Plotly figures for a model from `fit` or `fit_kernel`. `x` and `y` name the axes."""
    import plotly.graph_objects as go

    standardised = isinstance(model, LinearModel) and model.scale != UNSCALED
    scene = Scene(PointSet(model.X, model.y), x=x, y=y, standardise=standardised).framed()
    result = LineResult(model) if isinstance(model, LinearModel) else CurveResult(model)
    canvas = slide(Analysis(scene, result), width=800, height=600, size=1)
    margins = model.functional_margin
    hinge = hinge_figure(FigureBuilder(RenderOptions()), margins, model.y, hinge_limits(margins))
    hinge["layout"] |= {"width": 600, "height": 320, "paper_bgcolor": colour("paper")}
    for axis in ("xaxis", "yaxis"):
        canvas["layout"][axis]["fixedrange"] = False
    return Figures(*(go.Figure(in_light(figure)) for figure in (canvas, hinge)))


def slide(analysis: Analysis, width: int = 1280, height: int = 720, size: float = 1.5) -> Figure:
    left, right, top, bottom = (side * size for side in (70, 16, 40, 48))
    builder = FigureBuilder(RenderOptions(size, width - left - right, height - top - bottom))
    figure = analysis.canvas(builder)
    for trace in builder.traces:
        if "meta" in trace and len(trace["x"]) > MAX_MARKS_PER_CLASS:
            rows = sample_rows(np.arange(len(trace["x"])), MAX_MARKS_PER_CLASS)
            name = f"{trace['name']}, {len(rows):,} of {len(trace['x']):,} drawn"
            trace |= {"x": trace["x"][rows], "y": trace["y"][rows], "name": name}
        if trace.get("mode") == "text":
            trace["textfont"]["shadow"] = HALO
        if trace["name"] == "slack" and len(trace["x"]):
            trace["showlegend"] = True
    if analysis.scene.is_distorted:
        figure["layout"]["xaxis"]["title"]["text"] += "   (axes stretched: angles are distorted)"
    font = {"size": 14 * size, "color": colour("ink")}
    figure["layout"] |= {
        "width": width,
        "height": height,
        "margin": {"l": left, "r": right, "t": top, "b": bottom, "autoexpand": False},
        "paper_bgcolor": colour("paper"),
        "showlegend": True,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.01,
            "yanchor": "bottom",
            "font": font,
            "traceorder": "reversed",
        },
    }
    return figure


def in_light(figure: Figure) -> Figure:
    """With the light theme's colours in place of their names."""
    resolved: Figure = json.loads(in_palette(to_json(figure), LIGHT))
    return resolved
