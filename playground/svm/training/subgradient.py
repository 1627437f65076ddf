"""Subgradient descent on the hinge objective, ½‖w‖² + CΣ max(0, 1 − y·f(x)).

The regulariser pulls w towards 0, and each point short of its margin pulls it along y·x. The objective has
corners, so a step may go uphill, and the steps must shrink for it to settle.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from playground.svm.training.step import Examples, Step, has_blown_up


def subgradient(data: Examples, step_size: float, one_at_a_time: bool, seed: int) -> Iterator[Step]:
    assert data.C
    X, y, n, random = data.X, data.y, len(data.y), np.random.RandomState(seed)
    w, b, row = np.zeros(2), 0.0, None
    for t in count(1):
        yield data.step(t - 1, w, b, row)
        pulls = data.C * data.weights * y * (data.margins(w, b) < 1)
        if one_at_a_time:
            row = random.randint(n)
            pulls = np.where(np.arange(n) == row, n * pulls, 0)  # it stands for all n
        slope_w, slope_b = w - pulls @ X, -pulls.sum()
        if has_blown_up(w, b) or not (one_at_a_time or slope_w.any() or slope_b):
            return
        eta = step_size / np.sqrt(t)
        w, b = w - eta * slope_w, b - eta * slope_b


def usual_step_size(data: Examples) -> float:
    """The first step then moves a score by a few units."""
    assert data.C
    return min(8 / (1 + data.C * float(data.weights @ (np.square(data.X).sum(axis=1) + 1))), 0.5)
