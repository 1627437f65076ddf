"""The sheets of an xlsx, xls or ods workbook. calamine reads them, once it is safe to let it."""

import io
import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import IO, Any
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from playground.data.tables.errors import (
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    TableError,
    check_shape,
    check_size,
    listed,
    quoted,
)
from playground.data.tables.layout import HEAD_ROWS, Dense
from playground.data.tables.table import Table

_ZIP, _XLS = SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MIN_CELLS, MAX_CELLS = 2_000_000, 10_000_000
_LAST_FILLED = re.compile(rb"(?s).*<(?:\w+:)?c\b(?:[^>]*? r=\"([A-Z]+)\d+\")?[^>]*(?<!/)>(?!</)")
_ODS_CELL = re.compile(
    rb"<table:(?:covered-)?table-cell\b(?=(?:[^>]*columns-repeated=\"(\d+))?)([^>]*value-type)?"
)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise TableError(
            "This is not a workbook, or it is damaged or has a password. Save it as xlsx or CSV."
        ) from error


def read_workbook(
    data: bytes, wanted: str | int | None, tabulate: Callable[[Iterator[Dense]], Table]
) -> Table:
    """The wanted sheet, or else the first visible one with a table in it."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _refusing_damage():
        check_sheet = _guard(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    order = [
        sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    ]
    if wanted is not None:
        order = [name for at, name in enumerate(names) if wanted in (name, at)]
    tables = []
    for name in order:
        try:
            with _refusing_damage():
                check_sheet(name)
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                cells = enumerate(sheet.iter_rows() if sheet.height else (), 1)
            table = tabulate((line, texts) for line, row in cells if (texts := _cells(row)))
        except TableError as error:
            error.sheets = names
            raise
        table.sheet, table.sheets = name, names
        numeric = sum(profile.is_numeric for profile in table.profiles)
        if table.row_count >= 2 and len(table.columns) >= 3 and numeric >= 2:
            return table
        tables.append(table)
    if not tables:
        raise TableError(f"There is no sheet {quoted(wanted)}. Choose from {listed(names)}.")
    return max(tables, key=lambda table: table.row_count)


def _cells(row: list[Any]) -> list[str | float]:
    """None at all for an empty row."""
    if set(map(type, row)) == {float}:
        return row
    return [cell if type(cell) is float else _cell(cell) for cell in row] if row.count("") < len(row) else []


def _cell(value: object) -> str | float:
    """Only a number stays a number. A date becomes text, so that it is not offered as a coordinate."""
    if type(value) is int:
        return float(value)
    return str(value).upper() if isinstance(value, bool) else str(value)[:500].strip()


def _guard(data: bytes) -> Callable[[str], None]:
    """calamine fills the rectangle that a sheet's cells span, at 32 bytes each, so that is measured first.

    It loads an xls or ods file whole. Each sheet of an xlsx file is checked by the function that comes back.
    """
    if data.startswith(_XLS):
        for record in re.findall(rb"(?s)\x00\x02\x0e\x00(.{12})\x00\x00", data):
            rows, columns = struct.unpack("<4xI2xH", record)
            _check_span(rows, columns, len(data))
        return lambda _: None
    archive = ZipFile(io.BytesIO(data))
    size = sum(member.file_size for member in archive.infolist())
    check_size(size, MAX_UNPACKED_BYTES, "Unpacked, the workbook")
    if any(member.compress_type > ZIP_DEFLATED for member in archive.infolist()):
        raise ValueError("zipfile would unpack this without a bound")
    if "content.xml" in archive.namelist():
        _scan(archive.open("content.xml"), _ods_reach, size)
        return lambda _: None
    listing, links = (
        ElementTree.fromstring(archive.read(f"xl/{name}"))
        for name in ("workbook.xml", "_rels/workbook.xml.rels")
    )
    parts = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
    ids = {
        sheet.get("name"): text
        for sheet in listing.iterfind(".//{*}sheet")
        for key, text in sheet.items()
        if key.endswith("}id")
    }
    return lambda name: _scan(archive.open(parts[ids[name]]), _xlsx_reach, size)


def _scan(xml: IO[bytes], reach: Callable[[bytes, int], tuple[int, int]], size: int) -> None:
    """`reach` gives a row's number, from the one before, and its last filled column."""
    rest, number, width = b"", 0, 0
    while chunk := xml.read(MEGABYTE + len(rest)):
        end = re.search(rb"</(?:\w+:)?(?:table-)?row>", rest := rest + chunk)
        *rows, rest = rest.split(end[0]) if end else [rest]
        for row in rows:
            number, columns = reach(row, number)
            if columns:
                _check_span(number, width := max(width, columns), size)


def _xlsx_reach(row: bytes, before: int) -> tuple[int, int]:
    numbers, last = re.findall(rb"row\b[^>]*? r=\"(\d+)", row), _LAST_FILLED.match(row)
    number = int(numbers[-1]) if numbers else before + 1
    if not last or not last[1]:
        return number, len(re.findall(rb"<(?:\w+:)?c\b", last[0])) if last else 0
    return number, reduce(lambda total, letter: 26 * total + letter - 64, last[1], 0)


def _ods_reach(row: bytes, before: int) -> tuple[int, int]:
    _, new_sheet, row = row.rpartition(b"<table:table ")
    count, last = 0, 0
    for repeats, filled in _ODS_CELL.findall(row):
        count += int(repeats or 1)
        last = count if filled else last
    repeated = re.findall(rb"rows-repeated=\"(\d+)", row)
    return (0 if new_sheet else before) + (sum(map(int, repeated)) or 1), last


def _check_span(rows: int, columns: int, size: int) -> None:
    check_shape(rows - HEAD_ROWS, columns)  # with room for titles above the table
    if rows * columns > min(max(size // 2, MIN_CELLS), MAX_CELLS):
        raise TableError(
            f"A sheet reaches row {rows:,} and column {columns:,}: too large an area for its content. "
            "Delete any stray cell far from the table, or save the table as CSV."
        )
