"""Numbers as on a blackboard."""

import math
from collections.abc import Iterable

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float | None) -> str:
    """1, −3, 1.414, 0.000889, 7.27×10⁻⁷. Three decimals, or three digits where that says more."""
    if value is None or math.isnan(value):
        return "—"
    size = abs(value)
    if math.isinf(size):
        digits = "∞"
    elif size == 0:
        digits = "0"
    elif 0.1 <= size < 1e9:
        digits = f"{size:.3f}".rstrip("0").rstrip(".")
    elif 1e-4 <= size < 0.1:
        digits = f"{size:.3g}"
    else:
        mantissa, exponent = f"{size:.2e}".split("e")
        digits = f"{float(mantissa):g}×10{str(int(exponent)).translate(SUPERSCRIPT)}".removeprefix("1×")
    return "−" + digits if value < 0 else digits


def vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def exact(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def label(sign: float) -> str:
    return "+1" if sign > 0 else "−1"
