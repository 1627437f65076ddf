"""The names of columns and classes: how they are tidied, compared, and what they suggest."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from playground.data.tables.numbers import Cell, cell_text, is_missing, read_cell

# What follows the two features in the playground's own CSV files. Without a fit, only the first two do.
EXPORTED_COLUMNS = ["label", "class", "score", "slack", "alpha", "role"]
# Least sure first. A name counts if any of its words is here.
_LABEL_WORDS = (
    {"class", "classes", "klasse", "classe", "clase", "variety", "category", "group", "type", "result"},
    {"target", "outcome", "survived", "diagnosis", "species"},
    {"label", "labels"},
)
_ID = re.compile(
    r"id .*|(?:.* )?(?:id|uuid|idx|key)|index|rownames?|unnamed \d+|lp|row|no|nr|obs|observation|"
    r"(?:row|line|sample|case|record|obs|observation|serial|subject|patient|student|customer|user|"
    r"passenger|item|sample code|s|sl|sr) ?(?:no|nr|num|number|index|id)"
)
_POSITIVE = {"+", "yes", "y", "true", "t", "positive", "pos", "pass", "passed", "success", "present", "on"}
_POSITIVE |= {"ja", "oui", "sí", "si", "sim", "tak", "да", "wahr", "vrai", "spam", "malignant", "m"}
_NEGATIVE = re.compile(r"[-nf]|false|neg(ative)?|fail(ed)?|absent|off|none|normal|control|no[tn]?\b.*")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")


def tidy(cell: Cell) -> str:
    """The name as it is shown."""
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", cell_text(cell)[:200])).split())
    # An apostrophe is how a CSV file keeps a spreadsheet from running text as a formula.
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])))


def label_likeness(name: str) -> int:
    """How surely a column of this name holds the labels; 0 if the name does not say."""
    return max(rank * bool(known & {*words(name)}) for rank, known in enumerate(_LABEL_WORDS, 1))


def names_an_id(name: str) -> bool:
    return name in ("#", "№") or bool(_ID.fullmatch(" ".join(words(name))))


def class_key(cell: Cell) -> Cell:
    """Equal for spellings of one class: Yes and YES, or 1 and +1 and 1.0."""
    if (reading := read_cell(text := tidy(cell))) and not reading.unit:
        # A label like 1,000 is a padded 1 far more often than a thousand.
        value = reading.comma if "," in text and reading.comma is not None else reading.point
        if value is not None and math.isfinite(value):
            return value
    return folded(text).replace("−", "-").removesuffix(".")


def class_names(cells: Sequence[Cell]) -> dict[Cell, str]:
    """The class of each distinct cell that has one, under its commonest spelling. Numbers come first."""
    counts = Counter(cells)
    # These mean "missing" among numbers, but can be a class.
    real = {"none", "-", "–"} if "+" in counts else {"none"}
    present = (cell for cell, _ in counts.most_common() if not is_missing(cell) or tidy(cell).lower() in real)
    keys = {cell: key for cell in present if (key := class_key(cell)) != ""}
    names = {key: tidy(cell if isinstance(key, str) else key) for cell, key in reversed(keys.items())}
    in_order = sorted(keys, key=lambda cell: (isinstance(keys[cell], str), keys[cell]))
    return {cell: names[keys[cell]] for cell in in_order}


def positiveness(name: str) -> float:
    """Of two classes, the one that scores higher is the natural +1."""
    key = class_key(name)
    return (key in _POSITIVE) - bool(_NEGATIVE.fullmatch(key)) if isinstance(key, str) else key
