"""The importer's pickers, and what one pick does to the others."""

from playground.data.tables.guess import guess_classes
from playground.data.tables.points import Selection

OPTIONS = ("sheet", "header", "decimal", "encoding")
COLUMNS, CLASSES = ("x", "y", "label"), ("positive", "negative")
PICKS = OPTIONS + COLUMNS + CLASSES
# A pick makes these start afresh, as they were made for other classes. "All the rest" suits any class +1.
_OUTDATES = {"label": CLASSES, "positive": ("negative",)}


def after_pick(picks: dict[str, str], pick: dict[str, str]) -> dict[str, str]:
    outdated = {other for name in pick for other in _OUTDATES.get(name, ())}
    outdated -= {"negative"} if "positive" in pick and picks.get("negative") == "" else set()
    changed = {name: text for name, text in picks.items() if name not in outdated} | pick
    for name in pick.keys() & set(COLUMNS):
        for other in (other for other in COLUMNS if other != name and changed.get(other) == pick[name] != ""):
            # A column has one job. The axes swap, and anything else is guessed again.
            if {name, other} == {"x", "y"} and name in picks:
                changed[other] = picks[name]
            else:
                del changed[other]
    return changed


def picked_classes(selection: Selection, picks: dict[str, str]) -> tuple[str, str]:
    first, second = guess_classes(selection.classes, selection.codes, None, None)
    if picks.get("positive") not in selection.classes:
        return first, second or ""
    positive, negative = picks["positive"], picks.get("negative")
    if negative is None or negative not in ("", *selection.classes):
        negative = first if second == positive else second or ""
    return positive, negative
