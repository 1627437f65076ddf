"""One thread does all the heavy work. So its memory is needed once, and light edits have little to fight."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import PriorityQueue

from playground.engine.commons import Commons

PATIENCE = 0.4
"""Seconds that a visitor waits for a turn before being told. Their next edit waits as long."""


class Worker(Commons):
    def __init__(self) -> None:
        super().__init__()
        self._queue: PriorityQueue[tuple[float, int, Future[None]]] = PriorityQueue()
        self._work: dict[Future[None], Callable[[], None]] = {}
        self._tickets = itertools.count()
        threading.Thread(target=self._serve, name="heavy work", daemon=True).start()

    def in_turn(self, work: Callable[[], None], since: float) -> bool:
        turn: Future[None] = Future()
        # Not in the queue itself, where a turn that was given up would keep a visitor's data alive.
        self._work[turn] = work
        self._queue.put((since, next(self._tickets), turn))
        try:
            wait([turn], PATIENCE)
            if not turn.cancel():
                turn.result()
            return not turn.cancelled()
        finally:
            del self._work[turn]

    def _serve(self) -> None:
        while True:
            self._do(self._queue.get()[2])

    def _do(self, turn: Future[None]) -> None:
        if turn.set_running_or_notify_cancel():
            try:
                turn.set_result(self._work[turn]())
            except BaseException as error:
                turn.set_exception(error)
