"""The few kinds of mark that every figure is made of."""

import base64
import html
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Floats, Ints
from playground.figures.theme import CLASS_COLOUR, CLASS_SYMBOL, CLEAR, FONT, RenderOptions, colour

Trace = dict[str, Any]
Figure = dict[str, Any]
COMPASS = (
    *("middle right", "top right", "top center", "top left"),
    *("middle left", "bottom left", "bottom center", "bottom right"),
)
AWAY = {side: (np.cos(turn * np.pi / 4), np.sin(turn * np.pi / 4)) for turn, side in enumerate(COMPASS)}
AWAY["middle center"] = (0, 0)


@dataclass
class FigureBuilder:
    """Collects the traces of one figure, and what the reader should know about how they were drawn."""

    options: RenderOptions
    traces: list[Trace] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pixel: Floats = field(default_factory=lambda: np.zeros(2))
    """The width and height of a pixel in the plane, for the figures that have arrows."""

    def add(self, name: str, points: ArrayLike, **style: Any) -> None:
        X = np.asarray(points, dtype=np.float64).reshape(-1, 2)
        self.traces.append(
            {"type": "scatter", "name": name, "x": X[:, 0], "y": X[:, 1], "showlegend": False} | style
        )

    def stroke(self, shade: str, width: float, dash: str = "solid") -> dict[str, Any]:
        return {"color": colour(shade), "width": width * self.options.size, "dash": dash}

    def line(
        self, name: str, points: ArrayLike, shade: str, width: float = 2, dash: str = "solid", **more: Any
    ) -> None:
        self.add(name, points, mode="lines", line=self.stroke(shade, width, dash), **more)

    def area(self, name: str, polygon: ArrayLike, shade: str, **more: Any) -> None:
        self.add(name, polygon, mode="none", fill="toself", fillcolor=colour(shade), **more)

    def outlines(
        self, name: str, X: ArrayLike, shade: str, size: Any, symbol: str = "circle", **more: Any
    ) -> None:
        marker = {
            "symbol": f"{symbol}-open",
            "size": size * self.options.size,
            "color": colour(shade),
            "opacity": 1,
        }
        self.add(
            name, X, mode="markers", marker=marker | {"line": {"width": 1.8 * self.options.size}}, **more
        )

    def dots(self, name: str, X: ArrayLike, label: int, size: Any, **more: Any) -> None:
        marker = {
            "symbol": CLASS_SYMBOL[label],
            # A diamond looks larger than a circle of the same size.
            "size": size * self.options.size * (1 if label > 0 else 0.9),
            "color": colour(CLASS_COLOUR[label]),
            "opacity": 1,
            "line": {"color": colour("paper"), "width": 0.8},
        }
        self.add(name, X, mode="markers", marker=marker, **more)

    def arrows(self, name: str, tails: Floats, heads: Floats, shade: str, width: float = 2) -> None:
        """Each is one stroke of six points: tail, head, barb, head, barb and a gap."""
        shaft = (heads - tails) / self.pixel
        length = np.hypot(*shaft.T)[:, None].clip(1e-9)
        back = shaft / length * np.minimum(length, (5 + 3.5 * width) * self.options.size)
        aside = back[:, ::-1] * (0.45, -0.45)
        left, right = (heads - (back + side * aside) * self.pixel for side in (1, -1))
        self.line(name, np.stack([tails, heads, left, heads, right, tails * np.nan], axis=1), shade, width)

    def labels(
        self, name: str, X: ArrayLike, texts: Sequence[str], shades: Any, sides: Any, gap: float = 6
    ) -> None:
        """Text `gap` pixels from each point. `shades` and `sides` are one name for all, or one each."""
        shades, sides = (
            [names] * len(texts) if isinstance(names, str) else names for names in (shades, sides)
        )
        away = np.reshape([AWAY[side] for side in sides], (-1, 2))
        self.add(
            name,
            np.reshape(X, (-1, 2)) + away * self.pixel * (gap * self.options.size),
            mode="text",
            text=list(texts),
            textposition=sides,
            textfont={"color": list(map(colour, shades)), "size": 15 * self.options.size, "weight": 600},
        )

    def axis(self, title: str, limits: Sequence[float] | None = None, **more: Any) -> dict[str, Any]:
        style = {
            "title": {
                "text": title,
                "standoff": 4,
                "font": {"color": colour("ink"), "size": 14 * self.options.size},
            },
            "type": "linear",
            "gridcolor": colour("grid"),
            "zerolinecolor": colour("rule"),
            "fixedrange": True,
            "ticks": "",
            "exponentformat": "power",
            "minexponent": 6,
        }
        return style | ({"range": list(limits)} if limits else {}) | more

    def figure(self, left: float = 44, bottom: float = 47, **layout: Any) -> Figure:
        size = self.options.size
        common = {
            "template": {},
            "margin": {"l": left * size, "r": 8, "t": 6, "b": bottom * size, "autoexpand": False},
            "font": {"family": FONT, "size": 12.5 * size, "color": colour("faint")},
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "showlegend": False,
            "hovermode": False,
        }
        return {"data": self.traces, "layout": common | layout}


def side_towards(direction: Floats) -> str:
    """Plotly's name for the side of a point that lies in this direction on screen."""
    return COMPASS[round(float(np.arctan2(direction[1], direction[0])) * 4 / np.pi) % 8]


def sample_rows(rows: Ints, most: int) -> Ints:
    """A spread-out sample that changes little when rows come and go, so that a drag does not flicker."""
    if len(rows) <= most:
        return rows
    return np.sort(rows[np.argpartition(rows.astype(np.int64) * 2654435761 % 2**32, most)[:most]])


def plain(text: str) -> str:
    """A user's text, safe from Plotly's reading of tags, of $…$ as LaTeX and of %{…} as a template."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def to_json(value: object) -> str:
    return json.dumps(value, default=_array, separators=(",", ":"), allow_nan=False)


def binary(values: ArrayLike, dtype: str = "f8") -> dict[str, str]:
    """An array in Plotly's base64 form."""
    packed = np.asarray(values, dtype=f"<{dtype}").tobytes()
    return {"dtype": dtype, "bdata": base64.b64encode(packed).decode()}


def _array(values: Any) -> Any:
    if not values.ndim:
        return values.item()
    if values.size > 200:
        return binary(values) | ({"shape": ",".join(map(str, values.shape))} if values.ndim > 1 else {})
    plain_values = values.astype(object)
    plain_values[~np.isfinite(values)] = None
    return plain_values.tolist()
