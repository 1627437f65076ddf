"""Users' tables: bytes -> `Table` -> `Choice` of columns and classes -> `Points`."""

from playground.data.tables.choice import REST, Choice, Rest, guess_choice
from playground.data.tables.errors import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    AmbiguousNumbers,
    TableError,
)
from playground.data.tables.points import Points, choose_points, read_points
from playground.data.tables.reading import read_table, sheet_names
from playground.data.tables.table import Table

__all__ = [
    "MOST_BYTES",
    "MOST_COLUMNS",
    "MOST_ROWS",
    "REST",
    "AmbiguousNumbers",
    "Choice",
    "Points",
    "Rest",
    "Table",
    "TableError",
    "choose_points",
    "guess_choice",
    "read_points",
    "read_table",
    "sheet_names",
]
