"""What is drawn on the canvas and the hinge plot, and where."""

import numpy as np
import pytest

from playground.data.datasets import DATASETS
from playground.lessons import course
from tests.visitor import Visitor

SIZES = [(790, 520), (310, 275), (310, 210), (350, 190)]
LESSON_LINKS = [(f"lesson={name}&step={number}", "lessons") for name, number in course.places()]
DATASET_LINKS = [(f"dataset={name}&C=1", page) for name in DATASETS for page in ("play", "kernels")]


def at_size(link, page, size):
    """The visitor, and the width and height of a pixel."""
    visitor = Visitor(link, page).send(width=size[0], height=size[1])
    layout = visitor.part("canvas")["layout"]
    return visitor, np.ptp([layout["xaxis"]["range"], layout["yaxis"]["range"]], axis=1) / size


def arrows(visitor, name="slack"):
    """The tail and the head of each."""
    trace = visitor.trace(name)
    points = np.array([trace["x"], trace["y"]], dtype=float).T
    strokes = np.split(points, np.flatnonzero(np.isnan(points[:, 0])) + 1)[:-1]
    return [(stroke[0], stroke[-3]) for stroke in strokes]


@pytest.mark.parametrize(("link", "page"), LESSON_LINKS + DATASET_LINKS)
def test_no_label_or_handle_covers_a_point(link, page):
    for size in SIZES:
        visitor, pixel = at_size(link, page, size)
        X = visitor.scene.points.X
        for text, at in visitor.labels.items():
            reach = np.array([len(text) * 2.6, 6]) + 5
            assert not (np.abs(X - at) / pixel < reach).all(axis=1).any(), (text, size)
        for name in visitor.head["handles"].keys() - {"probe"}:
            assert np.hypot(*((X - visitor.head["handles"][name]) / pixel).T).min(initial=99) > 14, (
                name,
                size,
            )
            assert {"shift": "move"}.get(name, name) in visitor.labels or size != SIZES[0]


@pytest.mark.parametrize("size", SIZES)
def test_the_outliers_two_arrows_start_at_their_own_points_and_end_apart_on_their_own_lines(size):
    visitor, pixel = at_size("dataset=outlier", "play", size)
    X = visitor.scene.points.X
    for (tail, head), start, level in zip(arrows(visitor), [(2, 2), (2.5, 2.5)], (1, -1), strict=True):
        assert np.hypot(*((tail - start) / pixel)) <= 7.01
        assert head.sum() * 2 / 3 - 7 / 3 == pytest.approx(level)
        assert np.hypot(*((X - head) / pixel).T).min() > 9
    assert {"ξ = 2", "ξ = 0.667"} <= visitor.labels.keys()


def test_on_stretched_axes_arrows_still_end_in_view_on_their_own_lines():
    visitor = Visitor("dataset=loans&C=1").send({"op": "add_outlier"})
    fit, heads = visitor.head["fit"], np.array([head for _, head in arrows(visitor)])
    assert heads @ fit["w"] + fit["b"] == pytest.approx([1, -1])
    assert visitor.scene.view.contains(heads).all()


def test_an_arrow_with_nothing_in_its_way_is_straight():
    ((_, head),) = arrows(Visitor("dataset=empty&add=0,0,1&line=1,0,-2&show=arrows&view=-1,4,-2,2"))
    assert head.tolist() == [3, 0]


@pytest.mark.parametrize("link", ["dataset=worked-example", "dataset=loans&standardise=on"])
def test_the_width_is_marked_from_edge_to_edge(link):
    visitor = Visitor(link)
    fit, ends = visitor.head["fit"], np.array([head for _, head in arrows(visitor, "width")])
    assert ends @ fit["w"] + fit["b"] == pytest.approx([-1, 1])
    width = np.hypot(*(ends[1] - ends[0]) / visitor.scene.scale)
    assert f"2/‖w‖ = {width:.3f}" in visitor.labels


def test_lessons_draw_what_they_speak_of():
    assert arrows(Visitor("lesson=hyperplane&step=3", "lessons"), "x − x₀")[0][1].tolist() == [4, 3]
    assert {"d+ = 0.707", "d− = 0.707"} <= Visitor("lesson=widest-street&step=5", "lessons").labels.keys()
    assert Visitor("lesson=kernel-trick&step=2", "lessons").trace("the lift's boundary")["x"]


def test_a_red_box_means_only_that_points_cannot_be_split():
    for link in (
        "dataset=overlap",
        "dataset=overlap&kernel=one-class",
        "dataset=xor&kernel=linear&margin=hard",
    ):
        traces = Visitor(link, "kernels").part("canvas")["data"]
        boxed = {trace["name"] for trace in traces if trace.get("marker", {}).get("symbol") == "square-open"}
        assert boxed == ({"witness"} if "hard" in link else set())


def test_coincident_dots_show_both_classes_and_their_number():
    visitor = Visitor()
    plus, minus = (visitor.trace(f"class {sign}1", "figure:hinge") for sign in "+-")
    assert len(plus["x"]) == len(minus["x"]) == 4
    assert max(plus["marker"]["size"]) < 0.6 * min(minus["marker"]["size"])
    assert visitor.trace("counts", "figure:hinge")["text"] == ["×2", "×4", "×2"]
    assert (-1, 2) in Visitor("dataset=outlier").drawn("class -1", "figure:hinge")


def test_the_hinge_plot_keeps_its_scale_and_all_of_its_curves():
    visitor = Visitor("dataset=moons&kernel=poly&degree=8", "kernels")
    assert visitor.part("figure:hinge")["layout"]["xaxis"]["range"][1] < 12
    assert "more, up to" in visitor.trace("zones", "figure:hinge")["text"][2]
    visitor = Visitor("lesson=hinge-loss&step=4", "lessons")
    top = visitor.part("figure:hinge")["layout"]["yaxis"]["range"][1]
    assert max(visitor.trace("squared hinge", "figure:hinge")["y"]) <= top


def test_widening_leaves_the_distance_alone():
    visitor = Visitor("lesson=distance&step=2", "lessons")
    for x in np.linspace(3.5, 5, 23):
        visitor.send({"op": "handle", "name": "widen", "to": [x, 0.73]})
        assert " = 2Derivation" in visitor.text("lesson")
