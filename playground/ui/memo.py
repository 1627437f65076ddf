"""One visitor's cache. It keeps one result a name, so the limit on points also bounds its size."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from playground.scene.studies import Study

T = TypeVar("T")


@dataclass
class Job(Generic[T]):
    """A study that is done a slice at a time, so that edits and other visitors get their turn."""

    steps: Study[T]
    progress: float = 0.0
    result: T | None = None
    failure: str = ""

    @property
    def is_running(self) -> bool:
        return self.result is None and not self.failure

    def work_until(self, deadline: float) -> None:
        try:
            while self.is_running and time.monotonic() < deadline:
                self.progress = next(self.steps)
        except StopIteration as finished:
            self.result = finished.value
        except ValueError as error:
            self.failure = str(error)


class Memo:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Hashable, Any]] = {}

    def knows(self, name: str, key: Hashable) -> bool:
        return name in self._kept and self._kept[name][0] == key

    def recall(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        # Read once: the importer's thread and the canvas's share this cache.
        kept = self._kept.get(name)
        if kept is None or kept[0] != key:
            kept = None  # frees the old result before the new one is built
            self.forget(name)
            kept = self._kept[name] = key, compute()
        return cast(T, kept[1])

    def forget(self, name: str) -> None:
        self._kept.pop(name, None)
