"""The Kernels page."""

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.panels import show_panel

PAGE = Page(
    name="kernels",
    title="Kernels",
    path="kernels",
    layout="brief",
    as_fitted=lambda scene: scene,
    opens_on="rings",
    chooses_kernel="rbf",
    tabs={
        "": "Hinge loss",
        "lift": "The lift",
        "tune": "Tune C and γ",
        "solution": "Solution",
        "points": "Points",
        "probe": "Probe",
        "test": "Test points",
        "weights": "Weights",
        "pins": "Side by side",
        "show": "Show",
    },
    tabs_in_view=3,
    invites=True,
    has_layers=True,
)


def compose(builder: FrameBuilder) -> None:
    builder.datasets()
    builder.controls("kernel", "margin", "shape")
    builder.slot("readouts", "readouts")
    show_panel(builder)
