"""The perceptron (Rosenblatt, 1958). Pick a point that is wrong, and add y·x to w and y to b.

It stops at the first line that separates the classes, however narrowly. From 0 that takes at most (R/γ)²
steps, where each (x, 1) is within R of the origin and some unit (w, b) has the margin γ.
If no line separates them, it never stops.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from playground.arrays import Floats
from playground.svm.training.step import Examples, Step


def perceptron(data: Examples, w: Floats, b: float, seed: int) -> Iterator[Step]:
    random, row = np.random.RandomState(seed), None
    for iteration in count():
        yield data.step(iteration, w, b, row)
        mistakes = np.flatnonzero((data.margins(w, b) <= 0) & (data.weights > 0))
        if not len(mistakes):
            return
        row = int(mistakes[random.randint(len(mistakes))])
        w, b = w + data.y[row] * data.X[row], b + data.y[row]
