"""The settings that weigh classes and single points."""

from typing import Literal

from playground.scene.points import MAX_POINTS
from playground.scene.values import Kind, SceneError, quoted, read_number, whole
from playground.svm.line import Pair
from playground.text import exact

ClassWeight = Pair | Literal["balanced"]
RowWeights = tuple[tuple[int, float], ...]
"""Each row whose weight is not 1, in order, with that weight."""

EQUAL: Pair = (1.0, 1.0)
LIGHTEST, HEAVIEST, MAX_WEIGHED = 1e-6, 1e6, 2_000


def read_weight(text: str) -> float:
    return read_number(text, 0, HEAVIEST) and read_number(text, LIGHTEST, HEAVIEST)


def row_weights(by_row: dict[int, float]) -> RowWeights:
    weighed = tuple(sorted((row, weight) for row, weight in by_row.items() if weight != 1))
    if len(weighed) > MAX_WEIGHED:
        raise SceneError(f"at most {MAX_WEIGHED:,} points can have a weight of their own")
    return weighed


def _read_classes(text: str) -> ClassWeight:
    if text.lower() == "balanced":
        return "balanced"
    if text.count(",") != 1:
        raise SceneError(f"{quoted(text)} is not balanced, or the weights of −1 and +1 with a comma between")
    minus, plus = (read_number(part, LIGHTEST, HEAVIEST) for part in text.split(","))
    return minus, plus


def _read_rows(text: str) -> RowWeights:
    pairs = (part.partition(":") for part in text.split(",", MAX_WEIGHED) if part)
    return row_weights({whole(1, MAX_POINTS).read(row) - 1: read_weight(weight) for row, _, weight in pairs})


CLASS_WEIGHT = Kind(
    _read_classes, lambda given: given if given == "balanced" else ",".join(map(exact, given))
)
ROW_WEIGHTS = Kind(_read_rows, lambda given: ",".join(f"{row + 1}:{exact(weight)}" for row, weight in given))
