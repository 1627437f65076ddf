"""Tidying and comparing the names of columns and classes."""

import re
import unicodedata
from collections.abc import Iterable

# What follows the two features in the playground's own CSV files.
EXPORTED_COLUMNS = ["label", "class", "score", "slack", "alpha", "role"]

# Surest first. A name counts if any of its words is here.
_LABEL_WORDS = (
    {"label", "labels"},
    {"target", "outcome", "survived", "diagnosis", "species"},
    {"class", "classes", "klasse", "classe", "clase", "variety", "category", "group", "type", "result"},
)
_ID_WORDS = {"id", "uuid", "idx", "key"}
_ID_NAMES = re.compile(
    r"index|rownames?|unnamed \d+|lp|(?:(?:row|line|sample|case|record|obs|observation|serial|subject|"
    r"patient|student|customer|user|passenger|item|sample code|s|sl|sr) ?(?:no|nr|num|number|index|id))|"
    r"row|no|nr|obs|observation"
)
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_LONGEST = 200


def tidy(text: str) -> str:
    """The name as it is shown."""
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text[:_LONGEST])).split())
    # An apostrophe is how a CSV file keeps a spreadsheet from running text as a formula.
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_LONGEST])))


def label_likeness(name: str) -> int:
    """How surely a column of this name holds the labels; 0 if the name does not say."""
    found = set(words(name))
    return max(
        (len(_LABEL_WORDS) - rank for rank, known in enumerate(_LABEL_WORDS) if found & known), default=0
    )


def names_an_id(name: str) -> bool:
    found = words(name)
    if not found:
        return name in ("#", "№")
    return found[0] == "id" or found[-1] in _ID_WORDS or bool(_ID_NAMES.fullmatch(" ".join(found)))


def unique(names: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        candidate, copy = name, 1
        while candidate in taken:
            copy += 1
            candidate = f"{name} ({copy})"
        taken[candidate] = None
    return list(taken)
