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
    has_tools=True,
)
TABS = {"points": "Points", "probe": "Probe", "lift": "The lift", "tune": "Tune C and γ", "show": "Show"}


def compose(builder: FrameBuilder) -> None:
    builder.controls("dataset", "kernel", "margin", "shape", "standardise")
    builder.slot("readouts", "readouts")
    show_panel(builder, TABS)
