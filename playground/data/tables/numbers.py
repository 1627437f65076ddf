"""Numbers as people write them: 1,234.5 or 1.234,5 or (12) or 45 %."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playground.data.tables.source import Cell

_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "none", "nil", "missing", "\\n", "?", ".", ".."}
    | {"-", "--", "–", "—", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
_LONGEST = 400

# The usual case, with one reading. Numbers like 1.234 and 1,234 are left out, as they might be 1234.
_PLAIN = re.compile(
    r"[-+]?(?![1-9]\d{0,2}[.,]\d{3}$)(?:\d++(?:[.,]\d++)?|\.\d++)(?:[eE][-+]?\d++)?", re.ASCII
)
_INFINITE = re.compile(r"[-+]?(?:inf|infinity|∞)", re.IGNORECASE | re.ASCII)
_TO_ASCII = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–‐‑"), ord("-"))
    | dict.fromkeys(map(ord, "\xa0\u2009\u202f'’"), ord(" "))
)
_DRESSED = re.compile(
    r"""(?P<sign>[-+(]?)\ ?(?P<currency>[$€£¥₹]?)\ ?(?P<inner_sign>-?)
    (?P<digits>[.,]?[0-9]++(?:[.,\ ][0-9]++)*+\.?)(?:[eEdD](?P<exponent>[-+]?[0-9]++))?
    \ ?(?P<unit>(?:[%°$€£¥₹]|[^\W\d_])(?:[^\W0-9]|[/°]){0,7})?(?P<end>[-)]?)""",
    re.VERBOSE,
)


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    # Groups of two before the last are the Indian style: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ]\d{{3}})+|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(rf"(?:\d*|{grouped})(?:[{decimal}]\d*)?")


_WITH_POINT, _WITH_COMMA = _grammar(".", ","), _grammar(",", ".")


class Reading(NamedTuple):
    """A cell's value under each decimal mark; None where it is not a number under that mark."""

    point: float | None
    comma: float | None
    unit: str = ""


def is_missing(cell: Cell) -> bool:
    return cell.lower() in _MISSING if isinstance(cell, str) else math.isnan(cell)


def is_number(cell: Cell) -> bool:
    return read_cell(cell) is not None


def read_cell(cell: Cell) -> Reading | None:
    if not isinstance(cell, str):
        return Reading(cell, cell)
    if len(cell) > _LONGEST:
        return None
    if _PLAIN.fullmatch(cell):
        value = float(cell.replace(",", "."))
        return Reading(None if "," in cell else value, None if "." in cell else value)
    cell = cell.translate(_TO_ASCII).strip()
    parts = _DRESSED.fullmatch(cell)
    if parts is None:
        return Reading(math.inf, math.inf) if _INFINITE.fullmatch(cell) else None
    sign, currency, inner_sign, digits, exponent, unit, end = parts.groups("")
    signs = sign + inner_sign + end
    if signs not in ("", "+", "-", "()"):
        return None
    number = f"{'-' if signs in ('-', '()') else ''}{digits.replace(' ', '')}e{exponent or 0}"
    point = float(number.replace(",", "")) if _WITH_POINT.fullmatch(digits) else None
    comma = float(number.replace(".", "").replace(",", ".")) if _WITH_COMMA.fullmatch(digits) else None
    return None if point is None and comma is None else Reading(point, comma, currency + unit)


@dataclass(frozen=True)
class Numbers:
    """A column's cells as numbers, NaN for any that is not one."""

    values: list[float]
    """With a decimal point, where a cell allows both marks."""
    with_comma: dict[int, float]
    """The other value of each cell that allows both."""
    marks: set[str]
    """The decimal marks that the remaining cells prove to be in use."""


def read_column(cells: Sequence[Cell]) -> Numbers:
    values = [math.nan] * len(cells)
    with_comma: dict[int, float] = {}
    units: dict[int, str] = {}
    marks: set[str] = set()
    for index, cell in enumerate(cells):
        # The first two branches are only short cuts past read_cell, which takes three times as long.
        if not isinstance(cell, str):
            values[index] = cell
        elif _PLAIN.fullmatch(cell):
            values[index] = float(cell.replace(",", "."))
            marks.add("." if "." in cell else "," if "," in cell else "")
        elif reading := read_cell(cell):
            point, comma, unit = reading
            if unit:
                units[index] = unit
            if point is not None:
                values[index] = point
                if comma is None:
                    marks.add(".")
                elif comma != point:
                    with_comma[index] = comma
            elif comma is not None:
                values[index] = comma
                marks.add(",")
    if units:
        # 5 cm and 5 mm must not become the same coordinate.
        bare = len(values) - sum(map(math.isnan, values)) - len(units)
        usual, count = Counter(units.values()).most_common(1)[0]
        for index, unit in units.items():
            if unit != usual or count < bare:
                values[index] = math.nan
                with_comma.pop(index, None)
    return Numbers(values, with_comma, marks - {""})
