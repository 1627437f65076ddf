"""Numbers as people write them: 1,234.5 or 1.234,5 or (12) or 45 %."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from playground.arrays import Floats

# Only a workbook or a matrix has cells that are known to be numbers.
Cell = str | float

_MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "<null>", "none", "nil", "missing", "\\n"}
_MISSING |= {"?", ".", "..", "-", "--", "–", "—", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"}
# The usual case, with one reading. Numbers like 1.234 and 1,234 are left out, as they might be 1234.
_PLAIN = re.compile(r"[-+]?(?![1-9]\d{0,2}[.,]\d{3}$)(?:\d++(?:[.,]\d++)?|\.\d++)(?:[eE][-+]?\d++)?", re.A)
_INFINITE = re.compile(r"[-+]?(?:inf|infinity|∞)", re.IGNORECASE | re.ASCII)
_TO_ASCII = {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_TO_ASCII |= dict.fromkeys(map(ord, "−–‐‑"), "-") | dict.fromkeys(map(ord, "\xa0\u2009\u202f'’"), " ")
_DRESSED = re.compile(
    r"""(?P<sign>[-+(]?)\ ?(?P<currency>[$€£¥₹]?)\ ?(?P<inner_sign>-?)
    (?P<digits>[.,]?[0-9]++(?:[.,\ ][0-9]++)*+\.?)(?:[eEdD](?P<exponent>[-+]?[0-9]++))?
    \ ?(?P<unit>(?:[%°$€£¥₹]|[^\W\d_])(?:[^\W0-9]|[/°]){0,7})?(?P<end>[-)]?)""",
    re.VERBOSE,
)
# Groups of two before the last are the Indian style: 12,34,567.
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[, ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:[.]\d*)?")
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,\d*)?")


class Number(NamedTuple):
    """A cell's value under each decimal mark; None where it is not a number under that mark."""

    point: float | None
    comma: float | None
    unit: str = ""


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell + 0.0).removesuffix(".0")


def is_missing(cell: Cell) -> bool:
    return cell.lower() in _MISSING if isinstance(cell, str) else math.isnan(cell)


def read_cell(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number(cell, cell)
    if _PLAIN.fullmatch(cell):
        value = float(cell.replace(",", "."))
        return Number(None if "," in cell else value, None if "." in cell else value)
    cell = cell.translate(_TO_ASCII).strip() if len(cell) <= 400 else ""
    if not (parts := _DRESSED.fullmatch(cell)):
        return Number(math.inf, math.inf) if _INFINITE.fullmatch(cell) else None
    sign, currency, inner_sign, digits, exponent, unit, end = parts.groups("")
    if (signs := sign + inner_sign + end) not in ("", "+", "-", "()"):
        return None
    number = f"{'-' if signs in ('-', '()') else ''}{digits.replace(' ', '')}e{exponent or 0}"
    point = float(number.replace(",", "")) if _WITH_POINT.fullmatch(digits) else None
    comma = float(number.replace(".", "").replace(",", ".")) if _WITH_COMMA.fullmatch(digits) else None
    return None if point is None and comma is None else Number(point, comma, currency + unit)


def plain_numbers(cells: Sequence[Cell], mark: str) -> Floats:
    """NaN for each cell that is more than digits with this decimal mark, or with none if that is empty."""
    if set(map(type, cells)) != {str}:
        return np.array([math.nan if isinstance(cell, str) else cell for cell in cells])
    decimals = rf"(?:[{mark}]\d++)?+" if mark else ""
    number = rf"[-+]?+\d++{decimals}(?:[eE][-+]?+\d++)?+\0"
    text = re.sub(
        rf"\0(?!{number})[^\0]*+(?=\0)",
        "\0nan",
        "\0".join(["", *cast("list[str]", cells), ""]),
        flags=re.ASCII,
    )
    numbers = np.fromstring(text.replace(",", ".").replace("\0", " "), sep=" ")
    return numbers if len(numbers) == len(cells) else np.full(len(cells), np.nan)


def read_column(cells: Sequence[Cell], plain: int = 0) -> tuple[dict[Cell, Number], set[str]]:
    """Each distinct cell that is a number, and the decimal marks that they prove to be in use.

    The column has `plain` more cells, which are numbers without a unit.
    """
    readings = {cell: reading for cell in dict.fromkeys(cells) if (reading := read_cell(cell))}
    if any(reading.unit for reading in readings.values()):
        # 5 cm and 5 mm must not become the same coordinate.
        units = Counter(readings[cell].unit for cell in cells if cell in readings) + Counter({"": plain})
        usual = max(units, key=lambda unit: (units[unit], unit != ""))
        readings = {cell: reading for cell, reading in readings.items() if reading.unit in ("", usual)}
    marks = {"," if point is None else "." if comma is None else "" for point, comma, _ in readings.values()}
    return readings, marks - {""}
