"""The Kernels page."""

from playground.ui.screens.panels import show_panel
from playground.ui.screens.screen import Screen

TABS = {"points": "Points", "probe": "Probe", "lift": "The lift", "tune": "Tune C and γ", "show": "Show"}


def compose(screen: Screen) -> None:
    screen.controls("dataset", "kernel", "margin", "shape", "standardise")
    screen.slot("readouts", "readouts")
    show_panel(screen, TABS)
