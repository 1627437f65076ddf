"""The canvas as a TikZ picture, so that a handout is one file."""

import html
import re

import numpy as np

from playground.arrays import Floats
from playground.figures.builder import Trace, sample_rows
from playground.figures.plane import Plane
from playground.figures.theme import LIGHT, RenderOptions
from playground.latex import as_text
from playground.results.analysis import Analysis
from playground.text import number

WIDTH, HEIGHT, POINTS_PER_PIXEL = 520, 340, 0.54
# More would run TeX out of memory.
MAX_MARKS, MAX_CORNERS = 600, 1_200
_DASHES = {"dash": "dashed", "dot": "dotted", "dashdot": "dashdotted"}
_CORNERS = {
    "diamond": (4, 0, 1.3),
    "square": (4, 45, 1.41),
    "triangle-up": (3, 90, 1.2),
    "hexagon": (6, 90, 1),
}


def tikz(analysis: Analysis) -> str:
    plane = Plane(analysis.scene, RenderOptions(1, WIDTH, HEIGHT))
    analysis.canvas(plane)
    # The points go under the lines where they are many, and under the labels always.
    traces = sorted(plane.traces, key=lambda trace: analysis.n <= MAX_MARKS or "meta" not in trace)
    marks = [mark for trace in traces if trace["type"] == "scatter" for mark in _marks(plane, trace)]
    frame = f"(0,0) rectangle ({WIDTH},{HEIGHT})"
    notes = plane.notes + ["Only some of the points are drawn."] * (
        max(analysis.scene.points.class_sizes) > MAX_MARKS
    )
    return "\n".join(
        [
            f"\\begin{{tikzpicture}}[x={POINTS_PER_PIXEL}pt, y={POINTS_PER_PIXEL}pt, font=\\footnotesize]",
            *_axes(plane),
            f"\\begin{{scope}}\\clip {frame};",
            *marks,
            "\\end{scope}\\end{tikzpicture}",
            *([f"\\par{{\\footnotesize {as_text(' '.join(notes))}}}"] if notes else []),
        ]
    )


def _axes(plane: Plane) -> list[str]:
    lines = []
    for axis, low in enumerate((plane.window.left, plane.window.bottom)):
        for tick in plane.ticks(axis):
            at = f"{(tick - low) / plane.room.pixel[axis]:.1f}"
            start, end = (f"(0,{at})", f"({WIDTH},{at})") if axis else (f"({at},0)", f"({at},{HEIGHT})")
            label = f"node[{'left' if axis else 'below'}, black] {{{as_text(number(tick))}}}"
            lines.append(f"\\draw[black!{12 if tick else 40}] {start} {label} -- {end};")
    return [
        *lines,
        f"\\node at ({WIDTH / 2},-38) {{{as_text(plane.scene.x)}}};",
        f"\\node[rotate=90] at (-58,{HEIGHT / 2}) {{{as_text(plane.scene.y)}}};",
    ]


def _marks(plane: Plane, trace: Trace) -> list[str]:
    X = plane.room.to_pixels(np.column_stack([trace["x"], trace["y"]]))
    is_seen = (np.abs(X - (WIDTH / 2, HEIGHT / 2)) < 9_000).all(axis=1)  # TeX's lengths end at about 5 m
    if trace["mode"] == "text":
        texts = (as_text(html.unescape(re.sub("<sub>(.*?)</sub>", _lowered, text))) for text in trace["text"])
        colours = map(_colour, trace["textfont"]["color"])
        return [
            f"\\node[text={colour}] at {_at(x)} {{{text}}};"
            for x, text, colour in zip(X, texts, colours, strict=True)
        ]
    if trace["mode"] == "markers":
        marker, rows = trace["marker"], sample_rows(np.flatnonzero(is_seen), MAX_MARKS)
        symbol, sizes = marker["symbol"].removesuffix("-open"), np.broadcast_to(marker["size"], len(X))
        paint = f"{'fill' if symbol == marker['symbol'] else 'draw'}={_colour(marker['color'])}"
        return [
            f"\\path[{paint}, line width=0.7pt] {_shape(symbol, X[row], sizes[row] / 2)};" for row in rows
        ]
    pieces = [
        piece[seen]
        for piece, seen in zip(
            *(np.split(part, np.flatnonzero(~is_seen)) for part in (X, is_seen)), strict=True
        )
    ]
    every = len(X) // MAX_CORNERS + 1
    path = "\n  ".join(
        " -- ".join(map(_at, [*piece[:-1:every], piece[-1]])) for piece in pieces if len(piece) > 1
    )
    if trace["mode"] == "none":
        style = f"fill={_colour(trace['fillcolor'])}, fill opacity=0.12"
    else:
        line = trace["line"]
        width, dash = line["width"] * POINTS_PER_PIXEL, _DASHES.get(line["dash"], "solid")
        style = f"draw={_colour(line['color'])}, line width={width:.2f}pt, {dash}"
    return [f"\\path[{style}] {path};"] * bool(path)


def _shape(symbol: str, at: Floats, radius: float) -> str:
    if symbol not in _CORNERS:
        return f"{_at(at)} circle[radius={radius:.1f}]"
    count, first, reach = _CORNERS[symbol]
    angles = np.radians(first + np.arange(count) * 360 / count)
    return " -- ".join(
        [*map(_at, at + reach * radius * np.column_stack([np.cos(angles), np.sin(angles)])), "cycle"]
    )


def _at(pixel: Floats) -> str:
    return f"({pixel[0]:.1f},{pixel[1]:.1f})"


def _colour(variable: str) -> str:
    red, green, blue = bytes.fromhex(LIGHT[re.sub(r"var\(--svm-|(-wash|-tint)?\)", "", variable)][1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _lowered(found: re.Match[str]) -> str:
    return found[1].translate(str.maketrans("0123456789+−", "₀₁₂₃₄₅₆₇₈₉₊₋"))
