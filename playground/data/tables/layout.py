"""Finding the table among a file's rows: its header, its first row of data, and rows that do not belong."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter

from playground.data.tables.errors import TableError
from playground.data.tables.names import label_likeness, names_an_id
from playground.data.tables.numbers import Cell, cell_text, is_missing, read_cell
from playground.data.tables.store import Row, in_batches
from playground.data.tables.table import Schema

Dense = tuple[int, Sequence[Cell]]
HEAD_ROWS = 100
MORE, FEWER = MISSHAPEN = "more cells than the table has columns", "fewer cells than the table has columns"
_UNIT = re.compile(r"\(.*\)|\[.*\]|[kcmµn]?[mgsl]|%|°[CF]?|years?")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|median|st?d\.? ?(?:dev)?):?", re.I
)
_ORANGE_NUMBER, _ORANGE_OTHER = {"c", "continuous"}, {"d", "discrete", "s", "string", "t", "time"}
_ORANGE_ROLES = {"class", "c", "meta", "m", "ignore", "i", "weight", "w"}


class _HeadRow:
    def __init__(self, row: Dense) -> None:
        self.line, self.all = row
        self.cells = {at: cell_text(cell) for at, cell in enumerate(self.all) if cell != ""}
        self.numbers = {at: number.point or 0.0 for at in self.cells if (number := read_cell(self.all[at]))}
        self.texts = {at for at in self.cells.keys() - self.numbers.keys() if not is_missing(self.all[at])}


def find_table(
    rows: Iterator[Dense], has_header: bool | None, separator: str = "", is_quoted: bool = False
) -> tuple[Iterator[Row], Schema]:
    """A workbook has no `separator`, and its cells cannot slip. `is_quoted`: rows start with a quote."""
    top = list(islice(rows, HEAD_ROWS))
    head, schema = list(map(_HeadRow, top)), Schema([], semicolons=separator == ";")
    if not head:
        return iter(()), schema
    with_numbers = (
        [row for row in head if len(row.numbers) >= 2] or [row for row in head if row.numbers] or head
    )
    width, _ = Counter(len(row.all) for row in reversed(with_numbers)).most_common(1)[0]
    alike = [row for row in with_numbers if len(row.all) == width]
    typical = alike[len(alike) // 2 :]
    row_names = _has_row_names(alike, separator, is_quoted)
    at, is_header = _find_start(head, typical, separator, width, width - row_names)
    names = head[at].cells if (is_header if has_header is None else has_header) else {}
    start = at + bool(names)
    if (
        names
        and max(names) + 1 < width > len(head[at].all)
        and all(width - 1 in row.cells for row in typical)
    ):
        if not (row_names and len(head[at].all) == width - 1):
            raise TableError(
                f"The header on line {head[at].line:,} has {len(head[at].all)} cells, but line "
                f"{typical[-1].line:,} has {width}. Name every column, and quote values such as 1,5."
            )
        names = {column + 1: name for column, name in names.items()}
    start += _read_orange(head[start : start + 2], schema) if names else 0
    used = [*names, *chain.from_iterable(row.cells for row in head[start:] if len(row.all) <= width)] or [0]
    first, end = min(used), max(used) + 1 if names and separator else max(width, *(at + 1 for at in used))
    schema.header = [names.get(column, "") for column in range(first, end)]
    if sum(len(row.numbers) >= 2 for row in head[:at]) > len(head) - start:
        raise TableError(
            f"Most rows of numbers lie above line {head[at].line:,}, in another shape. Keep one table."
        )
    body = (
        _aligned(batch, first, end, separator, schema.dropped)
        for batch in in_batches(chain(top[start:], rows))
    )
    return chain.from_iterable(_without_totals(body, schema.dropped)), schema


def _has_row_names(rows: list[_HeadRow], separator: str, is_quoted: bool) -> bool:
    """R writes a distinct name before each row. Before a comma, a number is as likely to be half of 1,5."""
    firsts = [row.cells.get(0, "") for row in rows]
    numbered = separator != "," and all(map(str.isdecimal, firsts))
    numbered = numbered and (len(rows[0].all) > 3 or firsts == sorted(firsts, key=float))
    like_names = len(rows) > 1 and (numbered or all(0 in row.texts for row in rows))
    return len(set(firsts)) == len(firsts) and (is_quoted or like_names)


def _find_start(
    head: list[_HeadRow], typical: list[_HeadRow], separator: str, *widths: int
) -> tuple[int, bool]:
    """The table's first row, and whether that is a header. A header may have any of `widths`."""
    balance = Counter(at for row in typical for at in row.numbers)
    balance.subtract(at for row in typical for at in row.texts)
    numeric = set(+balance)

    def has_names(row: _HeadRow) -> bool:
        return not numeric or len(row.texts & numeric) > len(row.numbers.keys() & numeric)

    def is_no_title(row: _HeadRow) -> bool:
        lines_up = len(row.all) in widths or (separator != " " and len(row.all) >= 3)
        return lines_up and len(row.cells) >= max(2, min(len(other.cells) for other in typical) / 2)

    def is_data(row: _HeadRow) -> bool:
        enough = len(row.numbers.keys() & numeric) >= min(2, len(numeric)) > 0
        return enough and not has_names(row) and (separator != " " or len(row.all) == widths[0])

    # Notes with numbers can stand above a header, but three such rows in a run are data.
    first = next((at for at, row in enumerate(head) if is_data(row)), len(head))
    run = next((at for at in range(len(head)) if all(map(is_data, head[at : at + 3]))), first)
    headers = [at for at in range(min(run, first + 3)) if has_names(head[at]) and is_no_title(head[at])]
    if headers := [at for at in headers if at < first] or headers:
        # A row of units below the names has fewer of them, as has one of group headings above.
        names = [
            {head[at].cells[c] for c in head[at].texts if not _UNIT.fullmatch(head[at].cells[c])}
            for at in headers
        ]
        return max(
            zip(headers, names, strict=True), key=lambda pair: (len(pair[1]), pair[0] * bool(numeric))
        )[0], True
    first %= len(head)
    while first > 0 and is_no_title(head[first - 1]):
        first -= 1  # data whose numbers are missing
    return first, len(head) > first + 1 and _is_numbered_header(head[first], head[first + 1 :])


