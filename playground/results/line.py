"""A straight boundary with its street."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.figures import street
from playground.figures.builder import FigureBuilder
from playground.figures.field import Field
from playground.figures.support import draw_support
from playground.results.caption import Caption
from playground.results.result import LegendEntry
from playground.results.two_class import TwoClassResult
from playground.scene.measures import Probe
from playground.scene.scene import Scene
from playground.scene.view import View
from playground.svm.line import Line
from playground.svm.linear import LinearModel
from playground.text import number


@dataclass
class LineResult(TwoClassResult):
    kind = "line"
    model: LinearModel

    @property
    def line(self) -> Line | None:
        return self.model.line if self.model.line.is_drawable else None

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        frozen = at_largest_C is not None and np.array_equal(at_largest_C.w, self.model.w)
        return self._describe(f"street is {number(self.model.margin_width)} wide", at_largest_C, frozen)

    def draw(self, builder: FigureBuilder, scene: Scene, window: View) -> None:
        model, line = self.model, self.line
        if "shading" in scene.show or line is None:
            Field(builder, model.line.score, window, terms=10_000).shade()
        if line:
            street.draw_street(builder, line, window)
            if "w" in scene.show:
                street.draw_normal(builder, line, line.project(scene.view.centre), window, "street")
            if "arrows" in scene.show:
                street.draw_slack(builder, line, model.X, model.y, model.slack, window, "slack")
        draw_support(builder, scene, model.alpha, model.functional_margin == 1)

    def legend(self, scene: Scene) -> list[LegendEntry]:
        has_arrows = bool(self.model.total_slack and self.line and "arrows" in scene.show)
        return [LegendEntry("ring", "support vector"), *[LegendEntry("arrow", "slack")] * has_arrows]

    def probe(self, x: Floats) -> Probe:
        return Probe.beside(self.line, x) if self.line else super().probe(x)

    def coefficients(self) -> dict[str, Any]:
        return {"w": self.model.w, "b": self.model.b}
