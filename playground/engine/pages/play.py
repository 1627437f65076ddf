"""The Playground page."""

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.panels import show_panel
from playground.scene.link import FIRST_DATASET

PAGE = Page(
    name="play",
    title="Playground",
    path="",
    opens_on=FIRST_DATASET,
    tabs={
        "": "Hinge loss",
        "solution": "Solution",
        "points": "Points",
        "probe": "Probe",
        "line": "Your line",
        "pin": "Pin",
        "compare": "Compare",
        "test": "Test points",
        "weights": "Weights",
        "pins": "Side by side",
        "3d": "3-D",
        "show": "Show",
    },
    tabs_in_view=2,
    invites=True,
    has_layers=True,
    has_other_lines=True,
    caption_offers=(*Page.caption_offers, "go", "add_outlier"),
)


def compose(builder: FrameBuilder) -> None:
    builder.datasets()
    builder.controls("margin")
    builder.slot("readouts", "readouts")
    show_panel(builder)
