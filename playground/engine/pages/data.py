"""The Your data page: the importer, the canvas and an editable table."""

from playground.data.tables import MAX_BYTES
from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.paging import Paging

PAGE = Page(
    name="data", title="Your data", path="data", layout="importer", imports_files=True, can_present=False
)


def compose(builder: FrameBuilder) -> None:
    importer = builder.workspace.importer
    builder.slot("importer", "importer", tab=importer.tab, reading=importer.reading, max_bytes=MAX_BYTES)
    builder.slot("readouts", "readouts")
    builder.controls("margin", "standardise")
    builder.slot("panel", "editor", paging=Paging(builder.analysis.n, builder.display.table_page))
