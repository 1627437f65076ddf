"""The Your data page: the importer, the canvas and an editable table."""

from playground.data.tables import errors
from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.paging import Paging
from playground.engine.render import render

PAGE = Page(
    name="data", title="Your data", path="data", layout="importer", imports_files=True, can_present=False
)


MAX_PASTED_SHOWN = 100_000
ENCODINGS = {
    "Windows-1252": "Western European",
    "Windows-1250": "Central European",
    "Windows-1257": "Baltic",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Old Mac",
    "UTF-8": "Unicode",
}


def compose(builder: FrameBuilder) -> None:
    _importer(builder)
    builder.slot("readouts", "readouts")
    builder.controls("margin", "standardise")
    editor = builder.workspace.editor
    builder.slot("panel", "editor", paging=Paging(builder.analysis.n, editor.page), rejected=editor.rejected)


def _importer(builder: FrameBuilder) -> None:
    importer, scene = builder.workspace.importer, builder.scene
    opened = importer.file
    file = opened if opened and bool(opened.name) == (importer.tab == "upload") else None
    reading = file and file.reading_of(scene)
    state = {
        "standardise": scene.standardise,
        "is_corrected": file and reading and not file.for_test and reading.digest != scene.points.digest,
        "for_test": importer.for_test,
        "test": scene.test,
    }

    def panel() -> str:
        pasted = opened.data if opened and not opened.name and len(opened.data) <= MAX_PASTED_SHOWN else b""
        encodings = {name: f"{script} ({name})" for name, script in ENCODINGS.items()}
        fixed = {"limits": errors, "ENCODINGS": encodings, "pasted": pasted.decode(errors="replace")}
        return render("importer", tab=importer.tab, file=file, reading=reading, **state, **fixed)

    key = (
        builder.workspace.inbox.workspace_id,
        importer.revision,
        scene.origin,
        state,
        reading and reading.error,
    )
    builder.frame.put_lazily("slot:importer", key, panel)
