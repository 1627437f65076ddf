"""The sheets of an xlsx workbook, cell by cell.

The spreadsheet libraries fill in every empty cell of a sheet's rectangle, which takes gigabytes for
a sparse sheet that is within the limits. This reads only the cells that exist.
"""

import io
import posixpath
import re
import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import chain, islice, product
from string import ascii_uppercase, digits
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from playground.data.tables.errors import (
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    TableError,
    quoted,
    too_many_columns,
    too_many_rows,
)
from playground.data.tables.source import Cell, Row, Source
from playground.data.tables.xml_parts import elements, local_name

_LETTERS = chain.from_iterable(product(ascii_uppercase, repeat=length) for length in (1, 2, 3))
_COLUMN_OF = {"".join(letters): column for column, letters in enumerate(islice(_LETTERS, MOST_COLUMNS))}
# A cell with content in a column from ALA (989) on, or a row from 200,000 on. Empty cells that only
# have a style are common far out, and do no harm.
_FAR_CELL = re.compile(
    rb' r="(?=[A-Z]{3}|[A-Z]++(?:[2-9]\d{5}|\d{7}))(?!A[A-K][A-Z]\d{1,5}")([A-Z]++)(\d{1,15}+)"'
    rb"[^<>]{0,99}+(?<!/)><[^/]"
)
_ROOM_FOR_TITLES = 1_000
_DATE_FORMAT_IDS = frozenset(map(str, [*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)]))
_FORMAT_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_LAST_DAY = 2_000_000
_LONGEST_TEXT = 500
# A stored cell is a number, or one of these marks and then a position in `_Texts` or a count of days.
_TEXT, _DATE = "t", "d"


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except (
        *(BadZipFile, zlib.error, EOFError, RuntimeError, OverflowError),
        *(ParseError, LookupError, ValueError),
    ) as error:
        raise TableError(
            "This file is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from error


class _Texts:
    """A workbook's texts, packed. Cells refer to them, so one that is used often is held once."""

    def __init__(self, epoch: datetime) -> None:
        self._epoch = epoch
        self._utf8 = bytearray()
        self._ends = array("I", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    @property
    def nbytes(self) -> int:
        return len(self._utf8) + self._ends.itemsize * len(self._ends)

    def add(self, text: str) -> int:
        self._utf8 += text[:_LONGEST_TEXT].replace("_x000D_", "").strip().encode()
        self._ends.append(len(self._utf8))
        return len(self) - 1

    def stored(self, position: int) -> str:
        if position < 0:
            raise IndexError(position)
        return f"{_TEXT}{position}" if self._ends[position] < self._ends[position + 1] else ""

    def decode(self, stored: str) -> Cell:
        if stored[0] == _TEXT:
            position = int(stored[1:])
            return self._utf8[self._ends[position] : self._ends[position + 1]].decode()
        if stored[0] == _DATE:
            moment = self._epoch + timedelta(seconds=round(float(stored[1:]) * 86_400))
            return str(moment).removesuffix(" 00:00:00")
        return float(stored)


def _rich_text(item: Element) -> str:
    runs = (child for child in item if local_name(child.tag) in ("t", "r"))  # not the phonetic hints
    return "".join(part.text or "" for run in runs for part in run.iter() if local_name(part.tag) == "t")


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            self._archive = ZipFile(io.BytesIO(data))
            self._check_packing()
            main = next((part for kind, part in self._links("").values() if kind == "officeDocument"), "")
            links = self._links(main)
            self._parts = dict(links.values())
            self._sheet_parts: dict[str, str] = {}
            self.hidden: set[str] = set()
            for parent, sheet in elements(self._archive, main, 2):
                if parent == "sheets":
                    attributes = {local_name(key): value for key, value in sheet.items()}
                    kind, part = links.pop(attributes["id"])
                    if kind == "worksheet":
                        self._sheet_parts[attributes["name"]] = part
                    if attributes.get("state", "visible") != "visible":
                        self.hidden.add(attributes["name"])
            if len(set(self._sheet_parts.values())) < max(len(self._sheet_parts), 1):
                raise ValueError("no sheets, or two with one content")
            from_1904 = any(
                item.get("date1904") in ("1", "true") for _, item in elements(self._archive, main, 1)
            )
        self._texts = _Texts(epoch=datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30))
        self._date_styles: set[str | None] = set()
        self.sheet_names = list(self._sheet_parts)

    def read_sheet(self, name: str) -> Source:
        part = self._sheet_parts[name]
        with _refusing_damage():
            last_row = self._check_reach(part)
            self._read_shared_parts()
            return Source(
                self._rows(part),
                count_from=lambda line: last_row - line + 1,
                decode=self._texts.decode,
                decoder_bytes=lambda: self._texts.nbytes,
            )

    def _check_packing(self) -> None:
        members = self._archive.infolist()
        if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
            raise TableError(
                f"The workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES // MEGABYTE} MB. "
                "Save only the sheet and the columns you need."
            )
        # zipfile unpacks the other methods without a bound, and xlsx does not allow them.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise BadZipFile("unexpected compression")

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that this one refers to, by id."""
        folder, name = posixpath.split(part)
        links = {}
        for _, link in elements(self._archive, posixpath.join(folder, "_rels", f"{name}.rels"), 1):
            path = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
            links[link.attrib["Id"]] = posixpath.basename(link.attrib["Type"]), path
        return links

    def _read_shared_parts(self) -> None:
        """Reads what all sheets use. It can be large, so it waits until the first sheet is wanted."""
        if part := self._parts.pop("sharedStrings", None):
            for _, item in elements(self._archive, part, 1):
                self._texts.add(_rich_text(item))
        if part := self._parts.pop("styles", None):
            self._date_styles = self._find_date_styles(part)

    def _find_date_styles(self, part: str) -> set[str | None]:
        """A date is a number with a style, and must not be offered as a coordinate."""
        is_date = dict.fromkeys(_DATE_FORMAT_IDS, True)
        formats = []
        for parent, item in elements(self._archive, part, 2):
            if parent == "numFmts":
                code = _FORMAT_LITERAL.sub("", item.get("formatCode", "")[:_LONGEST_TEXT]).lower()
                is_date[item.get("numFmtId", "")] = bool(set(code) & set("ymdhs"))
            elif parent == "cellXfs":
                formats.append(is_date.get(item.get("numFmtId", ""), False))
        return {str(style) for style, date in enumerate(formats) if date}

    def _check_reach(self, part: str) -> int:
        """Refuses a sheet past the limits without parsing it. Gives its last row, if that is near them."""
        last_row, overlap = 0, b""
        with self._archive.open(part) as stream:
            while chunk := stream.read(MEGABYTE):
                for letters, row in _FAR_CELL.findall(overlap + chunk):
                    if letters.decode() not in _COLUMN_OF:
                        raise too_many_columns(f"Cell {quoted((letters + row).decode())}")
                    last_row = max(last_row, int(row))
                if last_row > MOST_ROWS + _ROOM_FOR_TITLES:
                    raise too_many_rows()
                overlap = chunk[-200:]
        return last_row

    def _rows(self, part: str) -> Iterator[Row]:
        line = 0
        with _refusing_damage():
            for parent, row in elements(self._archive, part, 2):
                if parent != "sheetData":
                    continue
                line = int(row.get("r") or line + 1)
                columns, cells = self._cells(row, line)
                if cells:
                    if not 0 < line <= MOST_ROWS + _ROOM_FOR_TITLES:
                        raise too_many_rows()
                    yield line, columns, cells

    def _cells(self, row: Element, line: int) -> tuple[list[int], list[str]]:
        namespace = row.tag.removesuffix("row")
        value_tag, date_styles = f"{namespace}v", self._date_styles
        cells: dict[int, str] = {}
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = _COLUMN_OF.get(reference.rstrip(digits), MOST_COLUMNS) if reference else column + 1
            kind, value = cell.get("t", "n"), cell.findtext(value_tag)
            if kind == "inlineStr":
                value = "".join(map(_rich_text, cell.findall(f"{namespace}is")))
            if not value:
                continue
            if kind == "n":
                # Converting here finds damage now, and not when the column is first used.
                if 0 <= float(value) < _LAST_DAY and cell.get("s") in date_styles:
                    value = _DATE + value
            elif kind == "s":
                value = self._texts.stored(int(value))
            else:
                text = ("TRUE" if value == "1" else "FALSE") if kind == "b" else value
                value = self._texts.stored(self._texts.add(text))
            if value:
                if column >= MOST_COLUMNS:
                    raise too_many_columns(f"Row {line:,}")
                cells[column] = value
        return list(cells), list(cells.values())
