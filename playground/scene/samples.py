"""Points that judge a fit, and never touch it."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from playground.arrays import Flags
from playground.data.datasets import DATASETS
from playground.scene.packing import pack, unpack
from playground.scene.points import MAX_TEST_POINTS, PointSet
from playground.scene.values import Kind, SceneError

NONE = PointSet()
# Above any seed that a scene can have, so that no fresh sample repeats the training points.
_FIRST_FRESH_SEED = 2 * 10**9
_PACKED: WeakKeyDictionary[PointSet, str] = WeakKeyDictionary()


def held_out_rows(points: PointSet, share: float, seed: int) -> Flags:
    """That share of each class, less any that would leave it empty. The order of the rows does not matter."""
    order = np.lexsort(points.X.T)[np.random.RandomState(seed).permutation(len(points))]
    is_held = np.zeros(len(points), dtype=bool)
    for label in (1, -1):
        rows = order[points.y[order] == label]
        is_held[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return is_held


def fresh_sample(dataset: str, n: int, noise: float, seed: int, draw: int = 0) -> PointSet:
    """From the data set's own generator. Each `draw` is another sample."""
    return PointSet(*DATASETS[dataset].points(n, noise, _FIRST_FRESH_SEED + (seed * 100 + draw) % 10**9))


fresh_test_points = lru_cache(maxsize=16)(fresh_sample)


def within_limit(points: PointSet) -> PointSet:
    if len(points) > MAX_TEST_POINTS:
        raise SceneError(f"That makes {len(points):,} test points, and the limit is {MAX_TEST_POINTS:,}.")
    return points


def _read(text: str) -> PointSet:
    try:
        return within_limit(unpack(text)) if text else NONE
    except SceneError:
        raise SceneError("the test points are cut off, mistyped or too many") from None


def _write(points: PointSet) -> str:
    """Every frame writes the settings, and packing is slow."""
    if (text := _PACKED.get(points)) is None:
        text = _PACKED[points] = pack(points) if len(points) else ""
    return text


POINTS = Kind(_read, _write)
