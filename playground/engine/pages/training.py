"""The Training page."""

from dataclasses import replace

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.panels import show_panel
from playground.scene.runs import DUAL_METHODS, as_trained

PAGE = Page(
    name="training",
    title="Training",
    path="training",
    layout="training",
    opens_on="outlier",
    as_fitted=lambda scene: replace(as_trained(scene), panel="run"),
    tabs={"run": ""},
    tabs_in_view=0,
    trains=True,
)


def compose(builder: FrameBuilder) -> None:
    builder.datasets()
    builder.controls("method", "margin", "shape", *["kernel"] * (builder.scene.method in DUAL_METHODS))
    builder.slot("readouts", "readouts")
    show_panel(builder)
