"""Logistic regression by plain gradient descent on Σ log(1 + exp(−y·f(x))), with no regulariser.

Where a line separates the classes the loss has no minimum: a longer w always lowers it, and so it drifts.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from playground.arrays import Floats
from playground.svm.training.step import Examples, Step, has_blown_up

TOLERANCE = 1e-9


def logistic(data: Examples, w: Floats, b: float, step_size: float) -> Iterator[Step]:
    for iteration in count():
        yield data.step(iteration, w, b)
        doubt = (1 - np.tanh(data.margins(w, b) / 2)) / 2  # the chance that it gives to the wrong class
        pulls = data.weights * data.y * doubt
        slope_w, slope_b = -pulls @ data.X, -pulls.sum()
        if has_blown_up(w, b) or np.hypot(np.hypot(*slope_w), slope_b) <= TOLERANCE * np.abs(pulls).sum():
            return
        w, b = w - step_size * slope_w, b - step_size * slope_b


def usual_step_size(data: Examples) -> float:
    """One over the loss's greatest curvature, so that no step can raise it."""
    rows = np.column_stack([data.X, np.ones(len(data.X))]) * np.sqrt(data.weights)[:, None]
    return 4 / float(np.linalg.eigvalsh(rows.T @ rows)[-1])
