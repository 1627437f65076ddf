"""Compact storage of a table's cells, by column. Empty cells take no room."""

import pickle
import sys
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from playground.data.tables.errors import MAX_ROWS, too_many_rows
from playground.data.tables.source import Cell, Row

RowNumbers = NDArray[np.int32]

# A Python string costs some 50 bytes, so a column's cells are pickled, a batch at a time.
_BATCH_CELLS = 100_000


class Grid:
    def __init__(self, rows: Iterable[Row], blank: str = "") -> None:
        self.blank = blank
        """What a cell that is left out stands for."""
        self.lines = array("i")
        """The line of the file that each row comes from."""
        self.columns: dict[int, list[tuple[RowNumbers, bytes]]] = {}
        positions: list[Sequence[int]] = []
        cells: list[Cell] = []
        for line, row_positions, row_cells in rows:
            self.lines.append(line)
            positions.append(row_positions)
            cells += row_cells
            if len(cells) >= _BATCH_CELLS:
                self._store(positions, cells)
                positions, cells = [], []
        self._store(positions, cells)

    def _store(self, positions: list[Sequence[int]], cells: list[Cell]) -> None:
        end = len(self.lines)
        if end > MAX_ROWS:
            raise too_many_rows()
        rows = np.arange(end - len(positions), end, dtype=np.int32).repeat(list(map(len, positions)))
        columns = np.fromiter(chain.from_iterable(positions), np.int16, len(cells))
        contents = np.fromiter(cells, object, len(cells))
        filled = np.flatnonzero(contents != "")
        order = filled[np.argsort(columns[filled], kind="stable")]
        for group in np.split(order, np.flatnonzero(np.diff(columns[order])) + 1):
            if len(group):
                piece = rows[group], pickle.dumps(contents[group].tolist())
                self.columns.setdefault(int(columns[group[0]]), []).append(piece)

    @property
    def nbytes(self) -> int:
        pieces = chain.from_iterable(self.columns.values())
        return sys.getsizeof(self.lines) + sum(map(sys.getsizeof, chain.from_iterable(pieces)))

    def filled_count(self, column: int) -> int:
        return sum(len(rows) for rows, _ in self.columns.get(column, []))

    def cells(self, column: int) -> tuple[RowNumbers, list[Cell]]:
        """The rows in which the column has a cell, and those cells."""
        pieces = self.columns.get(column, [])
        rows = np.concatenate([np.empty(0, np.int32), *(rows for rows, _ in pieces)])
        return rows, [cell for _, packed in pieces for cell in pickle.loads(packed)]

    def sample(self, column: int, size: int) -> list[Cell]:
        """Cells from all along the column, in order; all of them if there are few."""
        _, cells = self.cells(column)
        if len(cells) <= size:
            return cells
        # A fixed stride could keep step with alternating classes.
        picks = np.sort(np.random.default_rng(0).choice(len(cells), size, replace=False))
        return [cells[pick] for pick in picks.tolist()]

    def top(self, column: int, row_count: int) -> list[Cell]:
        cells: list[Cell] = [self.blank] * row_count
        for rows, packed in self.columns.get(column, []):
            if rows[0] >= row_count:
                break
            for row, cell in zip(rows[rows < row_count].tolist(), pickle.loads(packed), strict=False):
                cells[row] = cell
        return cells
