"""LIBSVM text: a label, then index:value pairs, with zeros left out."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from playground.data.tables.errors import (
    MAX_COLUMNS,
    MAX_ROWS,
    TableError,
    quoted,
    too_many_columns,
    too_many_rows,
)
from playground.data.tables.grid import Grid
from playground.data.tables.numbers import is_number
from playground.data.tables.source import HEAD_ROWS, Row
from playground.data.tables.table import Table
from playground.data.tables.text import Text

_START = re.compile(r"[^\s:,;]++\s++(?:qid:\d++\s++)?\d++:[-+.,\deE]++(?:\s++\d++:|$)")
_LINE = re.compile(r"([^\s:]++)(?:\s++qid:\d++)?((?:\s++[0-9]++:[^\s:]++)*+)")
_LONG_INDEX = re.compile(r"[ \t]0*+([1-9][0-9]{3,}+):")
_MAX_INDEX_DIGITS = 20


def is_libsvm(text: Text) -> bool:
    # A line that is only a label is a point with all zeros, and says nothing about the format.
    lines = [line for _, line in islice(_lines(text), HEAD_ROWS) if re.search(r"[\s,;]", line)]
    return 2 * sum(bool(_START.match(line)) for line in lines) >= max(len(lines), 1)


def read_libsvm(text: Text, decimal: str | None) -> Table:
    _check_limits(text)
    grid = Grid(_rows(text), blank="0")
    # Indices start at 1 in most files, and at 0 in some.
    first_index = 0 if 1 in grid.columns else 1
    indices = range(first_index, max(grid.columns, default=0))
    return Table(
        grid,
        positions=[0, *(index + 1 for index in indices)],
        header=["label", *map(str, indices)],
        decimal=decimal,
    )


def _lines(text: Text) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text, 1):
        content = line.partition("#")[0].strip()
        if content and not content.startswith("```"):
            yield number, content


def _is_title(line: str) -> bool:
    return not _START.match(line) and not is_number(line.split(maxsplit=1)[0])


def _check_limits(text: Text) -> None:
    for count, (number, line) in enumerate(_lines(text), 1):
        if count > MAX_ROWS:
            raise too_many_rows()
        if line.count(":") > MAX_COLUMNS + 2:
            raise too_many_columns(f"Line {number:,}")
        for index in _LONG_INDEX.findall(line):
            if int(index[:_MAX_INDEX_DIGITS]) > MAX_COLUMNS:
                raise too_many_columns(f"Index {quoted(index)} on line {number:,}")


def _rows(text: Text) -> Iterator[Row]:
    """The label goes in column 0, and index i in column i + 1."""
    column_of = {str(index): index + 1 for index in range(MAX_COLUMNS + 1)}
    for number, line in dropwhile(lambda numbered: _is_title(numbered[1]), _lines(text)):
        parts = _LINE.fullmatch(line)
        if parts is None:
            raise TableError(
                f"Line {number:,}, {quoted(line)}, is not in the LIBSVM form of the other lines. "
                "Write it like “+1 1:0.5 2:3”."
            )
        fields = parts[2].replace(":", " ").split()
        try:
            columns = [0, *[column_of[index.lstrip("0") or "0"] for index in fields[::2]]]
        except KeyError:
            raise too_many_columns(f"Line {number:,}") from None
        if len(set(columns)) < len(columns):
            raise TableError(f"Line {number:,} gives one index twice. Keep one of its two values.")
        yield number, columns, [parts[1], *fields[1::2]]
