"""`explore` from Python's side. tests/browser/test_notebook.py has it in JupyterLab."""

import sys
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.svm import SVC

from playground import explore, fit, fit_kernel, fit_one_class, load_dataset
from playground.svm.kernels import fit_lifted
from tests.visitor import Visitor

ROOT = Path(__file__).parents[2]
X, SIGNS = load_dataset("worked-example")
PETS = np.where(SIGNS > 0, "dog", "cat")
FRAME = pd.DataFrame({"age": X[:, 0], "weight": X[:, 1], "pet": PETS})
OUTLIER = {"op": "add", "points": [[2.5, 2.5]], "label": -1}


class Output(Visitor):
    """One output that shows the widget."""

    def __init__(self, widget):
        self.widget = widget
        super().__init__()

    def answer(self, message):
        sent, message = [], message and message | {"workspace_id": self.head["workspace_id"]}
        self.widget.send = lambda content, buffers=(): sent.extend(buffers)
        self.widget._handle_custom_msg({"view": str(id(self)), "message": message or None}, [])
        return sent[0]


def test_its_values_follow_clicks_in_the_callers_labels():
    widget = explore(FRAME, C=Fraction(1))
    output = Output(widget).send(OUTLIER)
    assert widget.X[-1].tolist() == [2.5, 2.5]
    assert widget.y.tolist() == [*PETS, "cat"]
    assert widget.model.exact.b == Fraction(-7, 3)
    assert widget.model.predict(pd.DataFrame({"weight": [9], "age": [-1]})).tolist() == ["dog"]
    assert explore(widget.link).model.b == widget.model.b
    assert "x=age&y=weight&plus=dog&minus=cat" in widget.link
    output.set(margin="hard")
    assert widget.model is None
    output.send({"op": "load", "value": "xor"})
    assert widget.y.tolist() == [1, 1, -1, -1]
    output.send({"op": "undo"})
    assert widget.y.tolist() == [*PETS, "cat"]


def test_setting_a_value_is_one_step_of_undo_in_every_output():
    widget = explore(X, PETS, C=None)
    first, second = Output(widget), Output(widget)
    widget.X = X * 2
    assert first.send().head["fit"]["w"] == second.send().head["fit"]["w"] == [0.5, 0.5]
    widget.y = PETS[::-1]
    assert first.send().head["fit"]["w"] == [-0.5, -0.5]
    second.send({"op": "undo"}, {"op": "undo"})
    assert first.send().head["fit"]["w"] == widget.model.w.tolist() == [1, 1]
    widget.y = ["dog"] * 8
    assert widget.model is None
    widget.y = SIGNS
    assert (widget.y.tolist(), "plus=" in widget.link) == (SIGNS.tolist(), False)


@pytest.mark.parametrize("order", ["Xy", "yX"])
def test_points_of_another_number_wait_for_their_labels(order):
    widget, new = explore(X, SIGNS), load_dataset("moons")._asdict()
    setattr(widget, order[0], new[order[0]])
    assert f"Set {order[1]} too" in Output(widget).text("notice")
    assert len(widget.model.X) == 8
    setattr(widget, order[1], new[order[1]])
    assert widget.model.b == fit(**new).b
    assert Output(widget).text("notice") == ""


def test_labels_last_through_clear_and_links():
    widget = explore(X, (SIGNS > 0).astype(int))
    link = widget.link
    Output(widget).send({"op": "clear"}, OUTLIER)
    assert widget.y.tolist() == [0]
    widget.link = link
    assert widget.model.classes.tolist() == [0, 1]
    widget.X, widget.y = X[:6], PETS
    assert "X has 6 rows and y has 8" in Output(widget).text("notice")
    with pytest.raises(AttributeError, match="model = fit"):
        widget.C = 10


def test_undo_stops_at_the_start_of_a_lessons_step():
    widget = explore("?lesson=outlier")
    widget.link = "?lesson=outlier&step=3"
    Output(widget).send({"op": "undo"})
    assert "step=3" in widget.link


def test_a_bad_value_changes_nothing():
    widget = explore(X, PETS)
    link = widget.link
    for name, value in (
        ("X", X * np.nan),
        ("X", X * 1e40),
        ("y", range(8)),
        ("link", "?C=x"),
        ("link", "moons"),
        ("model", 3),
    ):
        with pytest.raises(ValueError, match=r"\w"):
            setattr(widget, name, value)
    assert widget.link == link


