"""From the bytes of a file, in any format, to a table."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from playground.data.tables import declared, workbook
from playground.data.tables.delimited import read_delimited
from playground.data.tables.errors import TableError, check_shape, check_size, quoted
from playground.data.tables.layout import MISSHAPEN, find_table
from playground.data.tables.table import Table

# A table has too few words to tell code pages apart: offered more, the library misreads “año” and “µm”.
_GUESSED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def read_table(
    data: bytes,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Table:
    """The content decides the format. The arguments are those of `read_points`."""
    check_size(len(data))
    if decimal not in (None, ".", ","):
        raise TableError(f"The decimal mark cannot be {quoted(decimal)}. Give “.” or “,”.")
    if data.startswith(workbook.SIGNATURES):
        table = workbook.read_workbook(data, sheet, lambda rows: Table(*find_table(rows, header), decimal))
    elif re.match(rb"MATLAB \d\.\d MAT-file", data):
        table = Table(*declared.read_matlab(data), decimal)
    else:
        table = _read_text(data, decimal, header, encoding)
    dropped = table.schema.dropped
    if (misshapen := sum(dropped[reason] for reason in MISSHAPEN)) >= max(table.row_count, 1):
        raise TableError(
            f"This does not read as one table: {misshapen:,} of {misshapen + table.row_count:,} rows have "
            f"{max(MISSHAPEN, key=dropped.__getitem__)}. Keep one table, with one separator throughout."
        )
    if not table.row_count:
        raise TableError("There are no rows of data. Give one row for each point: two numbers and a label.")
    return table


def _read_text(data: bytes, decimal: str | None, header: bool | None, encoding: str | None) -> Table:
    import chardet

    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_GUESSED)
    if not (used := encoding or guess["encoding"]):
        raise TableError(f"This file is neither text nor a workbook ({guess['mime_type']}). Save it as CSV.")
    check_shape(data.count(b"\n") // 11, 0)  # blank lines are no rows, but take time

    def lines() -> Iterator[str]:
        text = io.TextIOWrapper(io.BytesIO(data), used, errors="backslashreplace")
        blocks = iter(lambda: text.read(2**16) + text.readline(), "")
        return chain.from_iterable(
            io.StringIO(block.replace("\ufeff", "").replace("\0", "")) for block in blocks
        )

    try:
        found = declared.read_arff(lines()) or declared.read_libsvm(lines) or read_delimited(lines, header)
        table = Table(*found, decimal)
    except (LookupError, UnicodeError):
        raise TableError(f"The text cannot be read as {quoted(used)}. Choose another encoding.") from None
    table.encoding = "" if used.lower().startswith(("utf", "ascii")) else used
    return table
