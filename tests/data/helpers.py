from typing import NamedTuple

from playground.data.tables.guess import guess_classes
from playground.data.tables.numbers import cell_text
from playground.data.tables.points import Selection


class Chosen(NamedTuple):
    x: int
    y: int
    label: int | None
    positive: str
    negative: str | None


def chosen(table, x=None, y=None, label=None, positive=None, negative=None):
    selection = Selection(table, x, y, label)
    classes = guess_classes(selection.classes, selection.codes, positive, negative)
    return Chosen(selection.x, selection.y, selection.label, *classes)


def preview(table, rows):
    columns = [table.cells(column, table.top[:rows]) for column in range(len(table.columns))]
    return [list(map(cell_text, row)) for row in zip(*columns, strict=True)]
