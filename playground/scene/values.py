"""How each kind of setting reads from text and writes to it, in links, files and controls alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playground.ratio import Ratio, as_float
from playground.text import exact, number

LARGEST = 1e30
MAX_NAME_LENGTH = 80
MAX_FRACTIONS = 200
MAX_LESSON_LENGTH = 60_000
"""The name of a sheet of exercises is the sheet itself."""
# The joiners and direction marks are unseen, but part of how Persian, Hindi or an emoji is spelled.
SPELLING = "\u200c\u200d\u200e\u200f"


class SceneError(ValueError):
    """A link, file or edit that cannot be used. The message is for the user."""


@dataclass(frozen=True)
class Kind:
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def quoted(text: object) -> str:
    shown = printable(str(text))
    return f"“{shown[:30]}{'…' if len(shown) > 30 else ''}”"


def printable(text: str, most: int = MAX_NAME_LENGTH) -> str:
    return "".join(letter if letter.isprintable() or letter in SPELLING else " " for letter in text[:most])


def read_number(text: str, low: float = -LARGEST, high: float = LARGEST) -> float:
    try:
        value = as_float(text)
    except ValueError:
        hint = " (write decimals with a point)" if "," in text else ""
        raise SceneError(f"{quoted(text)} is not a number{hint}") from None
    if not low <= value <= high:
        raise SceneError(f"{quoted(text)} is not between {number(low)} and {number(high)}")
    return value or 0.0


def read_number_list(text: str, *lengths: int) -> tuple[float, ...]:
    parts = text.split(",", max(lengths))
    if len(parts) not in lengths:
        raise SceneError(f"{quoted(text)} is not {lengths[0]} numbers with commas between them")
    return tuple(map(read_number, parts))


def write_numbers(values: tuple[float, ...] | None) -> str:
    return ",".join(map(exact, values or ()))


def real(low: float, high: float) -> Kind:
    return Kind(lambda text: read_number(text, low, high), exact)


def whole(low: int, high: int) -> Kind:
    def read(text: str) -> int:
        value = read_number(text, low, high)
        if not value.is_integer():
            raise SceneError(f"{quoted(text)} is not a whole number")
        return int(value)

    return Kind(read)


def one_of(*options: str) -> Kind:
    def read(text: str) -> str:
        if text.lower() not in options:
            raise SceneError(f"{quoted(text)} is not one of {', '.join(filter(None, options))}")
        return text.lower()

    return Kind(read)


def subset_of(*options: str) -> Kind:
    return Kind(
        lambda text: frozenset(map(one_of(*options).read, filter(None, text.split(",")))),
        lambda chosen: ",".join(option for option in options if option in chosen),
    )


def optional_numbers(length: int) -> Kind:
    return Kind(lambda text: read_number_list(text, length) if text else None, write_numbers)


def _read_fractions(text: str) -> tuple[Ratio, ...]:
    values = {read_number(part) for part in text.split(",", MAX_FRACTIONS) if part}
    return tuple(sorted(value for value in values if isinstance(value, Ratio)))


FRACTIONS = Kind(_read_fractions, write_numbers)
SWITCH = Kind(lambda text: one_of("on", "off").read(text) == "on", lambda on: "on" if on else "off")
NAME = Kind(printable)


def long_text(most: int) -> Kind:
    return Kind(lambda text: printable(text, most))
