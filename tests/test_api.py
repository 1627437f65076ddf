"""The public names keep scikit-learn's habits."""

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from scipy import sparse
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC, OneClassSVM

from playground import breakpoints, fit, fit_kernel, fit_one_class, load_dataset, plot, worked_solution
from playground.data.datasets import DATASETS
from playground.scene.link import read_link
from playground.svm.svc import from_svc

X, SIGNS = load_dataset("overlap")
FRAME = pd.DataFrame(X, columns=["age", "<b>pay</b>"])


def traces(figure):
    return {trace.name: trace for trace in figure.data}


@pytest.mark.parametrize("wrap", [np.array, list, pd.Series, pd.Categorical, lambda y: np.array(y)[:, None]])
@pytest.mark.parametrize("classes", [[0, 1], [False, True], ["cat", "dog"], [2.0, 7.0], [-1, 1], [-5, -2]])
@pytest.mark.parametrize("fitter", [fit, fit_kernel])
def test_any_two_labels(fitter, classes, wrap):
    y = [classes[int(sign > 0)] for sign in SIGNS]
    model, signed = fitter(X, wrap(y)), fitter(X, SIGNS)
    assert repr(model.classes.tolist()) == repr(classes)
    assert np.array_equal(model.y, SIGNS)
    assert np.array_equal(model.scores, signed.scores)
    peer = SVC(kernel="linear" if fitter is fit else "rbf", gamma=1, tol=1e-8).fit(X, y)
    assert repr(model.predict(X).tolist()) == repr(peer.predict(X).tolist())


@pytest.mark.parametrize("classes", [["-1", "+1"], ["-1.0", "+1.0"], [b"-1", b"+1"], ["-1", " 1"]])
def test_a_class_called_plus_one_is_plus_one(classes):
    model = fit(X, [classes[int(sign > 0)] for sign in SIGNS])
    assert (model.classes.tolist(), model.y.tolist()) == (classes, SIGNS.tolist())


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (["a", "a", "a"], r"one class \('a'\)"),
        ([0, 1, 2], "holds 3: 0, 1, 2"),
        ([0, np.nan, 1], "Row 1 of y has no label"),
        (["a", np.nan, "a"], "Row 1 of y has no label"),
        (["a", "b", None], "Row 2 of y has no label"),
        (pd.array([True, None, False]), "Row 1 of y has no label"),
        (pd.Series(["a", None, "b"]), "Row 1 of y has no label"),
        (["a", 1, 1], "all text, or all numbers"),
        (np.eye(3), "one label for each row"),
        (None, "one label for each row"),
        ([], "one label a row"),
    ],
)
def test_bad_labels_name_the_cause(y, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X[:3], y)


@pytest.mark.parametrize("gamma", ["scale", "auto"])
@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("standardise", [False, True])
def test_gamma_in_words_means_what_it_does_in_scikit_learn(gamma, kernel, standardise):
    points = X * (0.5, 1.5) + (2, 0)
    peer = make_pipeline(*[StandardScaler()] * standardise, SVC(kernel=kernel, gamma=gamma, tol=1e-7))
    model = fit_kernel(points, SIGNS, kernel=kernel, gamma=gamma, standardise=standardise)
    assert model.scores == pytest.approx(peer.fit(points, SIGNS).decision_function(points), abs=5e-3)
    assert model.gamma == pytest.approx(peer[-1]._gamma)


def test_gamma_scale_with_one_class_or_no_spread():
    peer = OneClassSVM(nu=0.1, tol=1e-9).fit(X)
    assert fit_one_class(X, gamma="scale").scores == pytest.approx(peer.decision_function(X), abs=1e-5)
    assert fit_one_class(np.ones((3, 2)), gamma="scale").gamma == 1


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array])
def test_sparse_points(kind):
    assert np.array_equal(fit(kind(X), SIGNS).predict(kind(X)), fit(X, SIGNS).predict(X))
    assert np.array_equal(breakpoints(kind(X), SIGNS), breakpoints(X, SIGNS))
    assert fit_one_class(kind(X)).b == fit_one_class(X).b
    with pytest.raises(ValueError, match="Choose two columns"):
        fit_kernel(kind((10**6, 10**6)), SIGNS)


