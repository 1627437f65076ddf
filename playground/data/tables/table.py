"""A table that has been read, with its columns as text, numbers or classes."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.data.tables.errors import AmbiguousNumbers, TableError, listed, quoted
from playground.data.tables.grid import Grid
from playground.data.tables.labels import class_names
from playground.data.tables.names import EXPORTED_COLUMNS, folded, tidy, unique, words
from playground.data.tables.numbers import Numbers, is_missing, read_column
from playground.data.tables.source import Cell, cell_text

_SAMPLE_CELLS = 200
NO_CLASS = -1


class Profile(NamedTuple):
    """What a sample of a column's cells shows."""

    is_numeric: bool
    distinct: int
    sampled: int
    filled: int
    is_whole: bool
    marks: set[str]


class Table:
    """Columns are 0-based positions in `columns`. A table does not change once it is made."""

    def __init__(
        self,
        grid: Grid,
        *,
        positions: Sequence[int],
        header: list[str] | None,
        decimal: str | None,
        point_is_usual: bool = True,
        dropped: dict[str, int] | None = None,
        sheet: str | None = None,
    ) -> None:
        self._grid, self._positions = grid, positions
        self._decimal, self._point_is_usual = decimal, point_is_usual
        self.has_header = header is not None
        self.headings = list(map(tidy, header or [""] * len(positions)))
        """The names as the file has them, which may be empty or repeated."""
        self.columns = unique(name or f"Column {number}" for number, name in enumerate(self.headings, 1))
        self.row_count = len(grid.lines)
        self.dropped = dropped or {}
        """Rows left out whichever columns are chosen, by reason. They are not in `row_count`."""
        self.sheet = sheet
        self.is_libsvm = bool(grid.blank)
        self.is_export = self.headings[2:] == EXPORTED_COLUMNS
        """Whether these are points that the playground itself saved."""
        self.profiles = [self._profile(position) for position in positions]
        self.numeric_columns = [column for column, profile in enumerate(self.profiles) if profile.is_numeric]
        self.nbytes = grid.nbytes + 1_000 * len(positions)

    def preview(self, rows: int) -> list[list[str]]:
        count = max(0, min(rows, self.row_count))
        columns = [map(cell_text, self.top(column, count)) for column in range(len(self.columns))]
        return [list(row) for row in zip(*columns, strict=True)]

    def top(self, column: int, rows: int) -> list[Cell]:
        return self._grid.top(self._positions[column], min(rows, self.row_count))

    def find_column(self, column: str | int) -> int:
        """The position of a column given by position or by name, in any case and spacing."""
        if isinstance(column, str):
            for key in (str, lambda name: folded(tidy(name)), lambda name: "".join(words(name))):
                found = [index for index, name in enumerate(self.columns) if key(name) == key(column)]
                if len(found) == 1:
                    return found[0]
        elif column in range(len(self.columns)):
            return int(column)
        raise TableError(
            f"There is no column {quoted(column)}. Choose from {listed(self.columns)}, "
            f"or give a position from 0 to {len(self.columns) - 1}."
        )

    def classes(self, column: int) -> list[tuple[str, int]]:
        """The classes in a column and their sizes: numbers in ascending order, then text alphabetically."""
        names, codes = self.labels(column)
        counts = np.bincount(codes[codes != NO_CLASS], minlength=len(names))
        return list(zip(names, counts.tolist(), strict=True))

    def labels(self, column: int) -> tuple[list[str], Ints]:
        """The names of the classes, and each row's position among them or NO_CLASS."""
        rows, cells = self._grid.cells(self._positions[self.find_column(column)])
        blank = self._grid.blank
        name_of = class_names([*cells, blank] if len(cells) < self.row_count else cells)
        code_of_name = {name: code for code, name in enumerate(dict.fromkeys(name_of.values()))}
        code_of = {cell: code_of_name[name] for cell, name in name_of.items()}
        codes = np.full(self.row_count, code_of.get(blank, NO_CLASS), dtype=np.int64)
        codes[rows] = [code_of.get(cell, NO_CLASS) for cell in cells]
        return list(code_of_name), codes

    def numbers(self, column: int) -> tuple[Floats, Flags]:
        """Each row's number or NaN, and whether its cell holds other text, as opposed to nothing."""
        rows, cells = self._grid.cells(self._positions[column])
        numbers = read_column(cells)
        values = np.full(self.row_count, 0.0 if self.is_libsvm else np.nan)
        values[rows] = numbers.values
        if numbers.with_comma:
            mark = self._decimal_mark(numbers, cells)
            if mark is None:
                index = next(iter(numbers.with_comma))
                raise AmbiguousNumbers(
                    f"{quoted(cells[index])} in column {quoted(self.columns[column])}, line "
                    f"{self._grid.lines[rows[index]]:,}, could be {cell_text(numbers.values[index])} or "
                    f"{cell_text(numbers.with_comma[index])}. Say whether the decimal mark is “.” or “,”."
                )
            if mark == ",":
                values[rows[list(numbers.with_comma)]] = list(numbers.with_comma.values())
        is_text = np.zeros(self.row_count, dtype=np.bool_)
        unread = np.flatnonzero(np.isnan(values[rows]))
        is_text[rows[unread]] = [not is_missing(cells[index]) for index in unread.tolist()]
        return values, is_text

    def _decimal_mark(self, numbers: Numbers, cells: list[Cell]) -> str | None:
        """The mark for cells like 1,234: from their own column, the user, or else the other columns."""
        if len(numbers.marks) == 1:
            return min(numbers.marks)
        if self._decimal:
            return self._decimal
        marks = numbers.marks.union(*(self.profiles[column].marks for column in self.numeric_columns))
        if len(marks) == 1:
            return min(marks)
        has_comma = any("," in cell_text(cells[index]) for index in numbers.with_comma)
        return "." if self._point_is_usual and not marks and not has_comma else None

    def _profile(self, position: int) -> Profile:
        cells = [cell for cell in self._grid.sample(position, _SAMPLE_CELLS) if not is_missing(cell)]
        counts = Counter(cells)
        numbers = read_column(list(counts))
        read = {
            cell: value for cell, value in zip(counts, numbers.values, strict=True) if not math.isnan(value)
        }
        filled = self._grid.filled_count(position)
        has_zeros = self.is_libsvm and filled < self.row_count
        return Profile(
            is_numeric=2 * sum(counts[cell] for cell in read) > len(cells) or (has_zeros and not cells),
            distinct=len({read.get(cell, folded(cell_text(cell)[:100])) for cell in counts}) + has_zeros,
            sampled=len(cells),
            filled=filled * len(cells) // max(min(filled, _SAMPLE_CELLS), 1),
            is_whole=all(value.is_integer() for value in read.values()),
            marks=numbers.marks,
        )
