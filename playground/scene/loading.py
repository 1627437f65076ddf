"""`load_dataset`: the points of a built-in data set, just as a link gives them."""

from typing import NamedTuple

from playground.arrays import Floats, Ints
from playground.data.datasets import DATASETS
from playground.scene.scene import defaults_for
from playground.scene.values import quoted


class Data(NamedTuple):
    X: Floats
    y: Ints


def load_dataset(
    name: str, *, n: int | None = None, noise: float | None = None, seed: int | None = None
) -> Data:
    """X and its labels of +1 and −1. The seeded data sets take `n`, `noise` and `seed`."""
    if not isinstance(name, str) or name.lower() not in DATASETS:
        raise ValueError(f"There is no data set called {quoted(name)}. Choose one of {', '.join(DATASETS)}.")
    given = {
        key: str(value) for key, value in {"n": n, "noise": noise, "seed": seed}.items() if value is not None
    }
    if given and not DATASETS[name.lower()].is_random:
        raise ValueError(f"The points of {quoted(name)} are fixed, so it takes no {' or '.join(given)}.")
    points = defaults_for(name).with_settings(given).regenerated().points
    return Data(points.X.copy(), points.y.copy())
