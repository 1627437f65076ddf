"""Bytes to lines of text."""

import io
from collections.abc import Iterator

from playground.data.tables.errors import TableError

# What spreadsheets and editors save. Among all known encodings, a short table often matches an exotic one.
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "cp949", "cp950", "gb18030"),
]


class Text:
    """The lines of a file, to be gone through more than once without holding each as a string."""

    def __init__(self, data: bytes) -> None:
        from charset_normalizer import from_bytes

        # Tables are mostly digits and punctuation, which the default threshold takes for noise.
        match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
        if match is None:
            raise TableError("This file is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
        self._utf8 = str(match).replace("\0", "").replace("\ufeff", "").encode(errors="replace")

    def __iter__(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self._utf8), encoding="utf-8")
