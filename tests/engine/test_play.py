import base64

import numpy as np
import pytest

from tests.visitor import Visitor

OUTLIER = {"op": "add", "points": [[2.5, 2.5]], "label": -1}


def test_a_vertical_boundary_is_drawn():
    ends = Visitor("dataset=empty&add=1,0,-1;1,2,-1;3,0,1;3,2,1&C=10").drawn("hyperplane")
    assert [x for x, _ in ends] == [2, 2]


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ("dataset=empty", "The canvas is empty"),
        ("dataset=empty&add=0,0,1", "add a class −1 point"),
        ("dataset=xor", "The best w is 0, so there is no boundary"),
        (
            "dataset=xor&margin=hard",
            "crosses a segment of the other at (0, 0). Use a soft margin Try a kernel",
        ),
        ("add=1,1,1", "the point (1, 1) is in both"),
        (
            "dataset=empty&margin=hard&add=0,0,1;4,0,1;0,4,1;1,1,-1",
            "(1, 1) lies inside a triangle of class +1",
        ),
        ("dataset=outlier&C=1", "a larger C would not move it"),
        ("C=100", "also the hard margin"),
        ("dataset=rings", "Try a kernel"),
        ("dataset=loans", "angles are distorted"),
        ("dataset=overlap&n=2000", "The fit uses all 2,000 points"),
    ],
)
def test_each_state_has_its_sentence(link, says):
    assert says in Visitor(link).text("caption")


@pytest.mark.parametrize(
    ("link", "never"),
    [
        ("dataset=outlier&C=0.5", "would not move"),
        ("dataset=overlap", "kernel"),
        ("dataset=loans&standardise=on", "distorted"),
    ],
)
def test_the_sentence_claims_nothing_false(link, never):
    assert never not in Visitor(link).text("caption")


def test_readouts_give_the_interval_of_b_and_raw_units():
    assert "Any b from −1.055 to −1 " in Visitor("dataset=outlier&C=0.01").text("readouts")
    assert "In raw units: w = (0.07485, 8.7723)" in Visitor("dataset=loans&standardise=on").text("readouts")
    assert "w = (0.13333, 0.00088885) b = −8.33354 street width 2/‖w‖ = 15 " in Visitor("dataset=loans").text(
        "readouts"
    )
    assert "width 2/‖w‖ = 0.761" in Visitor("dataset=loans&standardise=on").text("readouts")


def test_the_dual_identities():
    text = Visitor("dataset=outlier&panel=points").text("panel")
    assert "w = ∑αiyixi = (0.667, 0.667) ∑αiyi = 0 " in text
    assert "primal 3.111 = dual ∑αi − 1/2‖w‖2 = 3.111" in text
    assert "(2.5, 2.5) −1 1 −1 −1.061 2 1 misclassified" in text


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        ("dataset=worked-example", "Nothing moved"),
        ("dataset=overlap&C=10", "Nothing moved"),
        ("dataset=loans&standardise=on", "every point helps to set the scale"),
        ("dataset=empty&C=0.01&add=0,0,-1;1,0,1;150,0,1", "Only b moved"),
    ],
)
def test_keeping_only_support_vectors_moves_nothing_or_says_why(link, verdict):
    visitor = Visitor(f"{link}&panel=points")
    before = visitor.head["fit"]
    after = visitor.send({"op": "keep_support"}).head["fit"]
    assert after["n"] < before["n"]
    assert verdict in visitor.text("panel")
    assert after["w"] == before["w"] or "standardise" in link


def test_the_probe_and_its_dual_sum():
    text = Visitor().set(panel="probe").text("panel")
    assert "score f(x) = 0.5 predicted class +1 projection (1.25, 1.75) distance |f|/‖w‖ = 0.354" in text
    assert "(2, 2) 1 +1 7 7 (1, 1) 1 −1 3.5 −3.5 b −3 sum 0.5" in text


def test_the_pin_shows_slack_under_the_old_line_and_the_new():
    visitor = Visitor("panel=pin").send({"op": "pin"}, OUTLIER).set(C=1)
    assert "largest ξ 3 2 " in visitor.text("panel")


def test_your_line_marks_broken_constraints_and_never_beats_the_optimum():
    visitor = Visitor("line=1,0,-1.5&panel=line")
    assert "breaks 4 constraints" in visitor.text("panel")
    assert sorted(visitor.drawn("violated")) == [(1, 0), (1, 1), (2, 2), (2, 3)]
    assert "breaks" not in visitor.send({"op": "load", "value": "separable"}, {"op": "match_optimum"}).text(
        "panel"
    )


def test_hover_numbers_follow_the_fit():
    details = Visitor("dataset=outlier").part("hover")
    last = {name: np.frombuffer(base64.b64decode(array["bdata"]))[-1] for name, array in details.items()}
    assert last == {"score f(x)": 1, "margin y·f(x)": -1, "ξ": 2, "α": 1}
