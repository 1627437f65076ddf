"""Users' tables: bytes -> `Table` -> `Selection` of columns and classes -> `Points`."""

from playground.data.tables.errors import AmbiguousNumbers, TableError
from playground.data.tables.guess import REST
from playground.data.tables.points import read_points
from playground.data.tables.reading import read_table

__all__ = ["REST", "AmbiguousNumbers", "TableError", "read_points", "read_table"]
