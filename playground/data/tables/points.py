"""The labelled points that a selection takes from a table."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.data.tables.errors import MAX_BYTES, TableError, quoted
from playground.data.tables.reading import read_table
from playground.data.tables.selection import (
    REST,
    Rest,
    Selection,
    find_class,
    guess_selection,
    implied_classes,
)
from playground.data.tables.table import NO_CLASS, Table

_WIDE_RANGE_RATIO = 10


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    """Shape (n, 2), all finite."""
    y: Ints
    """Shape (n,), +1 or -1."""
    x_name: str
    y_name: str
    positive_name: str
    negative_name: str
    dropped: dict[str, int]
    """How many rows were left out, by reason. Each row counts once."""
    suggest_standardising: bool


def read_points(
    path: str | os.PathLike[str],
    x: str | int | None = None,
    y: str | int | None = None,
    label: str | int | None = None,
    positive: str | float | None = None,
    negative: str | float | Rest | None = None,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
    header: bool | None = None,
) -> Points:
    """Reads two features and two classes from a CSV, TSV, space-separated, LIBSVM or xlsx file.

    A column is its name or its 0-based position, and whatever is not given is guessed.
    With `positive` alone, all other classes are negative. Every refusal is a `TableError`.
    """
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot open “{path}”: {error.strerror}. Check the path.") from error
    table = read_table(data, sheet=sheet, decimal=decimal, header=header)
    return select_points(table, guess_selection(table, x, y, label, positive, negative))


def select_points(table: Table, selection: Selection) -> Points:
    x, y, label = map(table.find_column, (selection.x, selection.y, selection.label))
    if len({x, y, label}) < 3:
        raise TableError("One column is chosen twice. Choose three different ones for x, y and the label.")
    names, codes = table.labels(label)
    names += [name for name in implied_classes(table, label) if name not in names]
    positive = find_class(table, label, names, selection.positive)
    negative = None if selection.negative is None else find_class(table, label, names, selection.negative)
    if positive == negative:
        raise TableError(f"Class {quoted(positive)} is on both sides. Choose two different classes.")

    is_positive = codes == names.index(positive)
    faults = [(f"no label in {quoted(table.columns[label])}", codes == NO_CLASS)]
    if negative is not None:
        faults.append(("in another class", ~is_positive & (codes != names.index(negative))))
    coordinates = []
    for column in (x, y):
        values, is_text = table.numbers(column)
        name = quoted(table.columns[column])
        coordinates.append(values)
        faults += [
            (f"not a number in {name}", is_text),
            (f"no value in {name}", np.isnan(values)),
            (f"infinite value in {name}", np.isinf(values)),
        ]
    kept, dropped = _sift(table, faults)

    X = np.column_stack(coordinates)[kept]
    if negative is None:
        others = np.unique(codes[kept & ~is_positive])
        negative = names[others[0]] if len(others) == 1 else REST.value
    if implied_classes(table, label):
        positive = _exported_name(table, kept & is_positive) or positive
        negative = _exported_name(table, kept & ~is_positive) or negative
    elif is_positive[kept].all() or not is_positive[kept].any():
        lost = negative if is_positive[kept].any() else positive
        raise _nothing_left(f"of {quoted(lost)} ", dropped)
    signs = np.where(is_positive[kept], 1, -1).astype(np.int64)
    return Points(
        X, signs, table.columns[x], table.columns[y], positive, negative, dropped, _ranges_differ(X)
    )


def _sift(table: Table, faults: list[tuple[str, Flags]]) -> tuple[Flags, dict[str, int]]:
    """The rows without a fault, and the others counted by their first."""
    kept = np.ones(table.row_count, dtype=np.bool_)
    counts = Counter(table.dropped)
    for reason, faulty in faults:
        counts[reason] += int(np.count_nonzero(kept & faulty))
        kept &= ~faulty
    dropped = dict(+counts)
    if not kept.any():
        raise _nothing_left("", dropped)
    return kept, dropped


def _nothing_left(which: str, dropped: dict[str, int]) -> TableError:
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in dropped.items())
    because = f" (rows dropped: {reasons})" if reasons else ""
    return TableError(f"No row {which}can be used{because}. Choose other columns or classes.")


def _exported_name(table: Table, rows: Flags) -> str | None:
    """A saved scene has ±1 as its label, and the name of the class in the next column."""
    names, codes = table.labels(table.headings.index("class", 3))
    found = np.unique(codes[rows])
    return names[found[0]] if len(found) == 1 and found[0] != NO_CLASS else None


def _ranges_differ(X: Floats) -> bool:
    # Halving keeps the range of the largest floats finite.
    narrow, wide = sorted((X.max(axis=0) / 2 - X.min(axis=0) / 2).tolist())
    return bool(0 < narrow < wide / _WIDE_RANGE_RATIO)
