import gc
import weakref
from dataclasses import replace

import pytest

from playground.scene.scene import dataset_scene
from playground.scene.tools import TOOLS
from tests.visitor import Visitor

ADD = {"op": "add", "points": [[0.5, 0.5]], "label": -1}


def snapshot_of(visitor):
    return visitor.part("settings") | {name: array["bdata"] for name, array in visitor.part("points").items()}


def test_a_repeated_edit_is_applied_once():
    visitor = Visitor().send(ADD)
    visitor.send(edits=[ADD | {"id": 1}, ADD | {"id": 2}])
    assert (visitor.head["fit"]["n"], visitor.head["acknowledged"]) == (10, 2)


def test_edits_meant_for_another_session_are_not_applied():
    assert Visitor().send(ADD, workspace_id="before the restart").head["fit"]["n"] == 8


def test_a_bad_edit_loses_nothing_and_stops_nothing():
    visitor = Visitor().send(ADD, {"op": "set", "name": "C", "value": "-1"})
    assert "For C, “-1” is not between" in visitor.text("notice")
    assert (visitor.head["fit"]["n"], visitor.head["acknowledged"]) == (9, 2)


def test_a_new_session_is_restored_from_the_browsers_copy():
    for old in (
        Visitor("dataset=loans&standardise=on&probe=50,0.5").send(ADD),
        Visitor("dataset=overlap&seed=4"),
    ):
        assert Visitor().send({"op": "restore", "snapshot": snapshot_of(old)}).scene == old.scene


def test_a_drag_does_not_resend_the_points_but_its_end_does():
    visitor = Visitor("dataset=overlap&n=5000")
    move = {"op": "move", "index": 0, "at": visitor.scene.points.X[0].tolist(), "to": [0, 0]}
    assert "points" not in visitor.send(move, live=True).frame["parts"]
    assert "points" in visitor.send().frame["parts"]
    assert "points" in visitor.send({"op": "undo"}, live=True).frame["parts"]


def test_a_private_scene_has_no_link_until_it_is_shared():
    visitor = Visitor()
    visitor.workspace.record(replace(dataset_scene("loans"), edited=True, private=True))
    assert visitor.send(ADD).part("link") is None
    visitor.send({"op": "dialog", "value": "share"}, address="https://example.org/app/")
    assert "https://example.org/app/?v=1&" in visitor.text("dialog")
    assert visitor.part("link") is None


def test_a_broken_link_gets_a_message_and_a_working_page():
    for page, link in (("play", "v=1&margin=soft&points=eJzj"), ("lessons", "lesson=outlier&step=99")):
        visitor = Visitor(link, page)
        assert "This link could not be opened" in visitor.text("notice")
        assert visitor.head["keep_address"]
        assert not visitor.send(ADD).head["keep_address"]


def test_points_that_an_undo_leaves_as_they_were_are_sent_all_the_same():
    """The browser has already added the point to its own copy."""
    assert "points" in Visitor().send(ADD, {"op": "undo"}).frame["parts"]


def test_a_frame_that_nobody_asked_for_keeps_the_canvas_size():
    visitor = Visitor().send(width=300, height=200)
    serial = visitor.head["serial"]
    visitor.exchange({})
    assert (visitor.head["shape"], visitor.head["serial"]) == ([300, 200], serial + 1)


def test_a_crash_in_one_edit_costs_none_of_those_after_it(monkeypatch):
    monkeypatch.setitem(TOOLS, "jiggle", lambda _: 1 / 0)
    visitor, edits = Visitor(), [{"op": "jiggle", "id": 1}, ADD | {"id": 2}]
    with pytest.raises(ZeroDivisionError):
        visitor.send(edits=edits)
    assert visitor.send(edits=edits).head["fit"]["n"] == 9


@pytest.mark.parametrize(
    ("panel", "page"), [("3d", "play"), ("lift", "kernels"), ("tune", "kernels"), ("", "choose_c")]
)
def test_a_visitors_scene_is_freed_as_soon_as_they_leave(panel, page):
    gc.disable()
    try:
        workspace = weakref.ref(Visitor(f"dataset=outlier&panel={panel}", page).workspace)
        assert workspace() is None
    finally:
        gc.enable()
