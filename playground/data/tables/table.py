"""A table that has been read, with its columns as text, numbers or classes."""

import math
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, groupby, repeat
from typing import NamedTuple

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.data.tables.errors import AmbiguousNumbers, TableError, check_shape, listed, quoted
from playground.data.tables.names import EXPORTED_COLUMNS, class_names, folded, tidy, words
from playground.data.tables.numbers import Cell, cell_text, is_missing, plain_numbers, read_column
from playground.data.tables.store import BATCH_ROWS, Batch, Cells, Row, column_of, in_batches

NO_CLASS = -1
_SAMPLE_ROWS = 200


@dataclass
class Schema:
    """What a file says of its columns, which counts for more than a guess."""

    header: list[str]
    label: int | None = None
    categorical: set[int] = field(default_factory=set)
    omitted: dict[int, str] = field(default_factory=dict)
    """What a sparse row's missing cell stands for, where that is not 0."""
    semicolons: bool = False
    """The sign of a locale in which 1.234 may well be 1234."""
    dropped: Counter[str] = field(default_factory=Counter)
    """Rows left out whichever columns are chosen, by reason."""


class Profile(NamedTuple):
    """What a sample of a column's cells shows."""

    is_numeric: bool
    is_whole: bool
    distinct: int
    filled: int
    marks: set[str]


class Table:
    """Columns are 0-based positions in `columns`."""

    def __init__(self, rows: Iterable[Row], schema: Schema, decimal: str | None) -> None:
        self.schema, self._decimal, self.row_count, self.sheet, self.encoding = schema, decimal, 0, "", ""
        self.sheets: list[str] = []
        self._batches: list[Batch] = []
        for batch in in_batches(rows):
            self.row_count += len(batch)
            check_shape(self.row_count, 0)
            self._batches.append(Batch(batch))
        self.headings = list(map(tidy, schema.header))
        self.columns: list[str] = []
        for number, name in enumerate(self.headings, 1):
            name = name or f"Column {number}"
            copies = (f"{name} ({copy})" if copy > 1 else name for copy in range(1, number + 1))
            self.columns.append(next(copy for copy in copies if copy not in self.columns))
        self.top = self._rows(range(min(self.row_count, 30)))
        # A fixed stride could keep step with alternating classes.
        sample = self._rows(
            sorted(random.Random(0).sample(range(self.row_count), min(self.row_count, _SAMPLE_ROWS)))
        )
        self.sampled = len(sample)
        self.profiles = [_profile(self.cells(column, sample)) for column in range(len(self.columns))]
        is_ours = self.headings[2:] in (EXPORTED_COLUMNS, EXPORTED_COLUMNS[:2])
        is_ours = is_ours and {*class_names(self.cells(2, sample)).values()} <= {"1", "-1"}
        self.is_export = (
            is_ours and len({*zip(self.cells(2, sample), self.cells(3, sample), strict=True)}) <= 2
        )

    def cells(self, column: int, rows: list[Cells] | None = None) -> list[Cell]:
        omitted = self.schema.omitted.get(column, "0")
        if rows is not None:
            return column_of(rows, column, omitted)
        return list(chain.from_iterable(batch.column(column, omitted) for batch in self._batches))

    def find_column(self, column: str | int) -> int:
        """The position of a column given by position or by name, in any case and spacing."""
        if not isinstance(column, str) and column in range(len(self.columns)):
            return int(column)
        for key in (str, folded, lambda name: "".join(words(name))) * isinstance(column, str):
            found = [at for at, name in enumerate(self.columns) if key(name) == key(str(column))]
            if len(found) == 1:
                return found[0]
        choices = f"Choose from {listed(self.columns)}, or give a position from 0 to {len(self.columns) - 1}"
        raise TableError(f"There is no column {quoted(column)}. {choices}.")

    def labels(self, column: int) -> tuple[list[str], Ints]:
        """The names of the classes, and each row's position among them or NO_CLASS."""
        name_of = class_names(cells := self.cells(column))
        code_of_name = {name: code for code, name in enumerate(dict.fromkeys(name_of.values()))}
        code_of = {cell: code_of_name[name] for cell, name in name_of.items()}
        return list(code_of_name), np.fromiter(map(code_of.get, cells, repeat(NO_CLASS)), np.int64)

    def numbers(self, column: int) -> tuple[Floats, Flags]:
        """Each row's number or NaN, and whether its cell holds other text, as opposed to nothing."""
        cells, sampled = self.cells(column), self.profiles[column].marks
        # Most cells are read in bulk with the mark that the sample shows, unless another turns up.
        for assumed in (sampled if len(sampled) == 1 else set(), set()):
            numbers = plain_numbers(cells, "".join(assumed))
            rows = np.flatnonzero(np.isnan(numbers)).tolist()
            readings, marks = read_column(others := [cells[row] for row in rows], len(cells) - len(rows))
            if len(marks := marks | assumed) < 2 or not assumed:
                break
        doubtful = [cell for cell, (a, b, _) in readings.items() if a != b and None not in (a, b) and a == a]
        mark = self._decimal_mark(marks, doubtful)
        if mark is None:
            batch, at = divmod(cells.index(doubtful[0]), BATCH_ROWS)
            line = self._batches[batch].line(at)
            values = " or ".join(cell_text(value or 0) for value in readings[doubtful[0]][:2])
            where = f"{quoted(doubtful[0])} in column {quoted(self.columns[column])}, line {line:,}"
            raise AmbiguousNumbers(f"{where}, could be {values}. Say whether the decimal mark is “.” or “,”.")
        first = int(mark == ",")
        value_of = {
            cell: pair[first if pair[first] is not None else 1 - first] for cell, pair in readings.items()
        }
        is_text = np.zeros(len(cells), dtype=bool)
        is_text[rows] = [cell not in value_of and not is_missing(cell) for cell in others]
        numbers[rows] = [value_of.get(cell, math.nan) for cell in others]
        return numbers, is_text

    def _decimal_mark(self, own: set[str], doubtful: list[Cell]) -> str | None:
        """The mark for cells like 1,234: from their own column, the user, or else the other columns."""
        everywhere = own.union(*(profile.marks for profile in self.profiles if profile.is_numeric))
        for marks in (own, {self._decimal} if self._decimal else set(), everywhere):
            if len(marks) == 1:
                return min(marks)
        unsure = everywhere or self.schema.semicolons or any("," in str(cell) for cell in doubtful)
        return None if doubtful and unsure else "."

    def _rows(self, ascending: Iterable[int]) -> list[Cells]:
        groups = groupby(ascending, lambda row: row // BATCH_ROWS)
        return [
            cells for at, rows in groups for cells in self._batches[at].rows(row % BATCH_ROWS for row in rows)
        ]


def _profile(sample: list[Cell]) -> Profile:
    cells = [cell for cell in sample if not is_missing(cell)]
    readings, marks = read_column(cells)
    values = {
        cell: point if point is not None else comma or 0.0 for cell, (point, comma, _) in readings.items()
    }
    is_numeric = 2 * sum(cell in values for cell in cells) > len(cells)
    distinct = {values.get(cell, folded(str(cell))) for cell in set(cells)}
    return Profile(
        is_numeric, all(value.is_integer() for value in values.values()), len(distinct), len(cells), marks
    )
