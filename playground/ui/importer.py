"""The upload and paste controls of the Your data page."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from playground.data import tables
from playground.data.tables import AmbiguousNumbers, Points, Selection, Table, TableError
from playground.scene.edits import with_data
from playground.scene.file import is_scene_file, read_file
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.values import SceneError, printable
from playground.ui.desk import Desk
from playground.ui.render import render

# Streamlit's server would put any upload over 1 MB in a temporary file on its way in.
MultiPartParser.spool_max_size = 2 * tables.MAX_BYTES

MAX_CLASSES_OFFERED = 200
HEADERS = {"Guess": None, "Names": True, "Data": False}
DECIMALS = {"Guess": None, "Point: 1.5": ".", "Comma: 1,5": ","}
EXAMPLE = "height, weight, class\n1.5, 2, yes\n0.5, 1, no"


def importer(desk: Desk) -> None:
    upload_tab, paste_tab = st.tabs(["Upload a file", "Paste"])
    upload = upload_tab.file_uploader(
        "CSV, TSV, text, xlsx, LIBSVM or a scene file", on_change=_use, args=("upload",), key="upload"
    )
    pasted = paste_tab.text_area(
        "Rows from a spreadsheet or a file", placeholder=EXAMPLE, on_change=_use, args=("paste",)
    )
    paste_tab.button("Read", on_click=_use, args=("paste",))
    # Only a source that was chosen in this session counts: after a restart, the browser resends old text.
    source, turn = st.session_state.get("source", ("", 0))
    if source == "upload" and upload:
        _read(desk, upload.getvalue(), f"upload {turn}")
    elif source == "paste" and pasted.strip():
        _read(desk, pasted.encode(errors="replace"), f"paste {turn}")
    else:
        desk.memo.forget("table")
        st.caption(
            "Up to 20 MB, 200,000 rows and 1,000 columns. Your data stays out of the address bar and off the "
            "server's disk. To type exact coordinates, use the table under the canvas."
        )


def _use(source: str) -> None:
    st.session_state["source"] = source, st.session_state.get("source", ("", 0))[1] + 1


def _read(desk: Desk, data: bytes, source: str) -> None:
    report: dict[str, Any] = {"problem": "", "points": None, "table": None}
    place, columns, options = st.container(), st.container(), st.container()
    ambiguous = False
    try:
        if is_scene_file(data):
            _load_once(desk, source, lambda: replace(read_file(data), lesson="", step=1, answer=0))
            place.success("The scene file is open.")
            return
        with options:
            how = _reading_options(desk, data, source)
        with place, st.spinner("Reading"):
            table = report["table"] = desk.memo.recall(
                "table", (source, *how.values()), lambda: tables.read_table(data, **how)
            )
        with columns:
            selection = _choose(table, f"{source} {how}")
        points = tables.select_points(table, selection)
        _load_once(desk, (source, *how.values(), selection), lambda: with_data(desk.scene, _scene_of(points)))
        report["points"] = points
    except TableError as error:
        report["problem"], ambiguous = str(error), isinstance(error, AmbiguousNumbers)
    except SceneError as error:
        report["problem"] = f"This file could not be opened. {error}"
    if ambiguous:
        report["problem"] += " Pick the decimal mark below."
    place.html(render("import_report", **report))


def _reading_options(desk: Desk, data: bytes, source: str) -> dict[str, Any]:
    sheets = desk.memo.recall("sheets", source, lambda: tables.sheet_names(data))
    sheet = None
    if len(sheets) > 1:
        sheet = st.selectbox(
            "Sheet", sheets, index=None, placeholder="The first with a table", key=f"sheet {source}"
        )
    left, right = st.columns(2)
    header = left.selectbox("First row", HEADERS, key=f"header {source}")
    decimal = right.selectbox("Decimal mark", DECIMALS, key=f"decimal {source}")
    return {"sheet": sheet, "header": HEADERS[header], "decimal": DECIMALS[decimal]}


def _choose(table: Table, key: str) -> Selection:
    """Each box starts at the guess, and the classes start afresh with each label column."""
    try:
        guess: Selection | None = tables.guess_selection(table)
    except TableError:
        if len(table.columns) < 3:
            raise
        guess = None
    starts = (guess.x, guess.y, guess.label) if guess else (None, None, None)
    x, y, label = (
        place.selectbox(
            title, range(len(table.columns)), start, table.columns.__getitem__, key=f"{title} {key}"
        )
        for place, title, start in zip(st.columns(3), ("Across", "Up", "Label"), starts, strict=True)
    )
    guess = tables.guess_selection(table, x, y, label)
    names = [name for name, _ in table.classes(guess.label)[:MAX_CLASSES_OFFERED]]
    names += [name for name in (guess.positive, guess.negative) if name is not None and name not in names]
    left, right = st.columns(2)
    positive = left.selectbox("Class +1", names, names.index(guess.positive), key=f"plus {key} {label}")
    others: list[str | tables.Rest] = [*(name for name in names if name != positive), tables.REST]
    wanted = guess.negative or tables.REST
    negative = right.selectbox(
        "Class −1",
        others,
        others.index(wanted) if wanted in others else 0,
        lambda name: "All the rest" if name is tables.REST else str(name),
        key=f"minus {key} {label} {positive}",
    )
    return tables.guess_selection(table, guess.x, guess.y, guess.label, positive, negative)


def _scene_of(points: Points) -> Scene:
    plus, minus = (
        "" if name.replace("−", "-") in same else printable(name)
        for name, same in (
            (points.positive_name, ("1", "+1", "positive")),
            (points.negative_name, ("-1", "negative")),
        )
    )
    names = {"x": printable(points.x_name), "y": printable(points.y_name), "plus": plus, "minus": minus}
    return Scene(PointSet(points.X, points.y), edited=True, private=True).with_settings(names).framed()


def _load_once(desk: Desk, key: Hashable, scene: Callable[[], Scene]) -> None:
    """A rerun must not load the same thing again, over the user's later edits."""
    desk.memo.recall("loaded", key, lambda: desk.record(scene()))
