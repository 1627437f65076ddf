"""What stands in for the fit while its layer is off: the user's own line, if there is one."""

from dataclasses import dataclass

from playground.arrays import Floats, Ints
from playground.results.caption import Caption
from playground.results.result import Result
from playground.results.two_class import margin_columns
from playground.scene.measures import LineMetrics, Probe
from playground.scene.scene import Scene
from playground.svm.linear import LinearModel
from playground.text import count, number, vector


@dataclass
class HiddenFit(Result):
    kind = "hidden"
    own: LineMetrics | None
    y: Ints
    shows_lift: bool

    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        own = self.own
        if own is None and self.shows_lift:
            return Caption("The broken line is where the lift's plane cuts the bowl, seen from above.")
        if own is None:
            return Caption(f"{count(len(self.y), 'point')}. The SVM's fit is hidden.")
        if not own.line.is_drawable:
            return Caption(
                "Your w is 0, so there is no line: type another w to get it back.", is_trouble=True
            )
        wrong = f", with {count(own.errors, 'point')} on the wrong side" if len(self.y) else ""
        return Caption(f"Your line has w = {vector(own.w)} and b = {number(own.b)}{wrong}.")

    @property
    def margins(self) -> Floats | None:
        return self.own.functional_margin if self.own else None

    def probe(self, x: Floats) -> Probe | None:
        return Probe.beside(self.own.line, x) if self.own and self.own.line.is_drawable else None

    def hover_columns(self) -> dict[str, Floats]:
        return margin_columns(self.own.functional_margin, self.y) if self.own else {}
