"""A table's cells, packed: a Python string costs some 50 bytes, and most columns are never used."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from playground.data.tables.numbers import Cell

T = TypeVar("T")
Cells = Sequence[Cell] | dict[int, Cell]
"""A sparse format gives only some of a row's cells, by column."""
Row = tuple[int, Cells]
"""With its line in the file."""
BATCH_ROWS = 250


def in_batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, BATCH_ROWS)), [])


class Batch:
    """Rows that are kept column by column, unless any is sparse."""

    def __init__(self, rows: list[Row]) -> None:
        lines, cells = zip(*rows, strict=True)
        self._lines, self._is_sparse = pickle.dumps(lines), dict in set(map(type, cells))
        self._packed = (
            [pickle.dumps(cells)] if self._is_sparse else list(map(pickle.dumps, zip(*cells, strict=True)))
        )

    def line(self, at: int) -> int:
        return int(pickle.loads(self._lines)[at])

    def rows(self, places: Iterable[int]) -> list[Cells]:
        unpacked = list(map(pickle.loads, self._packed))
        return [unpacked[0][at] if self._is_sparse else [column[at] for column in unpacked] for at in places]

    def column(self, column: int, omitted: str) -> Sequence[Cell]:
        unpacked = pickle.loads(self._packed[0 if self._is_sparse else column])
        return column_of(unpacked, column, omitted) if self._is_sparse else unpacked


def column_of(rows: Iterable[Cells], column: int, omitted: str) -> list[Cell]:
    return [row.get(column, omitted) if isinstance(row, dict) else row[column] for row in rows]
