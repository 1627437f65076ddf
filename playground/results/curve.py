"""A curved boundary between two classes."""

from dataclasses import dataclass

import numpy as np

from playground.figures.field import Field
from playground.figures.plane import Plane
from playground.figures.slack import label_slack
from playground.figures.support import draw_support
from playground.results.caption import Caption, only_specks
from playground.results.result import SUPPORT, LegendEntry
from playground.results.two_class import TwoClassResult
from playground.scene.scene import Scene
from playground.svm.kernels import KernelModel
from playground.svm.linear import LinearModel
from playground.text import number


@dataclass
class CurveResult(TwoClassResult):
    kind = "curve"
    model: KernelModel

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        specks = only_specks(scene) if scene.kernel == "rbf" else None
        where = "among the features" if scene.kernel == "lifted" else "in the kernel's feature space"
        width = f"street is {number(self.model.margin_width)} wide {where}"
        return specks or self._describe(scene, width)

    def draw_boundary(self, plane: Plane) -> None:
        field = Field(plane, self.model.score.on_grid)
        field.shade()
        if not self.model.norm:
            return
        for level, name, shade in ((1, "f = +1", "plus-text"), (-1, "f = −1", "minus-text")):
            curve = field.contour(level)
            plane.line(name, curve, shade, 1.6, "dash")
            plane.label_curve(name, shade, curve, upper=level > 0)
        plane.line("boundary", boundary := field.contour(0), "ink", 2.6)
        plane.remarks += ["No boundary shows in this view."] * (not len(boundary))

    def draw(self, plane: Plane) -> None:
        model = self.model
        self.draw_boundary(plane)
        if "arrows" in plane.scene.show:
            rows = np.flatnonzero(model.counted_slack)
            label_slack(
                plane, model.X[rows], np.tile(plane.room.pixel, (len(rows), 1)), model.slack[rows], "slack"
            )
        at_bound = None if model.C is None else model.at_bound
        draw_support(plane, model.alpha, model.functional_margin == 1, at_bound)

    def legend(self, scene: Scene) -> list[LegendEntry]:
        boundary = [LegendEntry("line", "boundary, f = 0")] * bool(self.model.norm)
        return [
            *boundary,
            SUPPORT,
            *[LegendEntry("capped", "one with α = C" if self.model.weights is None else "one at its bound")]
            * (self.model.C is not None),
        ]
