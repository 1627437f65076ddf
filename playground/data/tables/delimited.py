"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from playground.data.tables.errors import MAX_COLUMNS, TableError, check_shape
from playground.data.tables.layout import HEAD_ROWS, Dense, find_table
from playground.data.tables.numbers import read_cell
from playground.data.tables.store import BATCH_ROWS, Row, in_batches
from playground.data.tables.table import Schema

# A comment, a Markdown fence or rule, or Excel's hint about the separator.
_NOT_A_ROW = re.compile(r"#(?: (?!of )|#|$)|```|\"?sep=.?\"?[,;\t]*+$|[|+]?[ :]?[-=]{3}[-=+|: ]*+$")
_SIGNS = "#", "`", "=", "--"
"""Each of those holds one of these."""
_END = "\0"
_UNTIDY = re.compile(r"[\s\0]")


def read_delimited(lines: Callable[[], Iterator[str]], header: bool | None) -> tuple[Iterator[Row], Schema]:
    head = list(islice((line[:2_000] for line in _uncommented(lines()) if line.strip(",;\t \n")), HEAD_ROWS))
    separator = max("\t;|, ", key=lambda separator: _merit(head, separator))
    rows = chain.from_iterable(_rows(lines(), separator))
    return find_table(rows, header, separator, all(line[0] == '"' for line in head[-2:]))


def _uncommented(lines: Iterator[str]) -> Iterator[str]:
    """Comments become blank. A first line like NumPy's `# x y label` is a header, and stays."""
    first = next(lines, "\n")
    is_remark = ":" in first or any(map(read_cell, re.split(r"[\s,;]+", first[:2_000])))
    rest = (
        map(_or_blank, batch) if any(map("".join(batch).__contains__, _SIGNS)) else batch
        for batch in in_batches(lines)
    )
    start = _or_blank(first, first[2:] if first[:2] == "# " and not is_remark else "\n")
    return chain([start], chain.from_iterable(rest))


def _or_blank(line: str, blank: str = "\n") -> str:
    return line if not _NOT_A_ROW.match(line) or ",label,class" in line else blank


def _split(lines: Iterable[str], separator: str) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _merit(head: list[str], separator: str) -> tuple[float, ...]:
    """Ranks a separator by how many lines it turns into equally long rows with two numbers in them."""
    rows = [(cells, len(line)) for line in head if len(cells := next(_split([line], separator))) > 1]
    shapes = [
        (len(row) if size < 2_000 else 3, sum(bool(read_cell(cell.strip())) for cell in row))
        for row, size in rows
    ]
    points = Counter(width for width, numbers in shapes if numbers >= 2)
    is_sure = separator in "\t;|" and bool(rows)  # seldom found inside a cell, as commas and spaces are
    share = sum(numbers for _, numbers in shapes) / max(sum(width for width, _ in shapes), 1)
    widths = Counter(width for width, _ in shapes)
    return max(points.values(), default=0), max(widths.values(), default=0), is_sure, share


def _rows(lines: Iterator[str], separator: str) -> Iterator[Iterable[Dense]]:
    """In batches, of which only an untidy one is looked at row by row."""
    # csv takes an unclosed quote to run to the end of the file. It then swallows this end mark too.
    reader, line = _split(chain(_uncommented(lines), [_END]), separator), 1
    while True:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(islice(reader, BATCH_ROWS))
        texts = list(map("".join, rows))
        is_tidy = (
            all(texts)
            and not _UNTIDY.search("".join(texts))
            and max(map(len, rows), default=0) <= MAX_COLUMNS
        )
        if is_tidy and len(rows) == BATCH_ROWS:
            yield enumerate(rows, line)
            line += len(rows)
            continue
        kept = []
        for cells, text in zip(rows, texts, strict=True):
            if _END in text:
                break
            if len(cells) > MAX_COLUMNS:  # Excel pads rows with empty cells up to its own width
                check_shape(0, len(cells) if "".join(cells[MAX_COLUMNS:]).strip() else 0)
            if text.strip():
                kept.append((line, list(map(str.strip, cells[:MAX_COLUMNS]))))
            line += 1 + text.count("\n")
        yield kept
        if rows[-1:] == [[_END]]:
            return
        if len(rows) < BATCH_ROWS or _END in texts[-1]:
            raise TableError(
                f"A cell on line {line:,} does not end, or is far too long. "
                "Look for an unclosed quotation mark."
            )
