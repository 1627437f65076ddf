"""The canvas and the editable table on the Your data page. `ui.importer` is the page's other half."""

from playground.ui.screens.screen import Screen
from playground.ui.screens.tables import Paging


def compose(screen: Screen) -> None:
    screen.slot("readouts", "readouts")
    screen.controls("margin", "standardise")
    screen.slot("panel", "editor", paging=Paging(screen.facts.n, screen.desk.table_page))
