"""How much a kernel fit may ask for, and how it gives up."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from typing import TypeVar, cast

import numpy as np

from playground.arrays import Floats
from playground.ratio import as_float
from playground.steps import Steps
from playground.svm.problem import Problem

T = TypeVar("T")

MAX_POINTS = 10_000
MAX_DEGREE = 10
GAMMA_WORDS = ("scale", "auto")
LARGEST_SETTING = 1e100

EPSILON = 2.0**-52
TOLERANCE = 1e-6
"""The most by which a returned fit's scores may miss the optimality conditions, rounding included."""

IMPRECISE = "rounding errors are too large to confirm the optimum"


class NotConverged(ValueError):
    """The optimum was not found, or could not be confirmed. The message gives the cause and a remedy."""


class Stuck(Exception):
    """A solver gave up. It knows the cause; its caller knows the settings, and so the remedy."""


def advised(steps: Steps[T], remedies: Callable[[], list[str]], seconds: float | None = None) -> Steps[T]:
    """A solver's steps as its users see them. The clock starts after the first, which may load libsvm."""
    limit, started = math.inf if seconds is None else check_setting("seconds", seconds), None
    try:
        while True:
            with np.errstate(all="ignore"):  # overflow ends as a failed check
                progress = next(steps)
            if started is not None and time.monotonic() - started >= limit:
                raise Stuck(f"it ran out of time after {limit:g} s")
            started = started or time.monotonic()
            yield progress
    except StopIteration as end:
        return cast(T, end.value)
    except Stuck as stuck:
        *first, last = remedies()
        choices = f"{', '.join(first)} or {last}" if first else last
        raise NotConverged(f"The fit did not converge: {stuck}. Try {choices}.") from None


def check_setting(name: str, value: object, most: float = LARGEST_SETTING, *, zero: bool = False) -> float:
    with suppress(ValueError):
        value = as_float(value) if isinstance(value, str) else value
    if isinstance(value, Real) and value <= most and not value < 0 and (zero or value != 0):
        return float(value)
    least = "0 or more" if zero else "above 0"
    words = ', or "scale"' * (name == "gamma")
    raise ValueError(f"{name} must be a number {least} and at most {most:g}{words}, not {value!r}.")


def check_gamma(gamma: object, problem: Problem) -> float:
    """A number, or one of scikit-learn's two words."""
    if not isinstance(gamma, str) or gamma not in GAMMA_WORDS:
        return check_setting("gamma", gamma)
    variance = float(problem.as_solved(problem.X).var()) if gamma == "scale" and len(problem.X) else 1.0
    return check_setting("gamma", 1 / (2 * variance) if variance else 1.0)


def check_size(X: Floats) -> None:
    if len(X) > MAX_POINTS:
        raise ValueError(
            f"A kernel fit takes at most {MAX_POINTS:,} points, but there are {len(X):,}. "
            "Use a sample of them, or the linear kernel."
        )
