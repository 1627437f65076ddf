import numpy as np
import pytest

from playground import fit, train
from playground.figures.training import _feasible, _least_penalty
from playground.results.analysis import Analysis
from playground.scene.link import read_link
from playground.scene.settings import METHODS
from playground.scene.view import View
from tests.visitor import Visitor

RECITATION = "dataset=empty&add=1,3,1;1,1,1;2,2,-1;3,2,-1&margin=hard"
UNDO = {"op": "undo"}


def watched(link):
    return Analysis(read_link(link)).training


def typed(visitor, *alphas):
    places = visitor.scene.points.X.tolist()
    return visitor.send(
        *(
            {"op": "alpha", "index": row, "at": places[row], "value": value}
            for row, value in enumerate(alphas)
        )
    )


@pytest.mark.parametrize(
    "settings",
    [{}, {"kernel": "rbf"}, {"kernel": "poly", "coef0": 1}, {"method": "subgradient", "step_size": 0.01}],
)
def test_any_step_is_that_of_train(settings):
    link = "&".join(
        f"{name}={value}" for name, value in ({"dataset": "overlap", "method": "smo"} | settings).items()
    )
    points = read_link(link).points
    steps = list(train(points.X, points.y, steps=25, **settings))
    for step in steps[::6]:
        shown = watched(f"{link}&iteration={step.iteration}&iterations=30")
        assert (shown.step.b, shown.step.objective) == pytest.approx((step.b, step.objective))
        assert shown.alpha is None or shown.alpha.tolist() == step.alpha.tolist()


@pytest.mark.parametrize(
    "more",
    [
        "",
        "&standardise=on",
        "&kernel=rbf&standardise=on",
        "&kernel=rbf&gamma=0.01",
        "&kernel=poly&degree=2",
        "&class_weight=balanced&weights=1:0,2:3",
    ],
)
def test_the_last_step_is_drawn_on_the_optimum(more):
    end = watched(f"dataset=overlap&n=31&method=smo&iterations=10000&iteration=10000{more}")
    assert end.margins == pytest.approx(end.optimum.margins, abs=1e-6)
    assert "SMO stops after" in end.caption(end.scene, None).text


def test_stepping_is_no_edit_and_an_edit_restarts_the_run():
    visitor = Visitor("dataset=outlier", "training").send(*[{"op": "advance", "value": 1, "last": 22}] * 3)
    assert ("iteration=3" in visitor.part("link"), visitor.workspace.history.is_empty) == (True, True)
    assert Visitor(visitor.part("link"), "training").sentence == visitor.sentence
    assert visitor.set(view="0,5,0,5").head["fit"]["iteration"] == 3
    for edit in (
        {"op": "add", "points": [[0, 3]], "label": 1},
        {"op": "set", "name": "C", "value": "2"},
        {"op": "set", "name": "method", "value": "logistic"},
    ):
        assert visitor.set(iteration="3").send(edit).finish().head["fit"]["iteration"] == 0
    assert visitor.set(method="smo").send(UNDO).finish().head["fit"]["iteration"] == 3


