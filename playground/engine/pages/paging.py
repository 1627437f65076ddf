"""Long tables, a page at a time."""

from dataclasses import dataclass

from playground.engine.editor import ROWS_PER_PAGE


@dataclass(frozen=True)
class Paging:
    total: int
    wanted: int

    @property
    def last(self) -> int:
        return max(self.total - 1, 0) // ROWS_PER_PAGE

    @property
    def number(self) -> int:
        return min(self.wanted, self.last)

    @property
    def rows(self) -> range:
        return range(self.total)[self.number * ROWS_PER_PAGE :][:ROWS_PER_PAGE]
