"""The Your data page: the importer, the canvas and an editable table."""

from playground.data import tables
from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.paging import Paging
from playground.engine.render import render

PAGE = Page(
    name="data", title="Your data", path="data", layout="importer", imports_files=True, can_present=False
)


def compose(builder: FrameBuilder) -> None:
    importer = builder.workspace.importer
    key = builder.workspace.inbox.workspace_id, importer.revision
    builder.frame.put_lazily(
        "slot:importer", key, lambda: render("importer", tab=importer.tab, file=importer.file, limits=tables)
    )
    builder.slot("readouts", "readouts")
    builder.controls("margin", "standardise")
    builder.slot("panel", "editor", paging=Paging(builder.analysis.n, builder.display.table_page))
