"""Long fits, and what visitors of one process share and do not."""

import gc
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from playground.engine import jobs
from playground.engine.commons import Commons
from playground.hosts.streamlit.worker import Worker
from playground.scene.settings import PANELS, STUDIES
from tests.visitor import Visitor

LONG = "dataset=overlap&n=1200&C=100&kernel=rbf"
HEAT_MAP = "dataset=moons&n=60&panel=tune"


class Busy(Commons):
    is_free = False

    def in_turn(self, work, since):
        return self.is_free and super().in_turn(work, since)


@pytest.fixture
def slow(monkeypatch):
    """As on a machine so slow that a slice is one step."""
    for name in ("SECONDS_PER_SLICE", "SECONDS_BEFORE_A_WAIT"):
        monkeypatch.setattr(jobs, name, 1e-9)


def test_a_long_fit_shows_progress_and_ends_as_a_quick_one_would(monkeypatch, slow):
    visitor = Visitor(LONG, "kernels", wait=False)
    assert visitor.sentence.startswith("Fitting 1,200 points")
    assert visitor.head["fit"]["b"] is None
    shares = []
    while visitor.send().head["working"]:
        shares.append(visitor.head["progress"]["fit"])
        assert visitor.frame["parts"] == {}
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] < 1
    monkeypatch.undo()
    quick = Visitor(LONG, "kernels")
    assert [visitor.part(name) for name in ("canvas", "hover", "figure:hinge", "slot:readouts")] == [
        quick.part(name) for name in ("canvas", "hover", "figure:hinge", "slot:readouts")
    ]


def test_a_long_fit_can_be_left_and_survives_a_zoom(slow):
    visitor = Visitor(LONG, "kernels", wait=False)
    while not visitor.send().head["progress"]["fit"]:
        pass
    share = visitor.head["progress"]["fit"]
    assert visitor.set(view="-9,9,-9,9").head["progress"]["fit"] == share
    assert visitor.set(kernel="linear").finish().head["fit"]["w"]


def test_a_browser_that_lost_a_frame_gets_a_whole_one(slow):
    visitor = Visitor(LONG, "kernels", wait=False)
    del visitor.parts["slot:caption"]
    assert visitor.send().sentence.startswith("Fitting")


@pytest.mark.parametrize("page", ["play", "kernels", "choose_c", "data"])
@pytest.mark.parametrize("panel", ["", *PANELS, *STUDIES])
def test_no_view_keeps_what_it_showed_while_the_fit_was_under_way(page, panel):
    # Enough points that the fit needs a turn, whether it is a line or a curve.
    n = 1_001 if page == "kernels" else 20_001
    link = f"dataset=separable&n={n}&margin=soft&probe=1,1&line=1,1,0&pin=1,2,0,1&panel={panel}"
    visitor = Visitor(link, page, commons := Busy(), wait=False)
    assert visitor.send().head["queued"]
    assert "Fitting" in visitor.sentence
    commons.is_free = True
    visitor.finish()
    assert not visitor.head["queued"]
    alone = Visitor(link, page, commons)
    for name in alone.parts.keys() - {"slot:importer", "figure:space", "figure:lift"}:
        assert visitor.part(name) == alone.part(name), name
    assert alone.parts.keys() <= visitor.parts.keys()


def test_a_lesson_judges_nothing_while_its_fit_is_under_way(slow):
    visitor = Visitor("lesson=kernel-trick&step=5", "lessons").set(gamma=3)
    assert "waits for the fit" in visitor.text("lesson") or "Not yet" not in visitor.text("lesson")
    assert "does not fit the scene" not in visitor.text("lesson")
    assert "waits for the fit" not in visitor.finish().text("lesson")


def test_the_second_visitor_of_a_link_does_no_work():
    commons = Busy()
    commons.is_free = True
    first = Visitor(HEAT_MAP + "&plus=secret", "kernels", commons)
    commons.is_free = False
    second = Visitor(HEAT_MAP, "kernels", commons, wait=False)
    assert not second.head["working"]
    assert second.part("figure:tune") == first.part("figure:tune")
    assert "secret" not in json.dumps(second.parts)


def test_shared_work_goes_with_the_last_who_wants_it():
    commons = Commons()
    visitors = [Visitor("dataset=empty&add=0,0,1;1,1,-1", "choose_c", commons) for _ in range(2)]
    points = weakref.ref(visitors[0].scene.points)
    visitors.pop()
    assert len(commons.jobs)
    visitors.pop()
    gc.collect()
    assert (len(commons.jobs), points()) == (0, None)


def test_work_on_a_file_is_not_shared():
    visitor = Visitor("dataset=empty", "data", commons := Commons()).upload(b"a,b,c\n0,0,x\n1,1,y\n")
    assert visitor.head["fit"]["w"]
    assert not commons.jobs


def test_a_shared_fit_does_not_hold_on_to_a_file(slow):
    commons = Commons()
    owner = Visitor("", "data", commons).upload(b"a,b,c\n0,0,x\n1,1,y\n").finish()
    points = weakref.ref(owner.scene.points)
    owner.page = "kernels"
    owner.send({"op": "open", "link": LONG})
    other = Visitor(LONG, "kernels", commons, wait=False)
    del owner
    gc.collect()
    assert other.head["working"]
    assert points() is None


def test_a_job_that_waits_moves_ahead_of_new_ones(monkeypatch):
    now, asked = [0.0], []
    monkeypatch.setattr(jobs.time, "monotonic", lambda: now[0])
    commons = Busy()
    commons.in_turn = lambda work, since: asked.append(since)
    waiting = Visitor(LONG, "kernels", commons, wait=False)
    now[0] += 1
    Visitor(LONG + "&seed=1", "kernels", commons, wait=False)
    waiting.send()
    assert asked[0] == asked[2] < asked[1]


def test_a_large_file_waits_its_turn_with_the_edits_behind_it():
    visitor = Visitor("", "data", commons := Busy())
    data = b"a,b,c\n" + b"0,0,x\n1,1,y\n" * 9_000
    visitor.upload(data)
    assert (visitor.head["queued"], visitor.head["acknowledged"], len(visitor.scene.points)) == (True, 1, 8)
    commons.is_free, visitor.last_id = True, 1
    last = {"op": "file", "name": "a.csv", "size": len(data), "offset": len(data), "data": "", "more": False}
    visitor.send(last, {"op": "add", "points": [[5, 5]], "label": 1})
    assert (visitor.head["queued"], len(visitor.scene.points)) == (False, 18_001)


def test_a_lack_of_memory_is_not_kept_as_the_answer():
    attempts = []

    def start():
        attempts.append(1)
        yield 0
        if len(attempts) == 1:
            raise MemoryError
        return "done"

    job = jobs.Job("a job", start)
    with pytest.raises(MemoryError):
        job.work_for(60)
    job.work_for(60)
    assert job.result == "done"


@pytest.mark.parametrize("link", [LONG, HEAT_MAP + "&kernel=poly"])
def test_a_crowd_gets_what_one_visitor_does(link):
    alone, worker = Visitor(link, "kernels"), Worker()
    with ThreadPoolExecutor(12) as crowd:
        visitors = list(crowd.map(lambda _: Visitor(link, "kernels", worker), range(12)))
    for visitor in visitors:
        assert visitor.parts.get("figure:tune") == alone.parts.get("figure:tune")
        assert (visitor.head["fit"], visitor.part("hover")) == (alone.head["fit"], alone.part("hover"))
