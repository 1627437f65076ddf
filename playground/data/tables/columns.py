"""Guessing which columns hold the label and the two features."""

from collections.abc import Collection
from itertools import pairwise

from playground.data.tables.errors import TableError, listed
from playground.data.tables.names import label_likeness, names_an_id
from playground.data.tables.numbers import read_column
from playground.data.tables.table import Table

_MAX_CLASSES = 30
_JUDGED_ROWS = 30
_AXIS_NAMES = {"x", "y", "x1", "x2", "x₁", "x₂"}


def guess_label(table: Table, taken: Collection[int]) -> int:
    if table.is_libsvm and 0 not in taken:
        return 0
    free = [
        column for column in range(len(table.columns)) if column not in taken and not _is_id(table, column)
    ]
    features = [column for column in free if table.profiles[column].is_numeric]

    def merit(column: int) -> tuple[float, ...]:
        profile, name = table.profiles[column], table.headings[column]
        # Beside "x", "y" is a coordinate. Beside "x1" and "x2", it is the label.
        is_y = name.lower() == "y" and "x" not in map(str.lower, table.headings)
        return (
            len(features) - (column in features) >= 2 - len(taken),
            label_likeness(name) or is_y,
            profile.distinct >= 2,
            2 * profile.filled >= table.row_count,
            profile.distinct < profile.sampled,
            column == free[-1] and profile.distinct == 2,
            not profile.is_numeric,
            column == free[-1] and 2 * profile.distinct <= profile.sampled,
            -profile.distinct,
            column,
        )

    def could_be_label(column: int) -> bool:
        profile = table.profiles[column]
        discrete = not profile.is_numeric or profile.is_whole or profile.distinct <= 2
        few = profile.distinct <= _MAX_CLASSES or label_likeness(table.headings[column]) > 0
        return discrete and few and profile.distinct > 0

    candidates = list(filter(could_be_label, free))
    if not candidates or len(table.columns) < 3:
        raise TableError(
            f"No column looks like a label among {listed(table.columns)}. "
            "The table needs two columns of numbers, and one with the class of each row."
        )
    return max(candidates, key=merit)


def guess_features(table: Table, taken: Collection[int], count: int) -> list[int]:
    def merit(column: int) -> tuple[float, ...]:
        profile = table.profiles[column]
        return (
            not _looks_like_id(table, column),
            profile.distinct > 1,
            2 * profile.filled >= table.row_count,
            table.headings[column].lower() in _AXIS_NAMES,
            profile.distinct > 2 or profile.sampled < 10,
        )

    free = [column for column in table.numeric_columns if column not in taken and not _is_id(table, column)]
    if len(free) < count:
        found = listed([table.columns[column] for column in table.numeric_columns]) or "none"
        raise TableError(
            f"The table needs two columns of numbers besides the label and any ID (found: {found}). "
            "Add one, or choose the columns yourself."
        )
    return sorted(sorted(free, key=merit, reverse=True)[:count])


def _is_id(table: Table, column: int) -> bool:
    name = table.headings[column]
    if not name:
        return table.has_header and column == 0 and table.profiles[0].is_whole
    # "class_id" repeats its values, and is a label.
    return names_an_id(name) and not label_likeness(name)


def _looks_like_id(table: Table, column: int) -> bool:
    """By its values alone, so it is still used if there is nothing else: x can be 1, 2, 3."""
    profile = table.profiles[column]
    if table.is_libsvm or not profile.is_whole or table.headings[column].lower() in _AXIS_NAMES:
        return False
    values = read_column(table.top(column, _JUDGED_ROWS)).values
    steps = [b - a for a, b in pairwise(values)]
    if len(steps) >= 2 and all(step == 1 for step in steps):
        return True
    if column > 0 or len(steps) < 5 or profile.distinct < 0.9 * profile.sampled:
        return False
    return all(step > 0 for step in steps) or (not table.has_header and min(values) >= 1_000)