def test_your_alpha_and_the_pairs_that_you_pick():
    visitor = Visitor(f"{RECITATION}&method=alpha", "training")
    assert "Σαy is 1" in typed(visitor, "1").sentence
    assert "needs an α" in visitor.send({"op": "pair", "i": "1", "j": "3"}).text("notice")
    assert "w = (−1.5, −0.5)" in typed(visitor, "1/2", "1", "3/2").text("readouts")
    assert "dual 1.75" in visitor.text("readouts")
    assert "KKT conditions fail" in visitor.sentence
    assert "Every KKT condition holds" in typed(visitor, "1", "1", "2").sentence
    visitor.set(alphas="").send({"op": "pair", "i": "1", "j": "3"}).finish()
    assert "w = (−1, 1)" in visitor.text("readouts")
    assert visitor.trace("step", "figure:box")["x"] == [0, 1]
    assert "cannot raise the dual" in visitor.send({"op": "pair", "i": "1", "j": "3"}).finish().sentence
    assert visitor.send({"op": "edit_alphas"}).scene.alphas == ((0, 1), (2, 1))
    assert "w = (−2, 0) b = 3" in visitor.set(method="smo").set(iteration="1000").finish().text("readouts")
    assert visitor.send({"op": "erase", "index": 0, "at": [1, 3]}).scene.alphas == ()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("dataset=overlap&method=perceptron", "the perceptron never stops"),
        ("dataset=separable&method=perceptron&iteration=1000", "Each start has stopped"),
        ("dataset=separable&method=logistic", "has no minimum"),
        ("dataset=outlier&margin=hard", "the dual rises for ever"),
        ("dataset=outlier&method=subgradient&step_size=100&iteration=50", "too large"),
        ("dataset=outlier&method=subgradient&iteration=1000", "only runs out of steps"),
        ("dataset=overlap&iterations=5&iteration=5", "has not converged"),
        ("dataset=outlier&method=subgradient&step_size=20&iteration=1000", "only as the steps shrink"),
        ("dataset=outlier&method=alpha&alphas=9:5", "x₉ is out of bounds: α > C"),
        ("dataset=xor&method=subgradient", "cancel exactly"),
        (
            "dataset=empty&add=1700000000,1,1;1700000001,3,1;1700000003,2,-1&iteration=999",
            "no pair can raise",
        ),
        ("dataset=separable&margin=hard&iterations=2&iteration=2", "Try more steps."),
        ("dataset=outlier&alphas=1:5", "yours breaks a constraint"),
    ],
)
def test_it_says_what_happens(link, words):
    assert words in Visitor(link, "training").sentence


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "link",
    [
        "dataset=empty",
        "dataset=empty&add=1,1,1;1,1,-1",
        "dataset=empty&add=1,1,1;1,1,-1&margin=hard&kernel=rbf",
        "dataset=xor",
        "dataset=loans",
        "dataset=loans&standardise=on&fresh=5",
        "dataset=outlier&margin=hard&kernel=poly",
        "dataset=outlier&C=1e10&step_size=1e6&batch=one",
        "dataset=overlap&n=2001",
        "dataset=empty&add=1e30,0,1;-1e30,1,-1&kernel=poly&degree=10&gamma=1",
        "dataset=rings&kernel=lifted&weights=1:0&alphas=2:-1,500:3&pair=1,900",
        "dataset=rings&n=20&kernel=one-class&show=",
    ],
)
def test_every_method_bears_awkward_scenes(method, link):
    visitor = Visitor(f"{link}&method={method}&iterations=40", "training")
    for iteration in ("0", "1", "40"):
        assert "nan" not in visitor.set(iteration=iteration).finish().text("readouts")
    assert visitor.send({"op": "download", "value": "svg"}).head["download"]["figure"]


def test_the_contours_and_the_feasible_region_are_the_objectives():
    data = watched("dataset=imbalanced&class_weight=balanced&method=subgradient&iterations=1").run.data
    best = fit(data.X, data.y, class_weight="balanced")
    assert _least_penalty(data, best.w[None])[0] == pytest.approx(best.penalty)
    data = watched("dataset=worked-example&method=subgradient&iterations=1").run.data
    assert min(map(np.linalg.norm, _feasible(data, View(1, 3, 1, 3)))) == pytest.approx(2**0.5)
    assert not len(_feasible(data, View(-1, 0.9, -1, 0.9)))


def test_multipliers_and_the_step_do_not_outlive_their_points(monkeypatch):
    visitor = Visitor("dataset=overlap&n=20&C=100&iteration=150", "training")
    with monkeypatch.context() as patch:
        patch.delattr("playground.scene.run_edits.running")
        assert visitor.send({"op": "edit_alphas"}).scene.alphas
    assert visitor.set(seed="5").scene.alphas == ()
    visitor.set(method="smo").send({"op": "add", "points": [[0, 3]], "label": 1}).set(iteration="7")
    assert visitor.send(UNDO).scene.iteration == 0


def test_a_weightless_point_sets_no_margin():
    end = watched("dataset=outlier&weights=9:0&method=perceptron&iteration=1000&C=1000")
    assert end.optimum_metrics.nearest == pytest.approx(0.5**0.5)
    assert min(line.nearest for line in end.metrics) > 0
