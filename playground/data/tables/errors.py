"""The limits on a table, and the ways of refusing one."""

from collections.abc import Sequence

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000


class TableError(ValueError):
    """A table cannot be used. The message gives the cause and a remedy."""


class AmbiguousNumbers(TableError):
    """Numbers such as 1,234 can be read in two ways. Giving the decimal mark settles it."""


def too_many_rows() -> TableError:
    return TableError(f"The table is longer than the limit of {MAX_ROWS:,} rows. Keep a sample of the rows.")


def too_many_columns(where: str) -> TableError:
    return TableError(f"{where} goes past the limit of {MAX_COLUMNS:,} columns. Keep only those you need.")


def too_large_unpacked() -> TableError:
    return TableError(
        f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
        "Save only the sheet and the columns you need."
    )


def no_rows() -> TableError:
    return TableError("There are no rows of data. Give one row for each point: two numbers and a label.")


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = str(value)
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"


def listed(names: Sequence[str]) -> str:
    shown = 10
    return ", ".join(map(quoted, names[:shown])) + (" and more" if len(names) > shown else "")
