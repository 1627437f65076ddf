"""Users' tables: bytes -> `Table` -> `Selection` of columns and classes -> `Points`."""

from playground.data.tables.errors import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    AmbiguousNumbers,
    TableError,
)
from playground.data.tables.points import Points, read_points, select_points
from playground.data.tables.reading import check_size, read_table, sheet_names
from playground.data.tables.selection import REST, Rest, Selection, guess_selection
from playground.data.tables.table import Table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "REST",
    "AmbiguousNumbers",
    "Points",
    "Rest",
    "Selection",
    "Table",
    "TableError",
    "check_size",
    "guess_selection",
    "read_points",
    "read_table",
    "select_points",
    "sheet_names",
]
