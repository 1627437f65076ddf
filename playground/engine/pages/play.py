"""The Playground page."""

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.panels import show_panel

PAGE = Page(
    name="play",
    title="Playground",
    path="",
    has_tools=True,
    has_other_lines=True,
    caption_offers=(*Page.caption_offers, "go"),
)
TABS = {
    "points": "Points",
    "probe": "Probe",
    "line": "Your line",
    "pin": "Pin",
    "compare": "Compare",
    "3d": "3-D",
    "show": "Show",
}


def compose(builder: FrameBuilder) -> None:
    builder.controls("dataset", "margin", "standardise")
    builder.slot("readouts", "readouts")
    show_panel(builder, TABS)
