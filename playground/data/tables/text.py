"""Bytes to lines of text."""

import io
import math
import re
from collections.abc import Iterator

from playground.data.tables.errors import TableError, too_many_rows

# A table has too few words to tell code pages apart: offered more, the library misreads “año” and “µm”.
# Latin-1 takes any bytes, so a file in another code page still gives its numbers.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# Blank lines are not rows, but take time. This allows for all of a spreadsheet's, double spaced.
_MAX_LINES = 2**21
# A binary file shows only by its control characters.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_MAX_CONTROLS = 50


class Text:
    """The lines of a file, to be gone through more than once without holding each as a string."""

    def __init__(self, data: bytes) -> None:
        from charset_normalizer import from_bytes

        # The library scores text as prose, and takes a table's digits and symbols for noise. So no
        # reading is discarded for its score, and bytes that are valid UTF-8 are that whatever they score.
        matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
        match = min(matches, key=lambda one: one.encoding != "utf_8")
        text = str(match).replace("\0", "").replace("\ufeff", "")
        if len(_CONTROL.findall(text, 0, 2_000)) > _MAX_CONTROLS:
            raise TableError("This file is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
        self._utf8 = text.encode(errors="replace")
        if max(self._utf8.count(b"\n"), self._utf8.count(b"\r")) > _MAX_LINES:
            raise too_many_rows()

    def __iter__(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self._utf8), encoding="utf-8")
