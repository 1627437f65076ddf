"""Refusing a workbook that is past the limits, before the seconds that parsing it takes."""

import re
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from playground.data.tables.errors import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    quoted,
    too_large_unpacked,
    too_many_columns,
    too_many_rows,
)

# With room for titles above the table.
LAST_ROW = MAX_ROWS + 1_000

# A cell with content in a column from ALA (989) on, or a row from 200,000 on. Empty cells that only
# have a style are common far out, and do no harm.
_FAR_CELL = re.compile(
    rb' r="(?=[A-Z]{3}|[A-Z]++(?:[2-9]\d{5}|\d{7}))(?!A[A-K][A-Z]\d{1,5}")([A-Z]++)(\d{1,15}+)"'
    rb"[^<>]{0,99}+(?<!/)><[^/]"
)


def check_packing(archive: ZipFile) -> None:
    members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise too_large_unpacked()
    # zipfile unpacks the other methods without a bound, and xlsx does not allow them.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise BadZipFile("unexpected compression")


def check_reach(archive: ZipFile, sheet_part: str) -> int:
    """Refuses a sheet with a cell past the limits. Gives its last row, if that is near them."""
    from openpyxl.utils import column_index_from_string

    last_row, overlap = 0, b""
    with archive.open(sheet_part) as stream:
        while chunk := stream.read(MEGABYTE):
            for letters, row in _FAR_CELL.findall(overlap + chunk):
                if column_index_from_string(letters.decode()) > MAX_COLUMNS:
                    raise too_many_columns(f"Cell {quoted((letters + row).decode())}")
                last_row = max(last_row, int(row))
            if last_row > LAST_ROW:
                raise too_many_rows()
            overlap = chunk[-200:]
    return last_row
