"""The sheets of an xlsx workbook, as rows of cells."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from playground.data.tables.errors import (
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    TableError,
    too_large_unpacked,
    too_many_columns,
    too_many_rows,
)
from playground.data.tables.source import Cell, Row, Source
from playground.data.tables.workbook_limits import LAST_ROW, check_packing, check_reach

if TYPE_CHECKING:
    import openpyxl

_ROWS_IN_A_SHEET = 2**20
_LONGEST_TEXT = 500
# Excel's built-in date formats for East Asia, which openpyxl takes for numbers.
_ASIAN_DATE_FORMATS = frozenset([*range(27, 37), *range(50, 59)])


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise TableError(
            "This file is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from error


class Workbook:
    def __init__(self, data: bytes) -> None:
        from openpyxl.reader.excel import ExcelReader

        # It warns of features that saving would lose. catch_warnings is not safe among a server's threads.
        warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")
        self._data = data
        with _refusing_damage():
            self._archive = ZipFile(io.BytesIO(data))
            check_packing(self._archive)
            # Only the list of sheets: loading a large workbook takes longer than a refusal may.
            reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
            reader.read_manifest()
            reader.read_workbook()
            sheets = [pair for pair in reader.parser.find_sheets() if pair[1].Type.endswith("/worksheet")]
            self._parts = {sheet.name: link.target for sheet, link in sheets}
            if len(set(self._parts.values())) < max(len(sheets), 1):
                raise ValueError("no sheets, or two with one name or content")
        self.sheet_names = list(self._parts)
        self.hidden = {sheet.name for sheet, _ in sheets if sheet.state != "visible"}

    def read_sheet(self, name: str) -> Source:
        with _refusing_damage():
            last_row = check_reach(self._archive, self._parts[name])
        return Source(self._rows(name), count_from=lambda line: last_row - line + 1)

    @cached_property
    def _book(self) -> "openpyxl.Workbook":
        from openpyxl import load_workbook

        return load_workbook(io.BytesIO(self._data), read_only=True, data_only=True, keep_links=False)

    def _rows(self, name: str) -> Iterator[Row]:
        text_size = 0
        with _refusing_damage():
            sheet: Any = self._book[name]  # The stubs describe only the writable kind of sheet.
            sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut the table short.
            for line, row in enumerate(sheet.iter_rows(), 1):
                if line > _ROWS_IN_A_SHEET:
                    raise too_many_rows()
                if not row or not (cells := self._filled(row)):
                    continue
                if line > LAST_ROW:
                    raise too_many_rows()
                if max(cells) >= MAX_COLUMNS:
                    raise too_many_columns(f"Row {line:,}")
                # The file holds a text once, however many cells show it.
                text_size += sum(len(cell) for cell in cells.values() if isinstance(cell, str))
                if text_size > MAX_UNPACKED_BYTES:
                    raise too_large_unpacked()
                yield line, list(cells), list(cells.values())

    def _filled(self, row: tuple[Any, ...]) -> dict[int, Cell]:
        contents = ((cell.column - 1, self._content(cell)) for cell in row if cell.value is not None)
        return {column: content for column, content in contents if content != ""}

    def _content(self, cell: Any) -> Cell:
        """Only a number stays a number. A date becomes text, so that it is not offered as a coordinate."""
        value = cell.value
        if isinstance(value, str):
            return value[:_LONGEST_TEXT].replace("_x000D_", "").strip()
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float):
            if cell.style_array.numFmtId not in _ASIAN_DATE_FORMATS:
                return float(value)
            from openpyxl.utils.datetime import from_excel

            with suppress(OverflowError):
                value = from_excel(value, self._book.epoch)
        return str(value).removesuffix(" 00:00:00")
