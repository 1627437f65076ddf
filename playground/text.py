"""Numbers as on a blackboard."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from playground.ratio import Ratio

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float | None, more: int = 0) -> str:
    """1, −3, 1.414, 0.000889, 7.27×10⁻⁷. Three decimals, or three digits where that says more."""
    if value is None or math.isnan(value):
        return "—"
    if isinstance(value, Ratio) and is_short(value.fraction):
        return fraction(value.fraction)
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
    if isinstance(value, Ratio):
        return repr(value)
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e").replace("e-0", "e-")


def typed(value: float, digits: int = 6) -> str:
    """For a narrow box: 0.25, 10000, 1e6, 0.666667. It is rounded only if it has more digits."""
    if isinstance(value, Ratio):
        return repr(value)
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")


def fits_three_decimals(value: Fraction) -> bool:
    return 1_000 % value.denominator == 0


def is_short(value: Fraction) -> bool:
    """Whether it reads best as a fraction. A whole number does not, and nor does 0.1 or 0.04."""
    over = value.denominator
    return 1 < over < 100 and abs(value.numerator) < 1_000 and over not in (10, 20, 25, 50)


def is_plain(value: Fraction) -> bool:
    """Whether `fraction` gives it exactly."""
    return is_short(value) or (
        Fraction(f"{float(value):.3f}") == value and (abs(value) < 1e9 and not 0 < abs(value) < 1e-3)
    )


def fraction(value: Fraction) -> str:
    """−7/3 where that is short, and otherwise as `number`."""
    return str(value).replace("-", "−") if is_short(value) else number(float(value))


def surd(square: Fraction) -> tuple[Fraction, int] | None:
    """√square as a fraction times the root of a whole number, if that is short."""
    inside, outside = square.numerator * square.denominator, 1
    if not 0 < inside < 10**7:
        return None
    for factor in range(2, math.isqrt(inside) + 1):
        while inside % factor**2 == 0:
            inside, outside = inside // factor**2, outside * factor
        if factor**2 > inside:
            break
    times = Fraction(outside, square.denominator)
    return (times, inside) if inside < 200 and max(times.numerator, times.denominator) < 100 else None


def square_root(square: Fraction) -> float:
    """The square itself may be too large for a float."""
    return float((Decimal(square.numerator) / square.denominator).sqrt())


def root(square: Fraction) -> str:
    """3√2/2 where that is short, and otherwise as `number`."""
    if (found := surd(square)) is None:
        return number(square_root(square))
    (top, over), inside = found[0].as_integer_ratio(), found[1]
    return (
        fraction(found[0]) if inside == 1 else f"{top if top > 1 else ''}√{inside}" + f"/{over}" * (over > 1)
    )


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def in_words(names: Iterable[str]) -> str:
    """A, B and C."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def label(sign: float) -> str:
    return "+1" if sign > 0 else "−1"


def percent(share: float) -> str:
    """0% and 100% mean none and all."""
    text = "—" if math.isnan(share) else f"{round(100 * share, 1):g}%"
    return {"0%": "under 0.1%", "100%": "over 99.9%"}.get(text, text) if 0 < share < 1 else text
