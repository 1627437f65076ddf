"""`plot`: a model's two figures, as Plotly's own objects."""

from typing import TYPE_CHECKING, NamedTuple

from playground.export.figure import in_light, on_paper, slide
from playground.figures.builder import FigureBuilder
from playground.figures.hinge import hinge_figure, hinge_limits, one_class_hinge_figure
from playground.figures.theme import RenderOptions
from playground.results.of_model import ONLY_SUPPORT, analysis_of, own_model
from playground.svm.kernels import OneClassModel
from playground.svm.svc import TrainingSet, is_svc

if TYPE_CHECKING:
    import plotly.graph_objects as go


class Figures(NamedTuple):
    """They show themselves in a notebook."""

    canvas: "go.Figure"
    hinge: "go.Figure"

    def show(self) -> None:
        for figure in self:
            figure.show()

    def _ipython_display_(self) -> None:
        self.show()

    def __repr__(self) -> str:
        return "Figures(canvas, hinge)"


def plot(
    model: object, x: str | None = None, y: str | None = None, *, data: TrainingSet | None = None
) -> Figures:
    """The app's two figures for a model of ours, or for a fitted `SVC` and the `data` (X, y) of its fit.

    `x` and `y` name the axes, which otherwise take the names of a data frame's columns.
    """
    import plotly.graph_objects as go

    if not all(isinstance(name, str | None) for name in (x, y)):
        raise ValueError("x and y name the axes. To give an SVC its points, write plot(svc, data=(X, y)).")
    own = own_model(model, data)
    analysis = analysis_of(own, **{axis: name for axis, name in (("x", x), ("y", y)) if name is not None})
    remark = f"{ONLY_SUPPORT} Pass data=(X, y)." * (is_svc(model) and data is None)
    canvas, builder = slide(analysis, 800, 600, 1, remark), FigureBuilder(RenderOptions())
    for axis in ("xaxis", "yaxis"):
        canvas["layout"][axis]["fixedrange"] = False
    canvas["layout"]["modebar"] = {"orientation": "v"}  # clear of the legend
    if isinstance(own, OneClassModel):
        hinge = one_class_hinge_figure(builder, own.scores)
    else:
        hinge = hinge_figure(builder, own.functional_margin, own.y, hinge_limits(own.functional_margin))
    return Figures(*(go.Figure(in_light(figure)) for figure in (canvas, on_paper(hinge, 800, 320))))
