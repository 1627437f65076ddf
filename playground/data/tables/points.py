"""The labelled points that chosen columns and classes take from a table."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from playground.arrays import Flags, Floats, Ints
from playground.data.tables.errors import MAX_BYTES, TableError, quoted
from playground.data.tables.guess import REST, Rest, guess_classes, guess_features, guess_label
from playground.data.tables.names import tidy
from playground.data.tables.reading import read_table
from playground.data.tables.table import NO_CLASS, Table

Column = str | int | None


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: Ints
    x_name: str
    y_name: str
    positive_name: str
    negative_name: str
    dropped: dict[str, int]
    """How many rows were left out, by reason. Each row counts once."""
    encoding: str
    """What the text was taken to be, unless that is Unicode."""

    @property
    def suggest_standardising(self) -> bool:
        narrow, wide = sorted(np.ptp(self.X / 2, axis=0).tolist())  # halved, so that it cannot overflow
        return bool(0 < narrow < wide / 10)


def read_points(
    path: str | os.PathLike[str],
    x: Column = None,
    y: Column = None,
    label: Column = None,
    positive: str | float | None = None,
    negative: str | float | Rest | None = None,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Points:
    """Reads two features and two classes from a table, and guesses whatever is not given.

    A column is its name or its 0-based position. With `positive` alone, all other classes are negative.
    """
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot open “{path}”: {error.strerror}. Check the path.") from error
    table = read_table(data, sheet=sheet, decimal=decimal, header=header, encoding=encoding)
    return Selection(table, x, y, label).points(positive, negative)


class Selection:
    """Two columns of numbers and one of labels, if there is one and it is wanted."""

    def __init__(
        self, table: Table, x: Column = None, y: Column = None, label: Column = None, labelled: bool = True
    ) -> None:
        *axes, given = (None if column is None else table.find_column(column) for column in (x, y, label))
        if table.is_export:
            axes = [own if at is None and own not in (*axes, given) else at for own, at in enumerate(axes)]
        taken = [at for at in axes if at is not None]
        self.table, self.label = table, guess_label(table, taken) if given is None and labelled else given
        guesses = iter(guess_features(table, [*taken, self.label], 2 - len(taken)))
        self.x, self.y = (next(guesses) if at is None else at for at in axes)
        if len({self.x, self.y, self.label}) < 3:
            raise TableError("One column is chosen twice. The two axes and the label each need their own.")
        unlabelled = [""], np.zeros(table.row_count, dtype=np.int64)
        self.classes, self.codes = unlabelled if self.label is None else table.labels(self.label)
        self._is_ours = table.is_export and self.label == 2
        if self._is_ours:  # a saved scene has both classes, even when one has no points
            self.classes += [name for name in ("-1", "1") if name not in self.classes]
        if not self.classes:
            raise TableError("The column of labels is empty. Choose another.")

    def points(
        self, positive: str | float | None = None, negative: str | float | Rest | None = None
    ) -> Points:
        table, names, codes = self.table, self.classes, self.codes
        positive, negative = guess_classes(names, codes, positive, negative)
        if positive == negative:
            raise TableError(f"Class {quoted(positive)} is on both sides. Choose two different classes.")
        is_positive = codes == names.index(positive)
        faults = {f"no label in {quoted(table.columns[self.label or 0])}": codes == NO_CLASS}
        if negative is not None:
            faults["in another class"] = ~is_positive & (codes != names.index(negative))
        columns = {at: table.numbers(at) for at in (self.x, self.y)}
        for at, (values, is_text) in columns.items():
            kinds = {
                "not a number": is_text,
                "no value": np.isnan(values),
                "infinite value": np.isinf(values),
            }
            faults |= {f"{kind} in {quoted(table.columns[at])}": rows for kind, rows in kinds.items()}
        needed = [is_positive, ~is_positive] if len(names) > 1 and not self._is_ours else []
        kept, dropped = _sift(table, faults, needed)
        if negative is None:
            others = [names[code] for code in np.unique(codes[kept & ~is_positive])]
            negative = REST.value if len(others) > 1 else "".join(others)
        if self._is_ours:  # the next column has the names
            named = dict(zip(is_positive.tolist(), map(tidy, table.cells(3)), strict=True))
            positive, negative = named.get(True) or positive, named.get(False) or negative
        X = np.column_stack([values[kept] for values, _ in columns.values()])
        y = np.where(is_positive[kept], 1, -1)
        axes = table.columns[self.x], table.columns[self.y]
        return Points(X, y.astype(np.int64), *axes, positive, negative, dropped, table.encoding)


def _sift(table: Table, faults: dict[str, Flags], classes: list[Flags]) -> tuple[Flags, dict[str, int]]:
    """The rows without a fault, and the others counted by their first. No class may lose them all."""
    kept, counts = np.ones(table.row_count, dtype=np.bool_), Counter(table.schema.dropped)
    for reason, faulty in faults.items():
        counts[reason] += int(np.count_nonzero(kept & faulty))
        kept &= ~faulty
    unreadable = sum(count for reason, count in counts.items() if reason.startswith("not a number"))
    if not all((kept & rows).any() for rows in (kept, *classes)) or unreadable > kept.sum():
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in (+counts).items())
        raise TableError(f"Too few rows can be used (left out: {reasons}). Choose other columns or classes.")
    return kept, dict(+counts)