def _is_numbered_header(row: _HeadRow, below: list[_HeadRow]) -> bool:
    """Whether a row with numbers in it is still a header, as in 0,1,2 or 2019,2020,class."""
    under = {at: {other.cells.get(at, "") for other in below} for at in row.cells}
    for at in row.texts:
        # "No" is likelier a class than a heading, and ID_1 above ID_2 is data.
        text, ids_below = row.cells[at], any(map(names_an_id, under[at]))
        is_heading = (text.isalpha() and label_likeness(text)) or (names_an_id(text) and not ids_below)
        if is_heading and text.lower() != "no" and text not in under[at]:
            return True
    values, last = list(row.numbers.values()), max(row.cells)
    if len(values) < 2 or values != [values[0] // 1 + step for step in range(len(values))]:
        return False
    if last in row.texts and all(last in other.numbers for other in below):
        return True
    # pandas numbers its columns from 0. In whole-number data the same row is likelier to be a point.
    fractions = any(value % 1 for other in below for value in other.numbers.values())
    is_label = row.cells[last] not in under[last] and 2 <= len(under[last]) <= len(below) / 2
    return fractions and is_label and all(row.cells[at].isdecimal() for at in row.numbers)


def _read_orange(rows: list[_HeadRow], schema: Schema) -> int:
    """Orange has a row of types under the header, then one of roles unless it is blank. Counts those rows."""
    types, roles = ([*(row.cells for row in rows), {}, {}])[:2]
    known = [at for at, kind in types.items() if kind in _ORANGE_NUMBER | _ORANGE_OTHER or " " in kind]
    if len(known) < len(types) or len([kind for kind in types.values() if kind in _ORANGE_NUMBER]) < 2:
        return 0
    if not all(
        {word for word in role.split() if "=" not in word} <= _ORANGE_ROLES for role in roles.values()
    ):
        roles = {}
    schema.label = next((at for at, role in roles.items() if {"class", "c"} & {*role.split()}), None)
    schema.categorical = {at for at, kind in types.items() if kind not in _ORANGE_NUMBER} | roles.keys()
    return 1 + bool(roles)


def _aligned(rows: list[Dense], first: int, end: int, separator: str, dropped: Counter[str]) -> list[Dense]:
    """Leaves out rows whose cells may have slipped into the wrong columns."""
    if not first and set(map(len, map(itemgetter(1), rows))) == {end}:
        return rows
    kept: list[Dense] = []
    for line, cells in rows:
        if len(cells) > end and any(cells[end:]):
            dropped[MORE] += 1
        elif len(cells) < (end if separator == " " else min(end, first + 2)):
            dropped[FEWER] += 1
        else:
            kept.append((line, [*cells[first:end], *[""] * (end - len(cells))]))
    return kept


def _without_totals(batches: Iterator[list[Dense]], dropped: Counter[str]) -> Iterator[list[Dense]]:
    """Totals at the foot of the table would pass for far-off points."""

    def heading(row: Dense) -> str:
        return str(next((cell for cell in row[1] if cell != ""), ""))

    top: list[Dense] = []
    last: list[Dense] = []
    for batch in batches:
        top += batch[: HEAD_ROWS - len(top)]
        rows, last = last + batch, (last + batch[-3:])[-3:]
        yield rows[:-3]
    # "Average" can also be a class, and is then found in other rows as well.
    counts = Counter(map(heading, dict([*top, *last]).items()))
    while len(last) > 1 and _TOTAL.fullmatch(heading(last[-1])) and counts[heading(last[-1])] == 1:
        dropped["a total or average below the table"] += bool(last.pop())
    yield last
