import csv
import io
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from playground import fit, fit_kernel, plot, read_points
from playground.export.script import sklearn_script
from playground.export.table import points_csv
from playground.results.analysis import Analysis
from playground.scene.link import read_link
from tests.reference import OUTLIER_X, OUTLIER_Y

NAMES = {"x": '=1+1 "a", <b>', "y": "'''\\ **b** $x$", "plus": "@yes", "minus": '{0}"); raise SystemExit #'}


@pytest.mark.parametrize(
    ("link", "kernel"),
    [
        ("dataset=worked-example", "linear"),
        ("dataset=outlier&C=1", "linear"),
        ("dataset=outlier&C=0.01", "linear"),
        ("dataset=loans", "linear"),
        ("dataset=loans&standardise=on&C=1", "linear"),
        ("dataset=empty&add=100000,0,-1;100001,2,-1;100002,1,-1;100003,3,1;100004,2,1", "linear"),
        ("dataset=moons&gamma=0.5&C=10", "rbf"),
        ("dataset=rings&degree=2&standardise=on", "poly"),
        ("dataset=xor&degree=2&margin=hard", "poly"),
        ("dataset=overlap&nu=0.2", "one-class"),
        ("dataset=overlap&nu=1", "one-class"),
        ("dataset=loans&C=1", "linear"),
        (
            "dataset=empty&C=1&add=20,20000,-1;30,95000,-1;50,90000,1;41,30000,1;25,60000,1;44,52000,-1",
            "linear",
        ),
        ("dataset=overlap&C=1e10", "linear"),
        ("dataset=overlap&n=20000", "linear"),
        ("dataset=loans&C=1&degree=3", "poly"),
        ("dataset=overlap&C=1000&degree=6", "poly"),
        ("dataset=overlap&C=1e6", "rbf"),
        ("dataset=moons&margin=hard&gamma=0.1", "rbf"),
    ],
)
def test_the_script_reproduces_the_scene(link, kernel):
    scene = read_link(link).with_settings(NAMES | {"kernel": kernel})
    analysis, names = Analysis(scene), {}
    exec(sklearn_script(analysis), names)
    model = analysis.result.model
    assert_allclose(names["scores"], model.scores, atol=1e-3)
    assert (names["features"], names["classes"][-1]) == ([NAMES["x"], NAMES["y"]], NAMES["minus"])
    if kernel == "linear":
        assert_allclose([*names["w"], names["b"]], [*model.w, model.b], rtol=1e-3)


@pytest.mark.parametrize(
    "link", ["dataset=overlap&add=0.1234567890123456,1e-9,1", "dataset=xor&margin=hard", "dataset=loans"]
)
@pytest.mark.parametrize("names", [{}, NAMES])
def test_the_csv_loads_back_in(link, names, tmp_path):
    scene = read_link(link).with_settings(names)
    (tmp_path / "points.csv").write_bytes(points_csv(scene, Analysis(scene.straight()).result).encode())
    points = read_points(tmp_path / "points.csv")
    assert_array_equal(points.X, scene.points.X)
    assert_array_equal(points.y, scene.points.y)
    assert (points.x_name, points.y_name) == (scene.x, scene.y)


def test_the_csv_holds_the_results_and_no_formula():
    scene = read_link("dataset=outlier").with_settings(NAMES)
    header, first, *_, last = csv.reader(
        io.StringIO(points_csv(scene, Analysis(scene.straight()).result).removeprefix("\ufeff"))
    )
    assert (header[0], first[3]) == ("'" + NAMES["x"], "'@yes")
    assert [*map(float, last[4:7]), last[7]] == [1, 2, 1, "misclassified"]


def test_notebook_figures_are_valid_plotly_with_real_colours():
    for model in (fit(OUTLIER_X, OUTLIER_Y), fit_kernel(OUTLIER_X, OUTLIER_Y)):
        canvas, hinge = plot(model, x="<b>a</b>")
        assert "var(--" not in json.dumps([canvas.to_json(), hinge.to_json()])
        assert canvas.layout.xaxis.title.text == "&lt;b&gt;a&lt;/b&gt;"
        assert sum(len(trace.x) for trace in canvas.data if trace.meta) == 9
        assert np.isclose(max(next(hinge.select_traces({"name": "class -1"})).y), model.slack.max())
