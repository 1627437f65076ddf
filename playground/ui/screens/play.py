"""The Playground page."""

from playground.ui.screens.panels import show_panel
from playground.ui.screens.screen import Screen

TABS = {
    "points": "Points",
    "probe": "Probe",
    "line": "Your line",
    "pin": "Pin",
    "compare": "Compare",
    "3d": "3-D",
    "show": "Show",
}


def compose(screen: Screen) -> None:
    screen.controls("dataset", "margin", "standardise")
    screen.slot("readouts", "readouts")
    show_panel(screen, TABS)
