"""Numbers as on a blackboard."""

import math
import re
from collections.abc import Iterable

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float | None, more: int = 0) -> str:
    """1, −3, 1.414, 0.000889, 7.27×10⁻⁷. Three decimals, or three digits where that says more."""
    if value is None or math.isnan(value):
        return "—"
    size = abs(value)
    if math.isinf(size):
        digits = "∞"
    elif size == 0:
        digits = "0"
    elif 0.1 <= size < 1e9:
        digits = f"{size:.{3 + more}f}".rstrip("0").rstrip(".")
    elif 1e-4 <= size < 0.1:
        digits = f"{size:.{3 + more}g}"
    else:
        mantissa, exponent = f"{size:.{2 + more}e}".split("e")
        digits = f"{exact(float(mantissa))}×10{str(int(exponent)).translate(SUPERSCRIPT)}".removeprefix("1×")
    return "−" + digits if value < 0 else digits


def vector(values: Iterable[float], more: int = 0) -> str:
    return f"({', '.join(number(value, more) for value in values)})"


def exact(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e").replace("e-0", "e-")


def typed(value: float) -> str:
    """For a narrow box: 0.25, 10000, 1e6, 0.666667. It is rounded only if it has over six digits."""
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.6g}")


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def label(sign: float) -> str:
    return "+1" if sign > 0 else "−1"
