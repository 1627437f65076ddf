"""A fraction that was typed. It serves as a float everywhere, and the exact solver still knows it."""

import re
from fractions import Fraction
from typing import Any

_PART = r"\s*([-+]?(?:\d{1,15}(?:\.\d{0,15})?|\.\d{1,15}))\s*"
_QUOTIENT = re.compile(f"{_PART}/{_PART}", re.ASCII)


class Ratio(float):
    """Like a `Fraction`, it is not equal to the float nearest to it."""

    fraction: Fraction

    def __new__(cls, fraction: Fraction) -> "Ratio":
        made = super().__new__(cls, fraction)
        made.fraction = fraction
        return made

    def __eq__(self, other: object) -> bool:
        return bool(self.fraction == getattr(other, "fraction", other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.fraction)

    def __repr__(self) -> str:
        return str(self.fraction)

    def __reduce__(self) -> tuple[type, tuple[Fraction]]:
        return Ratio, (self.fraction,)


def as_typed(value: float) -> Fraction:
    """The fraction that was given, or else the shortest decimal that rounds to the float."""
    return value.fraction if isinstance(value, Ratio) else Fraction(repr(float(value)))


def as_float(value: Any) -> float:
    """A number or its text, such as 2/3, with nothing lost. It raises what `float` does."""
    if isinstance(value, str) and (found := _QUOTIENT.fullmatch(value.replace("−", "-"))):
        if not Fraction(found[2]):
            raise ValueError("division by zero")
        value = Fraction(found[1]) / Fraction(found[2])
    if isinstance(value, Fraction):
        is_decimal = value.denominator <= 10**6 and as_typed(float(value)) == value
        return float(value) if is_decimal else Ratio(value)
    if isinstance(value, Ratio):
        return value
    return float(value.replace("−", "-") if isinstance(value, str) else value)
