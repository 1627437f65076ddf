"""What the reader of each format hands on: rows of cells, not yet interpreted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

# Only a workbook has cells that are known to be numbers.
Cell = str | float

# The line number in the file, the columns that have a cell, and those cells without outer spaces.
Row = tuple[int, Sequence[int], Sequence[Cell]]

# The rows from which the separator and the header are judged.
HEAD_ROWS = 100


@dataclass(frozen=True)
class Source:
    rows: Iterator[Row]
    """The rows that are not blank."""
    count_from: Callable[[int], int]
    """How many rows there are from a line on, found much faster than by reading them."""
    separator: str | None = None
    """None where cells carry their own position, and so cannot slip into the wrong column."""


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell + 0.0).removesuffix(".0")
