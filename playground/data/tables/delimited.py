"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from playground.data.tables.errors import MAX_COLUMNS, MAX_ROWS, TableError, too_many_columns
from playground.data.tables.names import EXPORTED_COLUMNS
from playground.data.tables.numbers import is_number
from playground.data.tables.source import HEAD_ROWS, Source
from playground.data.tables.text import Text

if TYPE_CHECKING:
    from _csv import Reader

# These are seldom found inside a cell, as commas and spaces are.
_SURE_SEPARATORS = "\t;|"
_SEPARATORS = _SURE_SEPARATORS + ", "
# A comment, a Markdown fence or rule, or Excel's hint about the separator.
_NOT_A_ROW = re.compile(r"#(?: (?!of )|#|$)|```|\"?sep=.?\"?[,;\t]*+$|[|+]?[ :]?[-=]{3}[-=+|: ]*+$")
# Excel pads rows with empty cells up to its own width, so the real limit is applied after splitting.
_MAX_SEPARATORS = 100 * MAX_COLUMNS
_SAMPLED_CHARACTERS = 2_000
_EXPORTED_HEADER_END = ",".join(EXPORTED_COLUMNS) + "\n"
_END = "\0"


def read_delimited(text: Text) -> Source:
    separator = _find_separator(text)

    def count_from(first_line: int) -> int:
        # Splitting is much faster than storing, so a file past a limit is refused early.
        lines = [line for line, _ in islice(_rows(text, separator), MAX_ROWS + HEAD_ROWS + 1)]
        return len(lines) - bisect_left(lines, first_line)

    rows = ((line, range(len(cells)), list(map(str.strip, cells))) for line, cells in _rows(text, separator))
    return Source(rows, count_from, separator)


def _uncommented(text: Text) -> Iterator[str]:
    """The lines, with comments blanked. A first line like NumPy's `# x y label` is a header, and stays."""
    for number, line in enumerate(text):
        if not _NOT_A_ROW.match(line) or line.endswith(_EXPORTED_HEADER_END):
            yield line
        elif number == 0 and line.startswith("# ") and len(line) < csv.field_size_limit():
            is_remark = ":" in line or any(map(is_number, re.split(r"[\s,;]+", line)))
            yield "\n" if is_remark else line[2:]
        else:
            yield "\n"


def _split(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _find_separator(text: Text) -> str:
    filled = (line[:_SAMPLED_CHARACTERS] for line in _uncommented(text) if line.strip(",;\t \n"))
    head = list(islice(filled, HEAD_ROWS))
    return max(_SEPARATORS, key=lambda separator: _merit(head, separator))


def _merit(head: list[str], separator: str) -> tuple[int, int, bool, float]:
    """Ranks a separator by how many lines it turns into equally long rows with two numbers in them."""
    widths: Counter[int] = Counter()
    point_widths: Counter[int] = Counter()
    cell_count = number_count = 0
    for line in head:
        cells = next(_split([line], separator))
        if len(cells) < 2:
            continue
        numbers = sum(is_number(cell.strip()) for cell in cells)
        width = len(cells) if len(line) < _SAMPLED_CHARACTERS else 0
        widths[width] += len(cells) >= 3
        point_widths[width] += len(cells) >= 3 and numbers >= 2
        cell_count += len(cells)
        number_count += numbers
    return (
        max(point_widths.values(), default=0),
        max(widths.values(), default=0),
        separator in _SURE_SEPARATORS and cell_count > 0,
        number_count / max(cell_count, 1),
    )


def _bounded(lines: Iterable[str], separator: str) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if len(line) > _MAX_SEPARATORS and sum(map(line.count, {separator, "\t"})) > _MAX_SEPARATORS:
            raise too_many_columns(f"Line {number:,}")
        yield line


def _rows(text: Text, separator: str) -> Iterator[tuple[int, list[str]]]:
    # csv takes an unclosed quote to run to the end of the file. It then swallows this end mark too.
    reader = _split(chain(_bounded(_uncommented(text), separator), [_END]), separator)
    line = 1
    try:
        for cells in reader:
            if cells and _END in cells[-1]:
                if cells != [_END]:
                    raise _unclosed_quote(line)
            elif "".join(cells).strip():
                if len(cells) > MAX_COLUMNS:
                    if "".join(cells[MAX_COLUMNS:]).strip():
                        raise too_many_columns(f"Line {line:,}")
                    del cells[MAX_COLUMNS:]
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise _unclosed_quote(line) from error


def _unclosed_quote(line: int) -> TableError:
    return TableError(
        f"A cell on line {line:,} does not end, or is far too long. "
        "Look for a quotation mark that is not closed."
    )
