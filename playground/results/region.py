"""The region of a one-class SVM."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.figures.field import Field
from playground.figures.plane import Plane
from playground.figures.support import draw_outside, draw_support
from playground.results.caption import Caption, only_specks
from playground.results.result import LegendEntry, Result
from playground.scene.measures import Probe
from playground.scene.scene import Scene
from playground.svm.kernels import OneClassModel
from playground.svm.linear import LinearModel
from playground.text import count, percent


@dataclass
class RegionResult(Result):
    kind = "region"
    model: OneClassModel

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        outside, on_edge, inside = np.bincount(np.sign(self.model.scores).astype(np.int64) + 1, minlength=3)
        where = f"{count(inside, 'point')} inside, {on_edge:,} on its edge and {outside:,} outside"
        text = f"Labels are ignored. The region has {where}."
        return only_specks(scene) or Caption(text)

    def summary(self, scene: Scene) -> str:
        test = self.model.decision_function(scene.test_points.X)
        tested = f", and {percent(float(np.mean(test < 0)))} of the test points" if len(test) else ""
        return f"{percent(self.model.outside_fraction)} of the points outside{tested}"

    def draw_boundary(self, plane: Plane) -> None:
        field = Field(plane, self.model.score.on_grid)
        field.fill_above_zero()
        plane.line("edge of the region", edge := field.contour(0), "ink", 2.6)
        is_lost = not len(edge) and field.z.max() <= 0
        plane.remarks += ["The region is too small to draw, or out of view."] * bool(is_lost)

    def draw(self, plane: Plane) -> None:
        model = self.model
        self.draw_boundary(plane)
        draw_outside(plane, np.flatnonzero(model.outside))
        draw_support(plane, model.alpha * ~model.outside, ~model.at_bound)

    def legend(self, scene: Scene) -> list[LegendEntry]:
        marks = LegendEntry("ring", "support vector on the edge"), LegendEntry("triangle", "one outside")
        return [LegendEntry("line", "edge, f = 0"), *marks]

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
