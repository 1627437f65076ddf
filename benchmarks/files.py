"""Reading tables."""

import io
import tempfile
from collections import deque
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import openpyxl
from openpyxl.xml.constants import SHEET_MAIN_NS

from benchmarks.report import heading, ms, row, timed, versus
from playground import read_points


def run():
    heading("Files", "what", "ours", "peer", "ratio", "target")
    chance = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points")
        for n, columns in ((2_000, 2), (200_000, 2), (200_000, 9)):
            path.write_bytes(as_csv(chance.normal(size=(n, columns)), chance.choice([1, -1], n)))
            ours = timed(partial(read_points, path))
            theirs = timed(partial(np.genfromtxt, path, delimiter=",", names=True))
            versus(f"`read_points`, {n:,} × {columns + 1}; `genfromtxt`", ours, theirs, 1)
        workbook = as_xlsx(chance.integers(10, size=(80_000, 60)) * (chance.random((80_000, 60)) < 0.1))
        path.write_bytes(workbook)
        ours = timed(partial(read_points, path), 1)
    theirs = timed(
        lambda: deque(openpyxl.load_workbook(io.BytesIO(workbook), read_only=True).active.values, 0), 1
    )
    row(
        f"an xlsx of {len(workbook) / 1e6:.0f} MB, 80,000 × 60; openpyxl's bare rows",
        ms(ours),
        ms(theirs),
        f"{theirs / ours:.1f}×",
        "",
    )


def as_xlsx(numbers):
    """Through openpyxl, writing this many cells would take a minute."""
    empty, packed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    letters = [openpyxl.utils.get_column_letter(at + 1) for at in range(numbers.shape[1])]
    rows = (
        f'<row r="{at}">'
        + "".join(
            f'<c r="{letter}{at}"><v>{value}</v></c>' for letter, value in zip(letters, values, strict=True)
        )
        + "</row>"
        for at, values in enumerate(numbers.tolist(), 1)
    )
    sheet = f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>{"".join(rows)}</sheetData></worksheet>'
    with ZipFile(empty) as parts, ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name in parts.namelist():
            archive.writestr(name, sheet if name.endswith("sheet1.xml") else parts.read(name))
    return packed.getvalue()


def as_csv(X, y):
    text = io.BytesIO()
    np.savetxt(
        text, np.c_[X, y], "%g", ",", header=",".join([*"abcdefghij"[: X.shape[1]], "label"]), comments=""
    )
    return text.getvalue()
