"""Formats that say what their columns are: ARFF and KEEL, LIBSVM, and MATLAB's."""

import io
import math
import re
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from playground.data.tables.errors import MAX_UNPACKED_BYTES, TableError, check_shape, check_size, quoted
from playground.data.tables.layout import FEWER, HEAD_ROWS, MORE
from playground.data.tables.names import label_likeness
from playground.data.tables.numbers import Cell, read_cell
from playground.data.tables.store import Row
from playground.data.tables.table import Schema

Found = tuple[Iterator[Row], Schema]
_ARFF_WORD = re.compile(r"""'((?:\\.|[^'\\])*+)'|"((?:\\.|[^"\\])*+)"|([{}]|[^\s,{}%]++)|%.*""")
_LIBSVM_START = re.compile(r"[^\s:,;]++\s++(?:qid:\d++\s++)?\d++:[-+.,\deE]++(?:\s++\d++:|$)")
_LIBSVM_LINE = re.compile(r"([^\s:]++)(?:\s++qid:\d++)?((?:\s++[0-9]++:[^\s:]++)*+)")


def read_arff(lines: Iterator[str]) -> Found | None:
    numbered = ((at, line) for at, line in enumerate(lines, 1) if line.strip() and line.lstrip()[0] != "%")
    if not next(numbered, (0, ""))[1].lstrip().lower().startswith("@relation"):
        return None
    worded = ((at, words) for at, line in numbered if (words := _arff_words(line)))
    schema, outputs = Schema([]), []
    for _, (keyword, *rest) in worded:
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute" and len(rest) > 1:
            if rest[1] == "{" and len(rest) > 2:
                schema.omitted[len(schema.header)] = rest[2]
            schema.header.append(rest[0])
            check_shape(0, len(schema.header))
        elif keyword.lower() in ("@output", "@outputs"):
            outputs = [at for at, name in enumerate(schema.header) if name in rest]
    schema.categorical = set(schema.omitted)
    likeliest = sorted(schema.omitted, key=lambda at: (label_likeness(schema.header[at]), at))
    schema.label = [None, *likeliest, *outputs][-1]

    def rows() -> Iterator[Row]:
        for line, words in worded:
            has_weight = words[-3:-2] == ["{"] and len(words) > 3
            cells = words[:-3] if has_weight else words
            if cells[0] + cells[-1] == "{}":
                yield line, _sparse(line, cells[1:-1], 0)
            elif len(cells) == len(schema.header):
                yield line, cells
            else:
                schema.dropped[MORE if len(cells) > len(schema.header) else FEWER] += 1

    return rows(), schema


def _arff_words(line: str) -> list[str]:
    found = (word for word in _ARFF_WORD.finditer(line) if word.lastindex)
    return [word[3] or re.sub(r"\\(.)", r"\1", word[1] or word[2] or "") for word in found]


def read_libsvm(lines: Callable[[], Iterator[str]]) -> Found | None:
    def numbered() -> Iterator[tuple[int, str]]:
        contents = enumerate((line.partition("#")[0].strip() for line in lines()), 1)
        return ((at, line) for at, line in contents if line and not line.startswith("```"))

    # A line that is only a label is a point with all zeros, and says nothing about the format.
    head = [line for _, line in islice(numbered(), HEAD_ROWS) if re.search(r"[\s,;]", line)]
    if 2 * sum(bool(_LIBSVM_START.match(line)) for line in head) < max(len(head), 1):
        return None
    indices = {
        int(index[:9])
        for index in {index for _, line in numbered() for index in re.findall(r"\s0*(\d+):", line)}
    }
    first = min(1, *indices)  # most files count from 1, and some from 0
    check_shape(0, max(indices))

    def rows() -> Iterator[Row]:
        is_title = True
        for at, line in numbered():
            if is_title := is_title and not _LIBSVM_START.match(line) and not read_cell(line.split()[0]):
                continue
            if not (parts := _LIBSVM_LINE.fullmatch(line)):
                raise TableError(f"Line {at:,}, {quoted(line)}, is not like the others: “+1 1:0.5 2:3”.")
            yield at, _sparse(at, parts[2].replace(":", " ").split(), 1 - first) | {0: parts[1]}

    return rows(), Schema(["label", *map(str, range(first, max(indices) + 1))], label=0)


def _sparse(line: int, words: list[str], shift: int) -> dict[int, Cell]:
    """From an index, its value, the next index, and so on."""
    pairs = zip(words[::2], words[1::2], strict=False)
    cells: dict[int, Cell] = {int(index[-9:]) + shift: value for index, value in pairs if index.isdecimal()}
    if 2 * len(cells) < len(words):
        raise TableError(f"Line {line:,} gives one index twice, or one without its value. Give each once.")
    return cells


def read_matlab(data: bytes) -> Found:
    try:
        from scipy import io as matlab
        from scipy import sparse
    except ImportError:
        raise TableError(
            "This copy of the app cannot read MATLAB files, as it runs without SciPy. "
            'In MATLAB, save a CSV with writematrix([X y], "points.csv").'
        ) from None

    try:
        shapes = {
            name: shape for name, shape, _ in matlab.whosmat(io.BytesIO(data)) if name.lower() in ("x", "y")
        }
        check_size(8 * sum(map(math.prod, shapes.values())), MAX_UNPACKED_BYTES, "Unpacked, the file")
        loaded = matlab.loadmat(io.BytesIO(data), variable_names=list(shapes))
        found = {
            name.lower(): loaded[name].toarray() if sparse.issparse(loaded[name]) else loaded[name]
            for name in shapes
        }
        X = np.asarray(found["x"], dtype=np.float64).reshape(found["x"].shape[:2])
        y = [str(np.squeeze(one)) for one in np.ravel(found.get("y", []))]
        X = X.T if len(X) != len(y) == X.shape[1] else X
        check_shape(*X.shape)
        cells = zip(X, y, strict=True) if y else ((x, "") for x in X)
        rows = [(at, [*x.tolist(), label]) for at, (x, label) in enumerate(cells, 1)]
    except TableError:
        raise
    except Exception as error:  # SciPy has no one error for a damaged file, or one of version 7.3
        raise TableError(
            "A MATLAB file must hold a matrix X, and y with a label for each of its rows. Save it with -v7."
        ) from error
    names = [f"x{number}" for number in range(1, X.shape[1] + 1)]
    return iter(rows), Schema([*names, "y"], label=len(names)) if y else Schema(names)
