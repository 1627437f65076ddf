"""How much a kernel fit may ask for, and how it gives up."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real

from playground.arrays import Floats

MAX_POINTS = 5_000
MAX_DEGREE = 10
LARGEST_SETTING = 1e100
SECONDS = 3.0

EPSILON = 2.0**-52
TOLERANCE = 1e-6
"""The most by which a returned fit's scores may miss the optimality conditions, rounding included."""

IMPRECISE = "rounding errors are too large to confirm the optimum"


class NotConverged(ValueError):
    """The optimum was not found, or could not be confirmed. The message gives the cause and a remedy."""


class Stuck(Exception):
    """A solver gave up. It knows the cause; its caller knows the settings, and so the remedy."""

    def advise(self, remedies: list[str]) -> NotConverged:
        *first, last = remedies
        choices = f"{', '.join(first)} or {last}" if first else last
        return NotConverged(f"The fit did not converge: {self}. Try {choices}.")


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = check_setting("seconds", seconds)
        self._end = time.monotonic() + self.seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        started = time.monotonic()
        yield
        self._end += time.monotonic() - started

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise Stuck(f"it ran out of time after {self.seconds:g} s")


def check_setting(name: str, value: object, most: float = LARGEST_SETTING, *, zero: bool = False) -> float:
    if isinstance(value, Real) and value <= most and not value < 0 and (zero or value != 0):
        return float(value)
    least = "0 or more" if zero else "above 0"
    raise ValueError(f"{name} must be a number {least} and at most {most:g}, not {value!r}.")


def check_size(X: Floats) -> None:
    if len(X) > MAX_POINTS:
        raise ValueError(
            f"A kernel fit takes at most {MAX_POINTS:,} points, but there are {len(X):,}. "
            "Use a sample of them, or the linear kernel."
        )
