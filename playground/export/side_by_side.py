"""The pinned fits as one figure."""

from typing import NamedTuple

from playground.export.figure import ON_THE_PAPER, on_paper
from playground.figures.builder import Figure, FigureBuilder, plain
from playground.figures.studies import small_figure
from playground.figures.theme import RenderOptions, colour
from playground.results.result import Result
from playground.scene.pins import title_of
from playground.scene.scene import Scene

WIDTH, PICTURE, CAPTION, GAP = 620, 384, 62, 16


class Pinned(NamedTuple):
    name: str
    pin: str
    scene: Scene
    result: Result

    @property
    def title(self) -> str:
        return title_of(self.scene)

    @property
    def summary(self) -> str:
        return "waits for the fit" if self.result.is_under_way else self.result.summary(self.scene)


def side_by_side(scene: Scene, fits: list[Pinned]) -> Figure:
    columns = len(fits) if len(fits) < 4 else 2
    width, height = columns * (WIDTH + GAP), -(-len(fits) // columns) * (PICTURE + CAPTION)
    whole = FigureBuilder(RenderOptions()).figure(annotations=[])
    for place, fit in enumerate(fits):
        part, number = small_figure(scene, fit.result.draw_boundary, size=1), str(place + 1) * bool(place)
        left, top = (
            place % columns * (WIDTH + GAP) / width,
            1 - place // columns * (PICTURE + CAPTION) / height,
        )
        across, up = (left, left + WIDTH / width), (top - PICTURE / height, top)
        whole["data"] += [trace | {"xaxis": f"x{number}", "yaxis": f"y{number}"} for trace in part["data"]]
        frame = {
            "visible": True,
            "showline": True,
            "mirror": True,
            "linecolor": colour("rule"),
            "tickvals": [],
            "zeroline": False,
        }
        whole["layout"][f"xaxis{number}"] = (
            part["layout"]["xaxis"] | frame | {"domain": across, "anchor": f"y{number}"}
        )
        whole["layout"][f"yaxis{number}"] = (
            part["layout"]["yaxis"]
            | frame
            | {"domain": up, "anchor": f"x{number}", "scaleanchor": f"x{number}"}
        )
        caption = {
            "text": f"<b>{plain(fit.title)}</b><br>{plain(fit.summary)}",
            "x": left,
            "y": up[0],
            "yanchor": "top",
            "align": "left",
            "yshift": -4,
        }
        whole["layout"]["annotations"].append(
            ON_THE_PAPER | caption | {"font": {"size": 15, "color": colour("ink")}}
        )
    whole["layout"]["margin"] = {"l": GAP, "r": 0, "t": GAP, "b": 0}
    return on_paper(whole, width + GAP, height + GAP)
