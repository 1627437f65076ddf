"""Long work, done a slice at a time so that edits and other visitors get their turn."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from playground.engine.cache import Cache
from playground.scene.studies import Study

T = TypeVar("T")
SECONDS_PER_SLICE = 0.12


@dataclass
class Job(Generic[T]):
    steps: Study[T]
    progress: float = 0.0
    result: T | None = None
    has_failed: bool = False

    @property
    def is_running(self) -> bool:
        return self.result is None and not self.has_failed

    def work_until(self, deadline: float) -> None:
        try:
            while self.is_running and time.monotonic() < deadline:
                self.progress = next(self.steps)
        except StopIteration as finished:
            self.result = finished.value
        except ValueError:
            self.has_failed = True


class Jobs:
    """The jobs that one frame asks for. They share one slice of time, and wait in the cache for the next."""

    def __init__(self, cache: Cache, may_work: bool) -> None:
        self._cache, self._slice_ends = cache, time.monotonic() + SECONDS_PER_SLICE * may_work
        self.unfinished = False

    def run(self, name: str, key: Hashable, start: Callable[[], Study[T]]) -> Job[T]:
        job = self._cache.get(name, key, lambda: Job(start()))
        job.work_until(self._slice_ends)
        self.unfinished |= job.is_running
        return job

    def later(self, name: str, key: Hashable, compute: Callable[[], T]) -> Job[T]:
        """Work in one piece, which need not hold up the answer to an edit."""

        def study() -> Study[T]:
            yield 0
            return compute()

        return self.run(name, key, study)
