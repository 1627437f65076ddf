"""Sorting a column's cells into classes, whichever way each is spelled."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from playground.data.tables.names import folded, tidy
from playground.data.tables.numbers import is_missing, read_cell
from playground.data.tables.source import Cell, cell_text

_POSITIVE = {"+", "yes", "y", "true", "t", "positive", "pos", "pass", "passed", "success", "present", "on"}
_POSITIVE |= {"ja", "oui", "sí", "si", "sim", "tak", "да", "wahr", "vrai", "spam", "malignant", "m"}
_NEGATIVE = re.compile(
    r"-|n|f|false|neg|negative|fail|failed|absent|off|none|normal|control|(?:no|not|non)\b.*"
)


def class_key(cell: Cell) -> Cell:
    """Equal for spellings of one class: Yes and YES, or 1 and +1 and 1.0."""
    if not isinstance(cell, str):
        return cell if math.isfinite(cell) else str(cell)
    text = tidy(cell)
    reading = read_cell(text)
    if reading and not reading.unit:
        # A label like 1,000 is a padded 1 far more often than a thousand.
        value = reading.comma if "," in text and reading.comma is not None else reading.point
        if value is not None and math.isfinite(value):
            return value
    return folded(text).replace("−", "-").removesuffix(".")


def class_names(cells: Sequence[Cell]) -> dict[Cell, str]:
    """The class of each distinct cell that has one, in order of class: numbers first, then text."""
    counts = Counter(cells)
    # These two mean "missing" among numbers, but can be a class.
    real = {"none", "-", "–"} if "+" in counts else {"none"}
    keys = {
        cell: class_key(cell)
        for cell, _ in counts.most_common()
        if not is_missing(cell) or cell_text(cell).lower() in real
    }
    names: dict[Cell, str] = {}
    for cell, key in keys.items():
        if key not in names:
            names[key] = tidy(cell_text(cell)) if isinstance(key, str) else cell_text(key)
    numbers = sorted((cell for cell in keys if not isinstance(keys[cell], str)), key=keys.__getitem__)
    texts = sorted((cell for cell in keys if isinstance(keys[cell], str)), key=keys.__getitem__)
    return {cell: names[keys[cell]] for cell in numbers + texts if names[keys[cell]]}


def positiveness(name: str) -> float:
    """Of two classes, the one that scores higher is the natural +1."""
    key = class_key(name)
    if not isinstance(key, str):
        return key
    return 1 if key in _POSITIVE else -1 if _NEGATIVE.fullmatch(key) else 0
