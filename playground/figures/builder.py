"""The few kinds of mark that every figure is made of."""

import base64
import html
import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.arrays import Ints
from playground.figures.theme import CLASS_COLOUR, CLASS_SYMBOL, CLEAR, FONT, RenderOptions, colour

Trace = dict[str, Any]
Figure = dict[str, Any]


@dataclass
class FigureBuilder:
    """Collects the traces of one figure."""

    options: RenderOptions
    traces: list[Trace] = field(default_factory=list)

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
        self.add(
            name, points, mode="lines", line=self.stroke(shade, width, dash) | {"simplify": False}, **more
        )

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

    def hollow_dots(self, name: str, X: ArrayLike, label: int, size: float, **more: Any) -> None:
        self.outlines(
            name, X, CLASS_COLOUR[label], size * (1 if label > 0 else 0.9), CLASS_SYMBOL[label], **more
        )
        self.traces[-1]["marker"]["line"]["width"] = 1.1 * self.options.size

    def texts(
        self, name: str, X: ArrayLike, texts: Sequence[str], shades: Any, sides: Any = "middle center"
    ) -> None:
        """`shades` and Plotly's `sides` are one name for all, or one each."""
        shades, sides = (
            [names] * len(texts) if isinstance(names, str) else names for names in (shades, sides)
        )
        font = {"color": list(map(colour, shades)), "size": self.options.font_size, "weight": 600}
        self.add(name, X, mode="text", text=list(texts), textposition=sides, textfont=font)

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

    def figure(self, left: float = 44, bottom: float = 50, **layout: Any) -> Figure:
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


def sample_rows(rows: Ints, most: int) -> Ints:
    """A spread-out sample that changes little when rows come and go, so that a drag does not flicker."""
    if len(rows) <= most:
        return rows
    return np.sort(rows[np.argpartition(rows.astype(np.int64) * 2654435761 % 2**32, most)[:most]])


def plain(text: str) -> str:
    """A user's text, safe from Plotly's reading of tags, of $…$ as LaTeX and of %{…} as a template."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def lowered(text: str) -> str:
    """With real subscripts. The font's own are tiny, and its ₁ looks cut off."""
    return re.sub("[₀-₋]+", lambda found: f"<sub>{unicodedata.normalize('NFKC', found[0])}</sub>", text)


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
        packed = binary(values, "i1" if values.dtype == np.int8 else "f8")
        return packed | ({"shape": ",".join(map(str, values.shape))} if values.ndim > 1 else {})
    plain_values = values.astype(object)
    plain_values[~np.isfinite(values)] = None
    return plain_values.tolist()
