"""The region of a one-class SVM."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.figures.builder import FigureBuilder
from playground.figures.field import Field
from playground.figures.support import draw_outside, draw_support
from playground.results.caption import Caption, only_specks
from playground.results.result import LegendEntry, Result
from playground.scene.measures import Probe
from playground.scene.scene import Scene
from playground.scene.view import View
from playground.svm.kernels import OneClassModel
from playground.svm.linear import LinearModel
from playground.text import count


@dataclass
class RegionResult(Result):
    kind = "region"
    model: OneClassModel

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        outside = count(int(self.model.outside.sum()), "point")
        text = f"Labels are ignored: the region wraps the bulk of the points and leaves {outside} outside."
        return only_specks(scene) or Caption(text)

    def draw(self, builder: FigureBuilder, scene: Scene, window: View) -> None:
        model = self.model
        field = Field(builder, model.decision_function, window, len(model.support))
        field.fill_above_zero()
        builder.line("edge of the region", field.contour(0), "ink", 2.6)
        draw_outside(builder, scene, np.flatnonzero(model.outside))
        draw_support(builder, scene, model.alpha * ~model.outside, ~model.at_bound)

    def legend(self, scene: Scene) -> list[LegendEntry]:
        return [LegendEntry("ring", "support vector on the edge"), LegendEntry("square", "outside")]

    @property
    def alpha(self) -> Floats:
        return self.model.alpha

    def probe(self, x: Floats) -> Probe:
        return Probe(x, float(self.model.decision_function([x])[0]))

    def hover_columns(self) -> dict[str, Floats]:
        return {"score f(x)": self.model.scores, "α": self.alpha}

    def csv_columns(self) -> dict[str, list[Any]]:
        scores = self.model.scores
        return {
            "score": scores.tolist(),
            "slack": (-scores).clip(0).tolist(),
            "alpha": self.alpha.tolist(),
            "role": ["outside the region" if outside else "in the region" for outside in self.model.outside],
        }

    def coefficients(self) -> dict[str, Any]:
        return {"w": None, "b": self.model.b}