def test_plot_shows_itself_and_still_unpacks(monkeypatch):
    monkeypatch.setattr("plotly.io.renderers.default", "plotly_mimetype")
    canvas, hinge = figures = plot(fit(FRAME, np.where(SIGNS > 0, "yes", "no")), y="wage")
    assert (canvas.layout.xaxis.title.text, canvas.layout.yaxis.title.text) == ("age", "wage")
    assert {"yes (+1)", "no (−1)"} <= set(traces(canvas))
    assert "hinge loss" in traces(hinge)
    shell = InteractiveShell.instance()
    with capture_output() as shown:
        shell.display_formatter.format(figures)
    InteractiveShell.clear_instance()
    assert [list(output.data) for output in shown.outputs] == [["application/vnd.plotly.v1+json"]] * 2


def test_plot_of_one_class():
    model = fit_one_class(FRAME, nu=0.2)
    canvas, hinge = plot(model)
    assert canvas.layout.yaxis.title.text == "&lt;b&gt;pay&lt;/b&gt;"
    assert len(traces(canvas)["outside"].x) == model.outside.sum()
    assert list(traces(hinge)["points"].y) == (-model.scores).clip(0).tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly", "sigmoid"])
@pytest.mark.parametrize("points", [X, FRAME, sparse.csr_matrix(X)], ids=["array", "frame", "sparse"])
def test_plot_draws_an_svcs_own_boundary(kernel, points):
    y = np.where(SIGNS > 0, "yes", "no")
    svc = SVC(kernel=kernel, class_weight={"yes": 4}).fit(points, y)
    model = from_svc(svc, (points, y))
    assert model.scores == pytest.approx(svc.decision_function(points), abs=2e-3)
    assert model.support.tolist() == sorted(svc.support_)
    whole, alone = plot(svc, data=(points, y)).canvas, plot(svc).canvas
    assert len(traces(whole)["yes (+1)"].x) == 30
    assert len(traces(alone)["yes (+1)"].x) == svc.n_support_[1]
    assert "only its support vectors" in alone.layout.annotations[0].text
    assert {"hyperplane", "boundary"} & set(traces(alone))
    assert (alone.layout.xaxis.title.text == "age") == (points is FRAME)


@pytest.mark.parametrize(
    ("arguments", "data", "cause"),
    [
        ([SVC()], None, "not fitted"),
        ([SVC().fit(np.c_[X, X], SIGNS)], None, "4 features"),
        ([SVC().fit(X, np.arange(60) % 3)], None, "3 classes"),
        ([SVC(kernel="precomputed").fit(X @ X.T, SIGNS)], None, "does not keep its points"),
        ([SVC().fit(X, SIGNS)], (X[::-1], SIGNS), "not the X and y"),
        ([SVC().fit(X, SIGNS)], (X, -SIGNS), "not the X and y"),
        ([SVC().fit(X, SIGNS), X, SIGNS], None, r"data=\(X, y\)"),
        ([LinearSVC().fit(X, SIGNS)], None, "not a LinearSVC"),
        ([fit(X, SIGNS)], (X, SIGNS), "its own points"),
    ],
)
def test_what_cannot_be_plotted_says_why(arguments, data, cause):
    with pytest.raises(ValueError, match=cause):
        plot(*arguments, data=data)


def test_models_print_in_one_short_line():
    linear = fit(X, SIGNS, C="2/3")
    made = [linear, fit(*load_dataset("outlier")).exact, fit_kernel(X, SIGNS), fit_one_class(X), plot(linear)]
    assert [text for text in map(repr, made) if len(text) > 90 or "\n" in text or " at 0x" in text] == []
    assert "C=2/3" in repr(linear)


def test_a_worked_solution_takes_any_labels():
    points, signs = load_dataset("outlier")
    assert worked_solution(fit(points, signs > 0)).markdown == worked_solution(fit(points, signs)).markdown


@pytest.mark.parametrize("name", DATASETS)
def test_load_dataset_gives_what_a_link_does(name):
    more = {"n": 30, "seed": 4, "noise": 2} if DATASETS[name].is_random else {}
    for options in ({}, more):
        points = read_link(
            "&".join(f"{key}={value}" for key, value in ({"dataset": name} | options).items())
        ).points
        data = load_dataset(name, **options)
        assert (data.X.tolist(), data.y.tolist()) == (points.X.tolist(), points.y.tolist())
        data.X[:] = 0  # it is the caller's to change


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("wine", {}, "one of worked-example"),
        ("iris", {"n": 5}, "takes no n"),
        ("moons", {"n": 1}, "between 2"),
    ],
)
def test_load_dataset_says_what_there_is(name, options, cause):
    with pytest.raises(ValueError, match=cause):
        load_dataset(name, **options)
