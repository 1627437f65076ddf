import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from playground.hosts.streamlit import worker as module


@pytest.fixture
def occupied():
    """A worker that is busy until the event is set."""
    worker, began, release = module.Worker(), threading.Event(), threading.Event()
    with ThreadPoolExecutor(4) as threads:
        threads.submit(worker.in_turn, lambda: (began.set(), release.wait()), 0)
        began.wait()
        yield worker, release, threads
        release.set()


def test_work_whose_turn_does_not_come_is_never_done(occupied, monkeypatch):
    (worker, release, _), done = occupied, []
    monkeypatch.setattr(module, "PATIENCE", 0.01)
    assert not worker.in_turn(partial(done.append, "late"), 0)
    monkeypatch.setattr(module, "PATIENCE", 60)
    release.set()
    assert worker.in_turn(partial(done.append, "next"), 0)
    assert done == ["next"]


def test_the_longest_wait_goes_first(occupied, monkeypatch):
    (worker, release, threads), done = occupied, []
    monkeypatch.setattr(module, "PATIENCE", 60)
    turns = [threads.submit(worker.in_turn, partial(done.append, since), since) for since in (5, 0, 2)]
    while worker._queue.qsize() < 3:
        time.sleep(0.01)
    release.set()
    assert all(turn.result() for turn in turns)
    assert done == [0, 2, 5]


def test_an_error_reaches_its_own_visitor_and_stops_nobody_else():
    worker = module.Worker()
    with pytest.raises(ZeroDivisionError):
        worker.in_turn(lambda: 1 / 0, 0)
    assert worker.in_turn(lambda: None, 0)
