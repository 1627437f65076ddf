"""Long work as a generator. It yields its progress, from 0 to 1, and can be paused or dropped at each."""

from collections.abc import Callable, Generator
from typing import TypeVar, cast

T = TypeVar("T")
Steps = Generator[float, None, T]


def finish(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)


def at_once(compute: Callable[..., T], *arguments: object) -> Steps[T]:
    """Work that comes in one piece."""
    yield from ()
    return compute(*arguments)


def as_part(steps: Steps[T], done: float, parts: int) -> Steps[T]:
    """As one of several equal parts of a longer piece of work, of which `done` are behind it."""
    try:
        yield done / parts
        while True:
            yield (done + next(steps)) / parts
    except StopIteration as end:
        return cast(T, end.value)
