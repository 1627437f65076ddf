import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.scene import history
from playground.scene.edits import apply
from playground.scene.handles import handles
from playground.scene.history import History
from playground.scene.link import read_link
from playground.scene.scene import dataset_scene
from playground.scene.values import SceneError

WORKED = dataset_scene("worked-example")
ADD = {"op": "add", "points": [[0.5, 0.5]], "label": 1}


def test_the_worked_example_snaps_to_tenths():
    assert WORKED.view.snap_places == WORKED.view.filling(2.5).snap_places == [1, 1]


def test_position_decides_which_point_an_edit_means():
    moved = apply(WORKED, {"op": "move", "index": 5, "at": [3, 3], "to": [9, 9]})
    assert moved.points.X[3].tolist() == [9, 9]
    assert moved.view == WORKED.view
    with pytest.raises(SceneError, match="no longer there"):
        apply(WORKED, {"op": "erase", "index": 0, "at": [7, 7]})


def test_a_typed_point_is_exact_and_comes_into_view():
    scene = apply(WORKED, {"op": "append", "x": "−12.345678", "y": "1e2", "label": "-1"})
    assert scene.points.X[-1].tolist() == [-12.345678, 100]
    assert scene.view.left < -12.345678


def test_a_gesture_is_one_step_and_the_view_is_none():
    story = History(WORKED)
    for _ in range(3):
        story = story.record(apply(story.scene, ADD), "stroke")
    story = story.record(story.scene.with_settings({"view": "0,9,0,9"}))
    undone = story.undo()
    assert (len(story.past), undone.scene.points, undone.scene.view[:4]) == (1, WORKED.points, (0, 9, 0, 9))
    assert undone.redo().scene == story.scene


def test_undoing_a_data_set_brings_back_the_view():
    assert History(WORKED).record(apply(WORKED, {"op": "load", "value": "loans"})).undo().scene == WORKED


@pytest.mark.parametrize(("n", "edits"), [(10, 700), (50_000, 12), (200_000, 4)])
def test_history_is_bounded_in_bytes(n, edits):
    story = History(read_link(f"dataset=overlap&n={n - 4}"))
    for _ in range(edits):
        story = story.record(apply(story.scene, ADD))
    assert 1 <= len(story.past) < edits
    assert sum(step.values["points"].nbytes for step in story.past) <= history.MAX_BYTES


@pytest.mark.parametrize("link", ["line=1,1,-3", "dataset=loans&standardise=on&line=0.1,5,-9"])
def test_each_handle_changes_only_its_own_thing(link):
    scene = read_link(link)
    line, grips = scene.own_line, handles(scene)

    def dragged(name, to):
        return apply(scene, {"op": "handle", "name": name, "to": list(to)}).own_line

    assert_allclose(dragged("shift", grips["widen"]).w, line.w)
    assert_allclose(dragged("shift", grips["widen"]).b, line.b - 1, atol=1e-3)
    assert_allclose(dragged("widen", grips["shift"] + 2 * line.uphill).w, line.w / 2, rtol=5e-3)
    assert_allclose(dragged("turn", grips["turn"]).w, line.w, rtol=1e-3)
    turned = dragged("turn", grips["shift"] + line.uphill)
    assert_allclose(
        [turned.norm, np.dot(turned.w * scene.scale, line.w * scene.scale)], [line.norm, 0], atol=1e-2
    )
