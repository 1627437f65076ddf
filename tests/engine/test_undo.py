import pytest

from tests.visitor import Visitor

UNDO, REDO = {"op": "undo"}, {"op": "redo"}


def add(x, y=0):
    return {"op": "add", "points": [[x, y]], "label": 1}


@pytest.mark.parametrize("tab", ["probe", "line", "pin"])
def test_opening_a_tool_is_no_edit(tab):
    visitor = Visitor().send(add(3), add(4), UNDO, UNDO).set(panel=tab).send(REDO, REDO, UNDO)
    assert (len(visitor.scene.points), bool(getattr(visitor.scene, tab))) == (9, True)


def test_undo_stops_at_the_start_of_a_lessons_step():
    visitor = Visitor("lesson=outlier", "lessons").send(add(3), {"op": "turn", "value": 1})
    start = visitor.scene
    assert visitor.send(add(4), UNDO, UNDO, UNDO).scene == start


def test_undoing_an_answer_takes_back_its_layers():
    visitor = Visitor("lesson=widest-street&step=2", "lessons")
    start = visitor.scene
    assert visitor.send({"op": "answer", "value": 1}).scene != start
    assert visitor.send(UNDO).scene == start


def test_noise_keeps_added_points_and_says_when_it_drops_other_edits():
    visitor = Visitor("dataset=overlap").send(add(9, 9)).set(noise=2, n=30, seed=5)
    assert (len(visitor.scene.points), visitor.scene.points.X[-1].tolist(), visitor.text("notice")) == (
        31,
        [9, 9],
        "",
    )
    visitor.send({"op": "erase", "index": 0, "at": visitor.scene.points.X[0].tolist()}).set(noise=1)
    assert "without your edits. Undo brings them back" in visitor.text("notice")


def test_a_drag_back_to_its_start_leaves_nothing_to_undo_and_redo_as_it_was():
    visitor = Visitor().send(add(3), UNDO)
    start = visitor.scene
    for at, to in (([2, 2], [2, 1]), ([2, 1], [2, 2])):
        visitor.send({"op": "move", "index": 0, "at": at, "to": to, "gesture": "1"})
    assert (visitor.scene, visitor.workspace.history.past) == (start, ())
    assert len(visitor.send(REDO).scene.points) == 9


@pytest.mark.parametrize("edit", [{"op": "clear"}, {"op": "erase", "index": 3, "at": [100, 0.9]}])
def test_points_that_undo_brings_back_are_on_screen(edit):
    scene = Visitor("dataset=loans").send(edit, {"op": "fit_view"}).set(view="0,1,0,1").send(UNDO).scene
    assert scene.view.contains(scene.points.X).all()


def test_undo_leaves_a_view_that_shows_the_change():
    assert Visitor().send({"op": "clear"}).set(view="-9,9,-9,9").send(UNDO).scene.view[:2] == (-9, 9)
