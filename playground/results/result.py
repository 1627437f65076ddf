"""What the rest of the app may ask of any result. The defaults are those of a result with nothing in it."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal, NamedTuple

from playground.arrays import Floats
from playground.figures.plane import Plane
from playground.results.caption import Caption
from playground.scene.measures import Probe
from playground.scene.scene import Scene
from playground.svm.line import Line
from playground.svm.linear import LinearModel


class LegendEntry(NamedTuple):
    mark: Literal["line", "band", "ring", "capped", "square", "triangle", "arrow", "hollow", "hexagon"]
    text: str


SUPPORT = LegendEntry("ring", "support vector, α > 0")


class Result(ABC):
    kind: ClassVar[str] = "no_solution"
    """Names the template in engine/templates/results/ that has its readouts and its table of points."""
    has_enough_points: ClassVar[bool] = True
    is_under_way: ClassVar[bool] = False

    @abstractmethod
    def caption(self, scene: Scene, at_largest_C: LinearModel | None) -> Caption:
        """`at_largest_C` is the linear fit there, where that is known."""

    def draw_boundary(self, plane: Plane) -> None:
        """All that a small picture has room for."""
        return

    def draw(self, plane: Plane) -> None:
        self.draw_boundary(plane)

    def summary(self, scene: Scene) -> str:
        """A few words for under a small picture."""
        return "no fit"

    def legend(self, scene: Scene) -> list[LegendEntry]:
        return []

    @property
    def line(self) -> Line | None:
        """The boundary, if it is straight and can be drawn."""
        return None

    @property
    def margins(self) -> Floats | None:
        """y·f(x) of each point."""
        return None

    @property
    def alpha(self) -> Floats | None:
        return None

    def probe(self, x: Floats) -> Probe | None:
        return None

    def hover_columns(self) -> dict[str, Floats]:
        """What a hover says of each point, by name."""
        return {}

    def csv_columns(self) -> dict[str, list[Any]]:
        return {}

    def coefficients(self) -> dict[str, Any]:
        """w and b, as browser scripts read them from `data-fit`."""
        return {"w": None, "b": None}
