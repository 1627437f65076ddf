"""Long work, done a slice at a time so that edits and other visitors get their turn."""

import math
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic, TypeVar, cast

from playground.engine.cache import Cache
from playground.engine.commons import Commons
from playground.steps import Steps

T = TypeVar("T")
SECONDS_PER_SLICE = 0.12
SECONDS_BEFORE_A_WAIT = 0.3
"""A fit that takes longer is shown as under way. The clock decides only when a result is seen."""
HEAD_START = 2.0
"""New work counts as having waited this many seconds, as most of it is over at once."""


class Job(Generic[T]):
    def __init__(self, name: str, start: Callable[[], Steps[T]]) -> None:
        self.name = name
        self._work: tuple[Callable[[], Steps[T]], Steps[T]] | None = start, start()
        self.result: T | None = None
        self.progress = self.seconds = 0.0
        self.waiting_since = time.monotonic() - HEAD_START
        """Infinite while someone is working on it."""

    @property
    def is_running(self) -> bool:
        return self._work is not None

    @property
    def has_failed(self) -> bool:
        return self._work is None and self.result is None

    def work_for(self, seconds: float) -> None:
        if self._work is None:
            return
        (start, steps), began = self._work, time.monotonic()
        self.waiting_since = math.inf
        try:
            while True:
                self.progress = max(self.progress, next(steps))
                if time.monotonic() - began >= seconds:
                    break
        except StopIteration as finished:
            self.result, self._work = finished.value, None
        except ValueError:
            self._work = None
        except Exception:
            # A lack of memory, say, is no answer to keep.
            self._work = start, start()
            raise
        finally:
            self.waiting_since = time.monotonic()
            self.seconds += self.waiting_since - began


class Jobs:
    """The jobs that one frame asks for. They share one slice of time, and wait in the cache for the next."""

    def __init__(self, cache: Cache, commons: Commons, may_work: bool, may_share: bool) -> None:
        self._cache, self._commons = cache, commons
        self._may_share = may_share
        self._seconds_left = SECONDS_PER_SLICE * may_work
        self.running: dict[str, Job[Any]] = {}
        self.is_queued = False
        """Other people's work took the turn."""

    def run(self, name: str, key: Hashable, start: Callable[[], Steps[T]]) -> Job[T]:
        """Work that need not hold up the answer to an edit."""
        job = self._cache.get(name, key, lambda: self._shared(key, Job(name, start)))
        self.resume(job)
        return job

    def fit(self, name: str, key: Hashable, start: Callable[[], Steps[T]], is_heavy: bool) -> T | None:
        """Work that the picture needs, and so begins at once. None while it is under way."""

        def begin() -> Job[T]:
            job = Job(name, start)
            if not is_heavy and not (self._may_share and (name, key) in self._commons.jobs):
                job.work_for(SECONDS_BEFORE_A_WAIT)  # nobody else knows of it yet, so it needs no turn
            job = self._shared(key, job)
            if not job.seconds:
                self._take_turn(job, SECONDS_BEFORE_A_WAIT)
            return job

        job = self._cache.get(name, key, begin)
        self.resume(job)
        return job.result

    def resume(self, job: Job[Any]) -> None:
        if job.is_running and self._seconds_left > 0:
            self._take_turn(job, self._seconds_left)
        if job.is_running:
            self.running[job.name] = job

    def _shared(self, key: Hashable, job: Job[T]) -> Job[T]:
        """Someone else's job for the same work, or else this one."""
        return cast("Job[T]", self._commons.jobs.setdefault((job.name, key), job)) if self._may_share else job

    def _take_turn(self, job: Job[Any], seconds: float) -> None:
        before, since = job.seconds, min(job.waiting_since, time.monotonic())
        is_served = self._commons.in_turn(partial(job.work_for, seconds), since)
        self._seconds_left = self._seconds_left - (job.seconds - before) if is_served else 0
        # Someone else who wants the same job may have had the turn.
        self.is_queued |= job.is_running and job.waiting_since <= since
