"""From the bytes of a file, in any format, to a table."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from playground.data.tables.delimited import read_delimited
from playground.data.tables.errors import (
    MAX_BYTES,
    MAX_ROWS,
    MEGABYTE,
    TableError,
    listed,
    no_rows,
    quoted,
    too_many_rows,
)
from playground.data.tables.grid import Grid
from playground.data.tables.layout import find_layout
from playground.data.tables.libsvm import is_libsvm, read_libsvm
from playground.data.tables.source import HEAD_ROWS, Row, Source, cell_text
from playground.data.tables.table import Table
from playground.data.tables.text import Text
from playground.data.tables.workbook import Workbook

_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive",
    b"PAR1": "a Parquet file",
    b"\x93NUMPY": "a NumPy array",
}
_SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|(?:sum|summe|gesamt|average|mean):?", re.IGNORECASE)
_MAX_SUMMARY_ROWS = 3


def sheet_names(data: bytes) -> list[str]:
    """The worksheets of an xlsx file; none for any other format."""
    check_size(len(data))
    return Workbook(data).sheet_names if data.startswith(_ZIP) else []


def read_table(
    data: bytes, *, sheet: str | int | None = None, decimal: str | None = None, header: bool | None = None
) -> Table:
    """Reads delimited text, LIBSVM text or xlsx, told apart by content.

    `sheet` is a name or a 0-based position. `decimal` is "." or ",", for numbers that could be read
    either way. `header` says whether the table has one, in place of a guess.
    """
    check_size(len(data))
    if decimal not in (None, ".", ","):
        raise TableError(f"The decimal mark cannot be {quoted(decimal)}. Give “.” or “,”.")
    if data.startswith(_ZIP):
        return _read_workbook(Workbook(data), sheet, decimal, header)
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise TableError(f"This file is {kind}. Save the table as CSV or as a plain xlsx workbook.")
    text = Text(data)
    if is_libsvm(text):
        return read_libsvm(text, decimal)
    table = _tabulate(read_delimited(text), decimal, header)
    if table is None:
        raise no_rows()
    return table


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Keep a sample of the rows, or only the columns you need."
        )


def _read_workbook(
    book: Workbook, sheet: str | int | None, decimal: str | None, header: bool | None
) -> Table:
    names = book.sheet_names
    if sheet is None:
        wanted = sorted(names, key=book.hidden.__contains__)
    elif sheet in names or sheet in range(len(names)):
        wanted = [sheet if isinstance(sheet, str) else names[int(sheet)]]
    else:
        raise TableError(f"There is no sheet {quoted(sheet)}. Choose from {listed(names)}.")
    first = None
    for name in wanted:
        table = _tabulate(book.read_sheet(name), decimal, header, name)
        if table and len(table.columns) >= 3 and len(table.numeric_columns) >= 2 and table.row_count >= 2:
            return table
        first = first or table
    if first is None:
        raise no_rows()
    return first


def _tabulate(
    source: Source, decimal: str | None, header: bool | None, sheet: str | None = None
) -> Table | None:
    head = list(islice(source.rows, HEAD_ROWS))
    if not head:
        return None
    layout = find_layout(head, source, header)
    del head[: layout.start]
    if head and source.count_from(head[0][0]) > MAX_ROWS:
        raise too_many_rows()
    dropped: Counter[str] = Counter()
    rows: Iterable[Row] = chain(head, source.rows)
    if source.separator:
        rows = _aligned(rows, layout.width, source.separator, dropped)
    grid = Grid(_without_summary(rows, head, dropped))
    if not grid.columns:
        return None
    used = grid.columns.keys() | layout.header.keys()
    positions = range(min(used), max(used) + 1)
    return Table(
        grid,
        positions=positions,
        header=[layout.header.get(position, "") for position in positions] if layout.header else None,
        decimal=decimal,
        # Semicolons are the sign of a locale in which 1.234 may well be 1234.
        point_is_usual=source.separator != ";",
        dropped=dict(dropped),
        sheet=sheet,
    )


def _aligned(rows: Iterable[Row], width: int, separator: str, dropped: Counter[str]) -> Iterator[Row]:
    """Leaves out rows whose cells may have slipped into the wrong columns."""
    for row in rows:
        cells = row[2]
        if len(cells) > width and any(cells[width:]):
            dropped["more cells than the table has columns"] += 1
        elif len(cells) < width and separator == " ":
            dropped["fewer cells than the table has columns"] += 1
        else:
            yield row


def _without_summary(rows: Iterable[Row], head: list[Row], dropped: Counter[str]) -> Iterator[Row]:
    """Leaves out totals at the foot of the table, which would pass for a far-off point."""

    def heading(row: Row) -> str:
        return cell_text(next(cell for cell in row[2] if cell != ""))

    last: deque[Row] = deque()
    for row in rows:
        last.append(row)
        if len(last) > _MAX_SUMMARY_ROWS:
            yield last.popleft()
    # "Average" can also be a class, and is then found further up as well.
    above = {heading(row) for row in head if last and row[0] < last[0][0]}
    while len(last) > 1 and _SUMMARY.fullmatch(word := heading(last[-1])) and word not in above:
        if sum(heading(row) == word for row in last) > 1:
            break
        dropped["a total or average below the table"] += 1
        last.pop()
    yield from last
