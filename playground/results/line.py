"""A straight boundary with its street."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.figures import lengths, street
from playground.figures.field import COARSE, Field
from playground.figures.plane import Plane
from playground.figures.slack import draw_slack
from playground.figures.support import draw_support
from playground.results.caption import ADD_AN_OUTLIER, Caption
from playground.results.result import SUPPORT, LegendEntry
from playground.results.two_class import TwoClassResult
from playground.scene.measures import Probe
from playground.scene.scene import Scene
from playground.svm.kernels.curves import node_by_node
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
        frozen = at_largest_C is not None and at_largest_C.line == self.model.line
        street = f"street is {number(self.model.margin_width)}{' standard units' * scene.standardise} wide"
        caption = self._describe(scene, street, at_largest_C, frozen)
        has_outlier = caption.offers or caption.is_trouble or self.model.functional_margin.min() <= 0
        return caption if has_outlier else replace(caption, offers=[ADD_AN_OUTLIER])

    def summary(self, scene: Scene) -> str:
        width = f"width {number(self.model.margin_width)}{' standard units' * scene.standardise}, "
        return width * bool(self.line) + super().summary(scene)

    def draw_boundary(self, plane: Plane) -> None:
        if self.line:
            street.draw_street(plane, self.line)

    def draw(self, plane: Plane) -> None:
        model, line, show = self.model, self.line, plane.scene.show
        if "shading" in show or line is None:
            Field(plane, partial(node_by_node, model.line.score), COARSE).shade()
        self.draw_boundary(plane)
        if line:
            if "w" in show:
                middle = line.project(plane.window.centre)
                aside = street.anchors_along(plane, line, 0, np.array([0.35, 0.65, 0.25]))
                street.draw_normal(plane, line, np.vstack([middle, aside]), "street")
            if "arrows" in show:
                draw_slack(plane, line, model.counted_slack, "slack")
            if "distances" not in show:
                lengths.draw_width(plane, line)
            elif plane.scene.line is None:
                lengths.draw_distances(plane, line)
            plane.remarks += ["Lengths are in standard units."] * plane.scene.standardise
        draw_support(plane, model.alpha, model.functional_margin == 1)

    def legend(self, scene: Scene) -> list[LegendEntry]:
        lines = [LegendEntry("line", "boundary, f = 0"), LegendEntry("band", "street")] * bool(self.line)
        has_arrows = bool(self.model.total_slack and self.line and "arrows" in scene.show)
        return [*lines, SUPPORT, *[LegendEntry("arrow", "slack ξ")] * has_arrows]

    def probe(self, x: Floats) -> Probe:
        return Probe.beside(self.line, x) if self.line else super().probe(x)

    def coefficients(self) -> dict[str, Any]:
        return {"w": self.model.w, "b": self.model.b}
