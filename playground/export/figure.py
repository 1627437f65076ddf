"""Figures that stand alone, with a legend and real colours, for slides and `plot`."""

import json
import math

import numpy as np

from playground.figures.builder import Figure, Trace, plain, sample_rows, to_json
from playground.figures.canvas import MAX_POINTS_ON_TOP
from playground.figures.plane import Plane
from playground.figures.theme import LIGHT, RenderOptions, colour, in_palette
from playground.results.analysis import Analysis
from playground.text import number

# More vector marks than this make a file that slide programs choke on.
MAX_MARKS_PER_CLASS = 5_000
HALO = ", ".join(f"{x}px {y}px 2px white" for x in (-2, 2) for y in (-2, 2))
# An image cannot use the page's own font, and text that is measured in one and drawn in another gets clipped.
FONT = "Helvetica, Arial, sans-serif"
ON_THE_PAPER = {"xref": "paper", "yref": "paper", "xanchor": "left", "showarrow": False}
LEGEND_MARKS = {
    "line": ("", "ink"),
    "band": ("square", "street-tint"),
    "ring": ("circle-open", "ink"),
    "capped": ("circle-open", "slack"),
    "square": ("square-open", "slack"),
    "triangle": ("triangle-up-open", "slack"),
    "hexagon": ("hexagon-open", "own"),
    "hollow": ("circle-open", "plus"),
    "arrow": ("arrow-right", "slack"),
}


def slide(
    analysis: Analysis, width: int = 1280, height: int = 720, size: float = 1.5, remark: str = ""
) -> Figure:
    """The canvas as the screen has it, with the legend above it and the notes below."""
    scene = analysis.scene
    left, right, top, bottom = (side * size for side in (70, 16, 44, 74))
    plane = Plane(scene, RenderOptions(size, width - left - right, height - top - bottom))
    plane.remarks += [remark] * bool(remark)
    figure = analysis.canvas(plane)
    classes = [trace for trace in plane.traces if "meta" in trace]
    for trace in classes:
        trace |= {"showlegend": True, "legendrank": -trace["meta"] + 2}
        if len(trace["x"]) > MAX_MARKS_PER_CLASS:
            rows = sample_rows(np.arange(len(trace["x"])), MAX_MARKS_PER_CLASS)
            plane.left_out.append(
                f"{len(rows):,} of {len(trace['x']):,} points of {scene.class_name(trace['meta'])}"
            )
            trace |= {"x": trace["x"][rows], "y": trace["y"][rows]}
            trace["marker"]["size"] = sizes[rows] if np.ndim(sizes := trace["marker"]["size"]) else sizes
        if analysis.n > MAX_POINTS_ON_TOP:
            trace["marker"] |= {"opacity": 0.8 if analysis.n <= 3_000 else 0.5, "line": {"width": 0}}
    if analysis.n > MAX_POINTS_ON_TOP:
        plane.traces.sort(key=lambda trace: "meta" not in trace)
    for mark, text in analysis.legend:
        plane.add(plain(text), [(np.nan, np.nan)], showlegend=True, **_legend_mark(plane, mark))
    font = {"size": 13 * size, "color": colour("ink")}
    notes = {"text": plain(" ".join(plane.notes)), "x": 0, "y": 0, "yshift": -50 * size, "yanchor": "top"}
    figure["layout"] |= {
        "margin": {"l": left, "r": right, "t": top, "b": bottom, "autoexpand": False},
        "showlegend": True,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.01,
            "yanchor": "bottom",
            "font": font,
            "itemsizing": "constant",
        },
        "annotations": [ON_THE_PAPER | notes | {"font": {"size": 11 * size}}] * bool(plane.notes),
    }
    return on_paper(figure, width, height)


def chart(figure: Figure, title: str, C: float | None = None) -> Figure:
    """A figure from beside the canvas. The screen has its title, and its mark of the present C, in HTML."""
    layout = figure["layout"]
    layout["margin"] = {
        side: layout["margin"][side] + more for side, more in zip("lrtb", (8, 16, 34, 8), strict=True)
    }
    heading = {"text": plain(title), "x": 0, "y": 1, "yshift": 8, "yanchor": "bottom"}
    layout["annotations"] = [ON_THE_PAPER | heading | {"font": {"size": 13, "color": colour("ink")}}]
    if C is not None and layout["xaxis"]["range"][0] <= math.log10(C) <= layout["xaxis"]["range"][1]:
        layout["annotations"][0]["text"] += f". The upright line is C = {number(C)}."
        cursor = {"type": "line", "x0": C, "x1": C, "yref": "paper", "y0": 0, "y1": 1}
        layout["shapes"] = [cursor | {"line": {"color": colour("faint"), "width": 1.5}}]
    return on_paper(figure, 640, 480 if "scene" in layout else 360)


def on_paper(figure: Figure, width: int, height: int) -> Figure:
    for trace in figure["data"]:
        if trace.get("mode") == "text":
            # Smaller, as this font is wider than the one that the labels were placed for.
            trace["textfont"] |= {"shadow": HALO, "size": 0.87 * trace["textfont"]["size"]}
    figure["layout"] |= {"width": width, "height": height, "paper_bgcolor": colour("paper")}
    figure["layout"]["font"]["family"] = FONT
    return figure


def _legend_mark(plane: Plane, mark: str) -> Trace:
    symbol, shade = LEGEND_MARKS[mark]
    if mark == "line":
        return {"mode": "lines", "line": plane.stroke(shade, 2)}
    return {
        "mode": "markers",
        "marker": {"symbol": symbol, "color": colour(shade), "line": {"width": 2 * ("open" in symbol)}},
    }


def in_light(figure: Figure) -> Figure:
    """With the light theme's colours in place of their names."""
    resolved: Figure = json.loads(in_palette(to_json(figure), LIGHT))
    return resolved
