"""Which columns and classes of a table become the points."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from playground.data.tables.columns import guess_features, guess_label
from playground.data.tables.errors import TableError, listed, quoted
from playground.data.tables.labels import class_key, positiveness
from playground.data.tables.table import Table


class Rest(Enum):
    REST = "the rest"


REST: Final = Rest.REST
"""As `negative`: every class but the positive one."""

EXPORTED_LABEL = 2
EXPORTED_CLASSES = ["-1", "1"]


@dataclass(frozen=True)
class Selection:
    x: int
    y: int
    label: int
    positive: str
    negative: str | None
    """None stands for all the other classes."""


def guess_selection(
    table: Table,
    x: str | int | None = None,
    y: str | int | None = None,
    label: str | int | None = None,
    positive: str | float | None = None,
    negative: str | float | Rest | None = None,
) -> Selection:
    """Fills in whatever is not given. A column is a name or a 0-based position."""
    given = [None if column is None else table.find_column(column) for column in (x, y, label)]
    if table.is_export:
        given = [own if column is None and own not in given else column for own, column in enumerate(given)]
    *features, label_column = given
    taken = [column for column in features if column is not None]
    if label_column is None:
        label_column = guess_label(table, taken)
    guesses = iter(guess_features(table, [*taken, label_column], 2 - len(taken)))
    x_column, y_column = (next(guesses) if column is None else column for column in features)
    return Selection(
        x_column, y_column, label_column, *_guess_classes(table, label_column, positive, negative)
    )


def find_class(table: Table, label: int, names: list[str], wanted: str | float) -> str:
    """The one of `names` that `wanted` spells."""
    if wanted in names:
        return str(wanted)
    key = class_key(str(wanted))
    for name in names:
        if class_key(name) == key:
            return name
    remedy = f"Choose from {listed(names)}." if names else "It is empty, so choose another."
    raise TableError(f"There is no class {quoted(wanted)} in column {quoted(table.columns[label])}. {remedy}")


def implied_classes(table: Table, label: int) -> list[str]:
    """A saved scene has both classes, even when one of them has no points."""
    return EXPORTED_CLASSES if table.is_export and label == EXPORTED_LABEL else []


def _guess_classes(
    table: Table, label: int, positive: str | float | None, negative: str | float | Rest | None
) -> tuple[str, str | None]:
    sizes = dict.fromkeys(implied_classes(table, label), 0) | dict(table.classes(label))
    names = list(sizes)
    if len(names) < 2:
        found = f"only the class {listed(names)}" if names else "no classes"
        raise TableError(
            f"Column {quoted(table.columns[label])} has {found}. Choose a label column with two."
        )
    other = None if negative is None or negative is REST else find_class(table, label, names, negative)
    if positive is not None:
        return find_class(table, label, names, positive), other
    largest = sorted((name for name in names if name != other), key=sizes.__getitem__, reverse=True)[:2]
    first, *second = sorted(sorted(largest, key=names.index), key=positiveness, reverse=True)
    return first, second[0] if negative is None else other
