"""Which columns and classes become the points, with a guess for whatever is not given."""

from collections.abc import Collection
from enum import Enum
from itertools import pairwise
from typing import Final

import numpy as np

from playground.arrays import Ints
from playground.data.tables.errors import TableError, listed, quoted
from playground.data.tables.names import class_key, label_likeness, names_an_id, positiveness
from playground.data.tables.numbers import read_column
from playground.data.tables.table import Table

Rest = Enum("Rest", {"REST": "the rest"})
REST: Final = Rest.REST
"""As `negative`: every class but the positive one."""
_AXIS_NAMES = {"x", "y", "x1", "x2", "x₁", "x₂"}


def guess_label(table: Table, taken: Collection[int]) -> int | None:
    """None if the table has no labels."""
    declared = 2 if table.is_export else table.schema.label
    if declared is not None and declared not in taken:
        return declared
    free = [at for at in range(len(table.columns)) if at not in taken and not _is_id(table, at)]
    features = [at for at in free if table.profiles[at].is_numeric]

    def could_be_label(at: int) -> bool:
        profile, named = table.profiles[at], label_likeness(table.headings[at])
        discrete = not profile.is_numeric or profile.is_whole or profile.distinct <= 2
        is_binary = profile.distinct <= 2 < profile.filled
        is_needed = at in features and len(features) + len(taken) < 3 and not (named or is_binary)
        repeats = profile.distinct <= min(30, max(profile.filled - 1, 3))
        return discrete and not is_needed and profile.distinct > 0 and (repeats or named > 0)

    def merit(at: int) -> tuple[float, ...]:
        profile, name = table.profiles[at], table.headings[at]
        # Beside "x", "y" is a coordinate. Beside "x1" and "x2", it is the label.
        is_y = name.lower() == "y" and "x" not in map(str.lower, table.headings)
        usable = profile.distinct >= 2, 2 * profile.filled >= table.sampled, profile.distinct < profile.filled
        is_last, is_text = at == free[-1], not profile.is_numeric
        typical = (
            is_last and profile.distinct == 2,
            is_text,
            is_last and 2 * profile.distinct <= profile.filled,
        )
        return label_likeness(name) or is_y, *usable, *typical, -profile.distinct, at

    return max(filter(could_be_label, free), key=merit, default=None)


def guess_features(table: Table, taken: Collection[int | None], count: int) -> list[int]:
    def merit(at: int) -> tuple[bool, ...]:
        profile, is_measure = table.profiles[at], at not in table.schema.categorical
        usable = (
            is_measure,
            not _looks_like_id(table, at),
            profile.distinct > 1,
            2 * profile.filled >= table.sampled,
        )
        return *usable, table.headings[at].lower() in _AXIS_NAMES, profile.distinct > 2 or profile.filled < 10

    numeric = [at for at, profile in enumerate(table.profiles) if profile.is_numeric]
    free = [at for at in numeric if at not in taken and not _is_id(table, at)]
    if len(free) < count:
        found = listed([table.columns[at] for at in numeric]) or "none"
        raise TableError(
            f"The table needs two columns of numbers besides the label and any ID (found: {found}). "
            "Add one, or choose the columns yourself."
        )
    return sorted(sorted(free, key=merit, reverse=True)[:count])


def guess_classes(
    names: list[str], codes: Ints, positive: str | float | None, negative: str | float | Rest | None
) -> tuple[str, str | None]:
    """Class +1, and class −1 or None for all the rest."""
    other = None if negative is None or isinstance(negative, Rest) else _find_class(names, negative)
    if positive is not None or len(names) < 2:
        return _find_class(names, names[0] if positive is None else positive), other
    by_size = np.argsort(-np.bincount(codes[codes >= 0], minlength=len(names)), kind="stable").tolist()
    largest = [names[code] for code in sorted([code for code in by_size[:3] if names[code] != other][:2])]
    first, *second = sorted(largest, key=positiveness, reverse=True)
    return first, second[0] if negative is None else other


def _find_class(names: list[str], wanted: str | float) -> str:
    for name in [wanted] if wanted in names else (n for n in names if class_key(n) == class_key(str(wanted))):
        return str(name)
    raise TableError(f"There is no class {quoted(wanted)} among the labels. Choose from {listed(names)}.")


def _is_id(table: Table, at: int) -> bool:
    if name := table.headings[at]:
        return names_an_id(name) and not label_likeness(name)  # "class_id" is a label
    return at == 0 and any(table.headings) and table.profiles[0].distinct == table.sampled


def _looks_like_id(table: Table, at: int) -> bool:
    """By its values alone, so it is still used if there is nothing else: x can be 1, 2, 3."""
    profile, readings = table.profiles[at], read_column(cells := table.cells(at, table.top))[0]
    values = [readings[cell].point or 0 for cell in cells if cell in readings]
    steps = [b - a for a, b in pairwise(values)]
    # R calls its row numbers X.
    is_axis = (
        table.headings[at].lower() in _AXIS_NAMES and len(_AXIS_NAMES & {*map(str.lower, table.headings)}) > 1
    )
    if not profile.is_whole or len(steps) < 2 or is_axis:
        return False
    is_key = at == 0 and len(steps) >= 5 and profile.distinct >= 0.9 * profile.filled
    return set(steps) == {1} or (
        is_key and (min(steps) > 0 or (min(values) >= 1_000 and not any(table.headings)))
    )