@pytest.mark.parametrize(
    "model",
    [
        fit(FRAME[["age", "weight"]], PETS, C="1/30", standardise=True),
        fit([["1/3", 0], [1, 1]], [0, 1], C=None),
        fit_kernel(X, PETS, 3, "poly", degree=2),
        fit_kernel(X, SIGNS, None, gamma="scale"),
        fit_one_class(X, nu=0.4, gamma=0.3),
        fit_lifted(X, PETS, 2, "x1*x2, x1", class_weight="balanced"),
        fit(X, PETS, 0.01, class_weight={"dog": 3}, sample_weight=[1, 2, 0, 1, 1, 1, 1, "1/3"]),
    ],
)
def test_a_model_opens_as_the_same_fit(model):
    given, later = explore(model), explore()
    later.model = model
    for widget in (given, later):
        assert Output(widget).head["fit"]["b"] == widget.model.b == model.b
        assert widget.model.predict(X).tolist() == model.predict(X).tolist()
        assert explore(widget.link).model.b == model.b


def test_an_svc_is_fitted_again_on_its_support_vectors():
    svc = SVC(C=3, tol=1e-9).fit(*load_dataset("moons"))
    widget = explore(svc)
    assert widget.model.decision_function(X) == pytest.approx(svc.decision_function(X), abs=1e-4)
    assert "only its support vectors" in Output(widget).text("notice")


@pytest.mark.parametrize(
    ("arguments", "settings", "page", "expected"),
    [
        ((), {}, "play", {"n": 8, "C": None}),
        (("loans", None, 2), {}, "play", {"n": 8, "C": 2}),
        (("worked-example",), {"kernel": "rbf"}, "kernels", {"n": 8, "w": None}),
        (("moons",), {"n": 30, "kernel": "rbf", "gamma": "scale"}, "kernels", {"n": 30}),
        (("https://a.example/svm/choose_c/?dataset=xor",), {}, "choose_c", {"n": 4}),
        (("https://a.example/?dataset=xor&kernel=rbf",), {}, "play", {"w": [0, 0]}),
        (("?lesson=outlier",), {}, "lessons", {"n": 8}),
        ((X, SIGNS), {"gamma": 0.1}, "kernels", {"w": None}),
        (("empty",), {"kernel": "rbf", "gamma": "scale"}, "kernels", {"n": 0}),
        ((SVC(C=np.inf, kernel="linear").fit(X, SIGNS),), {}, "play", {"w": [1, 1], "C": None}),
        ((FRAME[["pet", "age", "weight"]], "pet"), {"margin": "hard"}, "play", {"w": [1, 1], "C": None}),
        ((X,), {"kernel": "one-class"}, "kernels", {"n": 8}),
        (([], []), {"show": ["fit", "hulls"], "snap": False}, "play", {"n": 0, "C": 1}),
    ],
)
def test_what_it_opens_on(arguments, settings, page, expected):
    head = Output(explore(*arguments, **settings)).head
    assert (head["page"], {name: head["fit"][name] for name in expected}) == (page, expected)


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (("wine",), {}, "not one of"),
        (("data/points.csv",), {}, "use read_points"),
        (("https://a.example/iris.csv",), {}, "use read_points"),
        ((SVC(C=0.1).fit(X, SIGNS, sample_weight=SIGNS + 2),), {}, "had sample weights"),
        (("moons", SIGNS), {}, "its own labels"),
        (("?kept=abc",), {}, "kept in one browser"),
        ((X, SIGNS[1:]), {}, "8 rows, but y has 7"),
        ((X, SIGNS, -1), {}, "C must be"),
        ((X, SIGNS), {"colour": 1}, "no setting called"),
        ((X, SIGNS), {"n": 5}, "points of your own"),
        ((FRAME, "kind"), {}, "no column 'kind'"),
        ((FRAME.assign(more=1), "pet"), {}, "Choose two of the columns"),
        ((SVC(kernel="sigmoid").fit(X, SIGNS),), {}, "no sigmoid kernel"),
        ((fit(X, SIGNS, 1e20),), {}, "For C"),
    ],
)
def test_what_it_cannot_show_says_why(arguments, settings, cause):
    with pytest.raises(ValueError, match=cause):
        explore(*arguments, **settings)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "playground.hosts.notebook.widget", raising=False)
    with pytest.raises(ModuleNotFoundError, match=r"pip install .*\[notebook\]"):
        explore()


def test_the_example_lab_runs():
    lab = nbformat.read(ROOT / "docs/lab.ipynb", 4)
    NotebookClient(lab, timeout=120, resources={"metadata": {"path": ROOT}}).execute()
    kinds = [
        kind for cell in lab.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())
    ]
    assert {"application/vnd.jupyter.widget-view+json", "application/vnd.plotly.v1+json"} <= set(kinds)
    assert not [
        output for cell in lab.cells for output in cell.get("outputs", ()) if output.get("name") == "stderr"
    ]
