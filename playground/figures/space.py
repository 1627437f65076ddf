"""Figures in three dimensions, and the score as a plane."""

import numpy as np

from playground.arrays import Floats
from playground.figures import street
from playground.figures.builder import Figure, FigureBuilder, sample_rows
from playground.figures.theme import CLASS_COLOUR, CLASS_SYMBOL, RenderOptions, colour
from playground.scene.scene import Scene
from playground.svm.line import Line

MAX_POINTS_IN_SPACE = 400
MAX_TITLE_LENGTH = 20


def score_plane_figure(scene: Scene, line: Line, options: RenderOptions) -> Figure:
    """The plane z = f(x) cutting the levels 0 and ±1, with each point at the height of its score."""
    builder, corners = FigureBuilder(options), scene.view.corners
    face(builder, "score plane", corners, line.score(corners), "street", 0.3)
    for level, shade in ((1, "plus"), (0, "faint"), (-1, "minus")):
        face(builder, f"level {level}", corners, np.full(4, float(level)), shade, 0.14)
        x, y = street.level_line(line, level, scene.view).T
        stroke = builder.stroke("street" if level else "ink", 5, "dash" if level else "solid")
        builder.traces.append(
            {"type": "scatter3d", "mode": "lines", "x": x, "y": y, "z": x * 0 + level, "line": stroke}
        )
    # Seen from along the boundary, the slope and the three cuts all show.
    along = line.along / scene.view.reach if line.is_drawable else np.array([1.0, -1.0])
    places = np.column_stack([scene.points.X, line.score(scene.points.X)])
    return in_space(
        builder, scene, places, [scene.x, scene.y, "score f(x)"], np.arctan2(-along[1], -along[0]) + 0.45
    )


def face(builder: FigureBuilder, name: str, polygon: Floats, z: Floats, shade: str, opacity: float) -> None:
    fan = np.arange(1, len(polygon) - 1)
    corners = {"x": polygon[:, 0], "y": polygon[:, 1], "z": z, "i": fan * 0, "j": fan, "k": fan + 1}
    style = {
        "color": colour(shade),
        "opacity": opacity,
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }
    builder.traces.append({"type": "mesh3d", "name": name} | corners | style)


def in_space(builder: FigureBuilder, scene: Scene, X: Floats, titles: list[str], bearing: float) -> Figure:
    """Adds the scene's points at these places."""
    y = scene.points.y
    rows = sample_rows(np.arange(len(y)), MAX_POINTS_IN_SPACE)
    for label, shade in CLASS_COLOUR.items():
        own = rows[y[rows] == label]
        size = (5 if len(rows) <= 50 else 3) * builder.options.size
        marker = {
            "color": colour(shade),
            "symbol": CLASS_SYMBOL[label],
            "size": size * (1 if label > 0 else 0.7),
        }
        builder.traces.append(
            {
                "type": "scatter3d",
                "mode": "markers",
                "x": X[own, 0],
                "y": X[own, 1],
                "z": X[own, 2],
                "marker": marker,
            }
        )
    axes = {
        f"{name}axis": {
            "title": {"text": text, "font": {"size": 12 * builder.options.size, "color": colour("ink")}},
            "gridcolor": colour("rule"),
            "zeroline": False,
            "showspikes": False,
            "nticks": 4,
            "exponentformat": "none",
        }
        for name, text in zip("xyz", map(_title, titles), strict=True)
    }
    eye = {"x": 2 * float(np.cos(bearing)), "y": 2 * float(np.sin(bearing)), "z": 0.35}
    space = {"aspectmode": "cube", "hovermode": False, "camera": {"eye": eye, "center": {"z": -0.2}}}
    # The browser keeps its own camera for as long as these are the same data.
    return builder.figure(left=0, bottom=0, uirevision=scene.origin, scene=axes | space)


def _title(name: str) -> str:
    """WebGL's text decodes no entities, so look-alikes stand in for what would start a tag or a template."""
    short = name if len(name) <= MAX_TITLE_LENGTH else name[: MAX_TITLE_LENGTH - 1] + "…"
    return short.replace("<", "＜").replace("%{", "%｛")
