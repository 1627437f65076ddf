"""A curved boundary between two classes."""

from dataclasses import dataclass

import numpy as np

from playground.figures import street
from playground.figures.builder import FigureBuilder
from playground.figures.field import Field
from playground.figures.support import draw_support
from playground.results.caption import Caption, only_specks
from playground.results.result import LegendEntry
from playground.results.two_class import TwoClassResult
from playground.scene.scene import Scene
from playground.scene.view import View
from playground.svm.linear import LinearModel
from playground.svm.model import Model


@dataclass
class CurveResult(TwoClassResult):
    kind = "curve"
    model: Model

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        specks = only_specks(scene) if scene.kernel == "rbf" else None
        return specks or self._describe("street follows a curve")

    def draw(self, builder: FigureBuilder, scene: Scene, window: View) -> None:
        model = self.model
        field = Field(builder, model.decision_function, window, len(model.support))
        field.shade()
        for level, name, shade in ((1, "f = +1", "plus-text"), (-1, "f = −1", "minus-text")):
            curve = field.contour(level)
            builder.line(name, curve, shade, 1.6, "dash")
            inside = curve[
                (np.abs(curve - window.centre) < np.ptp(window.corners, axis=0) * 0.44).all(axis=1)
            ]
            # During a drag the label would hop from one end of the curve to the other.
            place = inside[np.argsort(-level * inside[:, 1])[: 0 if builder.options.moving else 1]]
            builder.labels(f"{name}: label", place, [name] * len(place), shade, "middle center")
        builder.line("boundary", field.contour(0), "ink", 2.6)
        if "arrows" in scene.show:
            violators = np.flatnonzero(model.slack)
            street.label_slack(builder, model.X, model.slack, violators, "slack", "top right")
        at_bound = None if model.C is None else model.alpha == model.C
        draw_support(builder, scene, model.alpha, model.functional_margin == 1, at_bound)

    def legend(self, scene: Scene) -> list[LegendEntry]:
        bounded = [] if self.model.C is None else [LegendEntry("square", "at the bound, α = C")]
        return [LegendEntry("ring", "free support vector"), *bounded]
