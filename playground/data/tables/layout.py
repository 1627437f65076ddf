"""Finding the header and the first row of data among the top rows of a file."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from playground.data.tables.errors import TableError
from playground.data.tables.names import label_likeness, names_an_id
from playground.data.tables.numbers import is_missing, read_cell
from playground.data.tables.source import Row, Source, cell_text

_UNIT = re.compile(r"\(.*\)|\[.*\]|[kcmµn]?[mgsl]|%|°[CF]?|years?")
# This many rows of numbers in a run are data, and no longer notes above the table.
_RUN = 3


@dataclass(frozen=True)
class Layout:
    start: int
    """How many of the top rows come before the data."""
    header: dict[int, str]
    width: int
    """How many cells a row of delimited text should have."""


class _HeadRow:
    def __init__(self, row: Row) -> None:
        self.line, columns, cells = row
        self.length = len(cells)
        self.cells = {column: cell for column, cell in zip(columns, cells, strict=True) if cell != ""}
        readings = {column: read_cell(cell) for column, cell in self.cells.items()}
        self.numbers = {column: reading for column, reading in readings.items() if reading}
        self.texts = {
            column: cell_text(cell)
            for column, cell in self.cells.items()
            if column not in self.numbers and not is_missing(cell)
        }


def find_layout(head: list[Row], source: Source, has_header: bool | None) -> Layout:
    rows = [_HeadRow(row) for row in head]
    with_numbers = [row for row in rows if len(row.numbers) >= 2] or [row for row in rows if row.numbers]
    typical = with_numbers[len(with_numbers) // 2 :] or rows
    width, _ = Counter(row.length for row in with_numbers[::-1] or rows).most_common(1)[0]
    numeric = _numeric_columns(typical)
    needed = min(2, len(numeric))
    is_data = [
        len(row.numbers.keys() & numeric) >= needed > 0
        and not _has_names(row, numeric)
        and (source.separator != " " or row.length == width)
        for row in rows
    ]
    runs = (index for index in range(len(rows)) if all(is_data[index : index + _RUN]))
    first_data = is_data.index(True) if any(is_data) else len(rows)
    candidates = [
        index
        for index in range(min(next(runs, first_data), first_data + _RUN))
        if _has_names(rows[index], numeric) and _is_wide_enough(rows[index], typical, source, width)
    ]
    # Notes with numbers can stand above a header, but a header repeated in the data is not the first.
    candidates = [index for index in candidates if index < first_data] or candidates
    if candidates:
        at = max(candidates, key=lambda index: (_name_count(rows[index]), index if numeric else -index))
    else:
        at = first_data if first_data < len(rows) else 0
        while at > 0 and _is_wide_enough(rows[at - 1], typical, source, width):
            at -= 1  # data whose numbers are missing
    if has_header is None:
        has_header = bool(candidates) or _is_numbered_header(rows[at], rows[at + 1 :])
    if not has_header:
        return Layout(at, {}, width)
    header = {column: cell_text(cell) for column, cell in rows[at].cells.items()}
    if source.separator and rows[at].length < width and _lacks_names(rows[at], typical):
        if not _has_row_names(rows[at], typical, width):
            raise TableError(
                f"The header on line {rows[at].line:,} has {rows[at].length} cells, but line "
                f"{typical[-1].line:,} has {typical[-1].length}. Name every column, and put quotation "
                "marks around any value that has the separator in it, such as 1,5."
            )
        header = {column + 1: name for column, name in header.items()}
    return Layout(at + 1, header, max(width, rows[at].length))


def _numeric_columns(rows: list[_HeadRow]) -> set[int]:
    numbers = Counter(column for row in rows for column in row.numbers)
    texts = Counter(column for row in rows for column in row.texts)
    return {column for column, count in numbers.items() if count > texts[column]}


def _has_names(row: _HeadRow, numeric: set[int]) -> bool:
    """Whether the row has mostly words where the data has numbers."""
    return not numeric or len(row.texts.keys() & numeric) > len(row.numbers.keys() & numeric)


def _is_wide_enough(row: _HeadRow, typical: list[_HeadRow], source: Source, width: int) -> bool:
    """Tells a row of the table from a title."""
    if source.separator == " ":
        return row.length == width or _has_row_names(row, typical, width)
    if source.separator and row.length < min(width, 3) and not _has_row_names(row, typical, width):
        return False
    return len(row.cells) >= 2 and 2 * len(row.cells) >= min(len(other.cells) for other in typical)


def _name_count(row: _HeadRow) -> int:
    """Is lower for a row of units below the names, or of group headings above them."""
    return len({text for text in row.texts.values() if not _UNIT.fullmatch(text)})


def _lacks_names(header: _HeadRow, typical: list[_HeadRow]) -> bool:
    return 2 * sum(max(row.cells, default=0) >= header.length for row in typical) > len(typical)


def _has_row_names(header: _HeadRow, typical: list[_HeadRow], width: int) -> bool:
    """R writes a name or number before each row, and no heading for it."""
    if header.length != width - 1 or len(typical) < 2:
        return False
    firsts = [cell_text(row.cells.get(0, "")) for row in typical]
    if all(first.isdecimal() and len(first) < 10 for first in firsts):
        return all(int(a) < int(b) for a, b in pairwise(firsts))
    return len(set(firsts)) == len(firsts) and all(0 in row.texts for row in typical)


def _is_numbered_header(row: _HeadRow, below: list[_HeadRow]) -> bool:
    """Whether a row with numbers in it is still a header, as in 0,1,2 or 2019,2020,class."""

    def is_alone(column: int) -> bool:
        return all(other.cells.get(column) != row.cells[column] for other in below)

    def is_heading(column: int, text: str) -> bool:
        if text.isalpha() and label_likeness(text):
            return is_alone(column)
        # "No" is likelier a class than a heading, and ID_1 above ID_2 is data.
        return text.lower() != "no" and names_an_id(text) and not names_an_id(below[0].texts.get(column, ""))

    if not below or not row.cells:
        return False
    if any(is_heading(column, text) for column, text in row.texts.items()):
        return True
    values = [reading.point or 0.0 for reading in row.numbers.values()]
    if len(values) < 2 or any(b - a != 1 for a, b in pairwise(values)):
        return False
    last = max(row.cells)
    if last in row.texts and all(last in other.numbers for other in below):
        return True
    # pandas numbers its columns from 0. In whole-number data the same row is likelier to be a point.
    fractions = any((reading.point or 0.0) % 1 for other in below for reading in other.numbers.values())
    spelled_whole = all(cell_text(row.cells[column]).isdecimal() for column in row.numbers)
    classes = {other.cells.get(last) for other in below}
    return fractions and spelled_whole and is_alone(last) and 2 <= len(classes) <= len(below) / 2
