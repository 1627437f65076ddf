"""The limits on a table, and the ways of refusing one."""

from collections.abc import Sequence

MEGABYTE = 1024 * 1024
MAX_BYTES, MAX_UNPACKED_BYTES = 20 * MEGABYTE, 200 * MEGABYTE
MAX_ROWS, MAX_COLUMNS = 200_000, 1_000


class TableError(ValueError):
    """A table cannot be used. The message gives the cause and a remedy."""

    sheets: Sequence[str] = ()
    """Those of the workbook, where another might do."""


class AmbiguousNumbers(TableError):
    """Numbers such as 1,234 can be read in two ways. Giving the decimal mark settles it."""


def check_size(size: int, limit: int = MAX_BYTES, what: str = "The file") -> None:
    if size > limit:
        raise TableError(
            f"{what} is larger than the limit of {limit // MEGABYTE} MB. Keep only what you need."
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise TableError(f"The table is longer than the limit of {MAX_ROWS:,} rows. Keep a sample of them.")
    if columns > MAX_COLUMNS:
        raise TableError(
            f"The table is wider than the limit of {MAX_COLUMNS:,} columns. Keep those you need."
        )


def quoted(value: object) -> str:
    return f"“{value}”" if len(str(value)) <= 40 else f"“{str(value)[:40]}…”"


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:10])) + (" and more" if len(names) > 10 else "")
