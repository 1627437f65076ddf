"""The ways to have no fit: too few points or too many, no hard margin, a solver that gave up, or not yet."""

from dataclasses import dataclass

import numpy as np

from playground.figures import overlays
from playground.figures.plane import Plane
from playground.results.caption import SOFTEN, STANDARDISE, Caption, Offer, offer_a_kernel
from playground.results.result import LegendEntry, Result
from playground.scene.scene import Scene
from playground.svm.kernels.limits import MAX_POINTS
from playground.svm.linear import LinearModel
from playground.svm.separation import NotSeparable
from playground.text import count, vector


class TooFewPoints(Result):
    has_enough_points = False

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        if not len(scene.points):
            start = Offer("Load the worked example", {"op": "load", "value": "worked-example"})
            return Caption("The canvas is empty: click or tap to add points of both classes.", [start])
        if all(scene.points.class_sizes):
            again = Offer("Give every point a weight of 1", {"op": "set", "name": "weights", "value": ""})
            return Caption("Every point of one class has weight 0, so there is no boundary.", [again], True)
        missing = -int(scene.points.y[0])
        name = scene.class_name(missing)
        pick = Offer(f"Pick {name}", {"op": "pick", "value": missing})
        return Caption(f"There is only one class so far: add a {name} point to get a boundary.", [pick])


@dataclass
class Inseparable(Result):
    witness: NotSeparable

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        is_straight = scene.kernel == "linear" or (scene.kernel == "poly" and scene.degree == 1)
        boundary = "line" if is_straight else "boundary of this kernel"
        boundary = "flat boundary among these features" if scene.kernel == "lifted" else boundary
        text = f"No {boundary} separates the classes: {self._reason(scene)}."
        return Caption(text, [SOFTEN, *offer_a_kernel(scene, at_largest_C)], is_trouble=True)

    def draw(self, plane: Plane) -> None:
        if self._hulls_meet and "hulls" not in plane.scene.show:
            overlays.draw_hulls(plane)
        overlays.draw_witness(plane, self.witness)

    def summary(self, scene: Scene) -> str:
        return "no hard margin exists"

    def legend(self, scene: Scene) -> list[LegendEntry]:
        return [LegendEntry("square", "cannot be split")]

    @property
    def _hulls_meet(self) -> bool:
        """In the plane. A polynomial's proof lies among its features, and names no point."""
        return bool(np.isfinite(self.witness.point).all())

    def _reason(self, scene: Scene) -> str:
        labels, point = scene.points.y[self.witness.indices], vector(self.witness.point)
        if not self._hulls_meet:
            other = "other features" if scene.kernel == "lifted" else "a higher degree"
            return f"none can split the {len(labels)} boxed points, though {other} might"
        if len(labels) == 2:
            return f"the point {point} is in both"
        if labels.sum() == 0:
            return f"a segment of one class crosses a segment of the other at {point}"
        lone = -int(np.sign(labels.sum()))
        others = "between two" if len(labels) == 3 else "inside a triangle of"
        return f"the {scene.class_name(lone)} point at {point} lies {others} {scene.class_name(-lone)} points"


class UnderWay(Result):
    is_under_way = True

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        return Caption(f"Fitting {count(len(scene.points), 'point')}. You can go on editing.")


class Withheld(Result):
    has_enough_points = False

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        return Caption("The fit is hidden until you have tried.")


class TooManyPoints(Result):
    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        text = f"No fit is drawn: a kernel takes at most {MAX_POINTS:,} points, not {len(scene.points):,}."
        straighten = Offer("Use a line", {"op": "set", "name": "kernel", "value": "linear"})
        return Caption(text, [straighten], is_trouble=True)


@dataclass
class Refused(Result):
    reason: str

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        offers = [*[STANDARDISE] * scene.problem.is_badly_scaled, *[SOFTEN] * (scene.problem.C is None)]
        return Caption(f"No fit is drawn. {self.reason}", offers, is_trouble=True)
