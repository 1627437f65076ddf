"""The settings that give classes or single points a number: weights, and multipliers set by hand."""

from collections.abc import Callable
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


def _by_row(text: str, read: Callable[[str], float]) -> dict[int, float]:
    pairs = (part.partition(":") for part in text.split(",", MAX_WEIGHED) if part)
    return {whole(1, MAX_POINTS).read(row) - 1: read(value) for row, _, value in pairs}


def _write_rows(given: RowWeights) -> str:
    return ",".join(f"{row + 1}:{exact(value)}" for row, value in given)


def row_alphas(by_row: dict[int, float]) -> RowWeights:
    return tuple(sorted((row, alpha) for row, alpha in by_row.items() if alpha))


CLASS_WEIGHT = Kind(
    _read_classes, lambda given: given if given == "balanced" else ",".join(map(exact, given))
)
ROW_WEIGHTS = Kind(lambda text: row_weights(_by_row(text, read_weight)), _write_rows)
ALPHAS = Kind(lambda text: row_alphas(_by_row(text, read_number)), _write_rows)
