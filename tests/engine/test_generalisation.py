"""Test points, resampling and pinned fits, as the page has them."""

import csv
import io

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.model_selection import validation_curve
from sklearn.svm import SVC

from playground import fit, fit_lifted, load_dataset, worked_solution
from playground.engine import snapshot
from playground.results.analysis import Analysis
from playground.scene import studies
from playground.scene.file import read_file, write_file
from playground.scene.link import read_link, write_link
from playground.scene.resampling import plan_of, resampling
from playground.scene.samples import fresh_sample
from playground.steps import finish
from playground.svm.validation import stratified_folds
from playground.text import percent
from tests.visitor import Visitor

UNDO = {"op": "undo"}
EVERYTHING = (
    "dataset=imbalanced&holdout=0.3&fresh=50&test_seed=3&class_weight=1,7/3&weights=2:3,5:0,6:1/3&kernel=lifted"
    "&features=x1*x2,d&probe=1,1&morph=0.5&resample=bootstrap&against=gamma&pins=kernel%3Drbf%26C%3D2|kernel%3Dlinear"
)


def clicked(x, y, label=1):
    return {"op": "test_point", "to": [x, y], "pointer": [x, y], "reach": [0.1, 0.1], "label": label}


def rows(points):
    return sorted(map(tuple, np.c_[points.X, points.y].tolist()))


@pytest.mark.parametrize("edited", ["", "&add=9,9,1;9,8,-1"])
def test_holding_out_is_stratified_seeded_and_loses_nothing(edited):
    visitor = Visitor(f"dataset=imbalanced{edited}")
    whole = visitor.scene.points
    held = visitor.set(holdout="0.3").scene.held
    assert held.class_sizes == (3, 27)
    assert rows(visitor.scene.points.plus(held)) == rows(whole)
    assert rows(visitor.set(holdout="0.5").set(holdout="0.3").scene.held) == rows(held)
    assert rows(visitor.set(test_seed="1").scene.held) != rows(held)
    assert rows(visitor.set(holdout="0").scene.points) == rows(whole)
    assert visitor.send(*[UNDO] * 5).scene.points == whole


def test_a_class_keeps_a_training_point_and_weights_keep_their_points():
    visitor = Visitor("dataset=outlier&weights=9:3").set(holdout="0.9")
    assert visitor.scene.points.class_sizes == (1, 1)
    visitor.send(UNDO, {"op": "erase", "index": 0, "at": [2, 2]})
    assert visitor.scene.weighed == {7: 3}
    assert (
        visitor.send({"op": "clear"}, {"op": "add", "points": [[0, 0]] * 9, "label": 1}).scene.weights == ()
    )


@pytest.mark.parametrize(
    "settings", ["", "&standardise=on", "&kernel=rbf", "&kernel=one-class", "&kernel=lifted&standardise=on"]
)
def test_test_points_never_touch_the_fit_or_the_scaler(settings):
    visitor = Visitor(f"dataset=overlap{settings}", "kernels" if "kernel" in settings else "play")
    before = visitor.head["fit"], visitor.scene.problem
    visitor.set(fresh="500", panel="test").send(clicked(900, 900, -1))
    assert (visitor.head["fit"], visitor.scene.problem, len(visitor.scene.test_points)) == (*before, 501)
    assert len(visitor.send(clicked(900.05, 900)).scene.test_points) == 500
    assert not set(rows(visitor.scene.test_points)) & set(rows(visitor.scene.points))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_rates_are_scikit_learns(kernel):
    visitor = Visitor(
        f"dataset=imbalanced&fresh=500&class_weight=balanced&kernel={kernel}&panel=weights", "kernels"
    )
    (X, y), test = (visitor.scene.points.X, visitor.scene.points.y), visitor.scene.test_points
    peer = SVC(kernel=kernel, gamma=1, class_weight="balanced", tol=1e-9).fit(X, y)
    said = peer.predict(test.X)
    assert (
        f"training error {percent(1 - peer.score(X, y))}, test error {percent(np.mean(said != test.y))}"
        in visitor.text("readouts").replace(" ,", ",")
    )
    rates = peer.score(test.X, test.y), recall_score(test.y, said), precision_score(test.y, said)
    assert f"test 500 {' '.join(map(percent, rates))}" in visitor.text("panel")
    visitor.page = "choose_c"
    assert f"is {roc_auc_score(test.y, peer.decision_function(test.X)):.3f}".rstrip("0") in visitor.set(
        panel="roc"
    ).finish().text("panel")


def test_other_lines_have_test_errors_too():
    visitor = Visitor("dataset=overlap&fresh=500&line=1,0,0&panel=line")
    points, test = visitor.scene.points, visitor.scene.test_points
    assert f"test error {percent(np.mean(np.where(test.X[:, 0] >= 0, 1, -1) != test.y))}" in visitor.text(
        "panel"
    )
    wrong = 1 - LogisticRegression(tol=1e-10).fit(points.X, points.y).score(test.X, test.y)
    assert f"test error {percent(wrong)}" in visitor.set(panel="compare").text("panel")


@pytest.mark.parametrize("against", ["C", "gamma"])
def test_the_three_curves_and_the_best_is_blind_to_the_test_points(against):
    scene = read_link(f"dataset=moons&noise=2&kernel=rbf&fresh=300&against={against}")
    (X, y), test, grid = (scene.points.X, scene.points.y), scene.test_points, [0.1, 1.0, 10.0]
    found, svc = finish(studies.validate(scene, grid)), SVC(gamma=1, tol=1e-9)
    folds = [(np.flatnonzero(~held), np.flatnonzero(held)) for held in stratified_folds(y)]
    assert (
        pytest.approx(validation_curve(svc, X, y, param_name=against, param_range=grid, cv=folds)[1])
        == found.accuracy.T
    )
    for value, training, tested in zip(grid, found.training_error, found.test_error, strict=True):
        peer = svc.set_params(**{against: value}).fit(X, y)
        assert (training, tested) == pytest.approx((1 - peer.score(X, y), 1 - peer.score(test.X, test.y)))
    assert (
        finish(studies.validate(scene.with_settings({"fresh": "0"}), grid)).accuracy.tolist()
        == found.accuracy.tolist()
    )
    visitor = Visitor(write_link(scene), "choose_c")
    assert visitor.trace("test", "figure:validation")
    assert f"Use the best, {against.replace('gamma', 'γ')} =" in visitor.text("panel")


def test_resampling_fits_30_other_samples():
    scene = read_link("dataset=overlap&resample=fresh&fresh=500")
    found, test = finish(resampling(plan_of(scene))), scene.test_points
    samples = [fresh_sample("overlap", 60, 1, 0, draw) for draw in range(1, 31)]
    peers = [SVC(kernel="linear", tol=1e-9).fit(sample.X, sample.y) for sample in samples]
    assert found.errors == pytest.approx([1 - peer.score(test.X, test.y) for peer in peers])
    assert len({line.w1 for line in found.boundaries}) == 30


def test_the_bootstrap_says_what_it_tested_on_and_what_had_no_fit():
    text = Visitor("dataset=outlier&margin=hard&resample=bootstrap&panel=test").text("panel")
    assert "On the points that each left out" in text
    assert "samples had no hard margin" in text
    visitor = Visitor("dataset=moons&resample=bootstrap", "kernels")
    assert "Thin lines: 30 bootstrap samples." in visitor.text("caption")


def test_a_second_file_goes_by_the_first_ones_names():
    visitor = Visitor(page="data").upload(b"age,pay,pet\n0,0,cat\n1,0,cat\n5,5,dog")
    before = visitor.scene
    sign = {before.plus: 1, before.minus: -1}

    def tested(text):
        return visitor.send({"op": "import_as", "value": "on"}).upload(text.encode())

    tested("pet;pay;age\ndog;4;6\ndog;4;7\ncat;1;2")
    assert rows(visitor.scene.test) == [(2, 1, sign["cat"]), (6, 4, sign["dog"]), (7, 4, sign["dog"])]
    assert (visitor.scene.points, "3 test points read" in visitor.text("importer")) == (before.points, True)
    assert not visitor.workspace.importer.for_test
    for pet in sign:
        assert tested(f"age,pay,pet\n1,1,{pet}\n2,1,{pet}").scene.test.y.tolist() == [sign[pet]] * 2
    assert "no class “fox”" in tested("age,pay,pet\n1,1,cat\n2,2,fox").text("importer")
    assert "no column “age”" in tested("pay,years,pet\n1,1,cat\n2,2,dog").text("importer")
    assert "need labels" in tested("age,pay\n1.5,1.5\n2.5,2.1\n7.3,3.3").text("importer")
    assert visitor.send(*[UNDO] * 3).scene == before


def test_test_points_keep_their_class_when_signs_are_swapped_or_classes_are_numbers():
    visitor = (
        Visitor(page="data").upload(b"a,b,class\n0,0,1\n1,0,1\n5,5,2").send(clicked(4, 4)).set(ratio="5")
    )
    assert (visitor.scene.plus, visitor.scene.test.y.tolist()) == ("2", [1])
    assert (visitor.pick(positive="1").scene.test.y.tolist(), visitor.scene.class_weight) == ([-1], (5, 1))
    visitor.pick(positive="2").send({"op": "import_as", "value": "on"}).upload(b"a,b,class\n0,1,1\n3,0,1")
    assert visitor.scene.test.y.tolist() == [-1, -1]


def test_lost_weights_are_owned_up_to():
    assert "lost their weights" in Visitor("dataset=overlap&weights=3:10").set(noise="2").text("notice")


def test_pins_are_settings_that_follow_the_points():
    visitor = Visitor("dataset=moons&fresh=100&panel=pins", "kernels")
    for settings in (
        {"kernel": "linear"},
        {"kernel": "rbf", "gamma": "5"},
        {"features": "x1, x2, x1^3"},
        {"kernel": "one-class"},
    ):
        visitor.set(**settings).send(*[{"op": "pin_settings", "value": visitor.scene.kernel}] * 2)
    assert "At most 4" in visitor.set(kernel="poly").send({"op": "pin_settings", "value": "poly"}).text(
        "notice"
    )
    rbf = Analysis(
        visitor.send({"op": "flip", "index": 0, "at": visitor.scene.points.X[0].tolist()}).scene
    ).at(kernel="rbf")
    assert f"RBF, C = 1, γ = 5 {rbf.result.summary(rbf.scene)}" in visitor.text("panel")
    saved = visitor.send({"op": "download", "value": "svg", "figure": "side-by-side"}).head["download"]
    assert len(saved["figure"]["layout"]["annotations"]) == 4
    assert visitor.send({"op": "use_pin", "value": visitor.scene.pins[1]}).scene.problem == rbf.scene.problem


@pytest.mark.parametrize("edits", [[], [clicked(0.5, 0.5), {"op": "add", "points": [[1, 2]], "label": 1}]])
def test_links_files_and_kept_copies_hold_all_of_it(edits):
    visitor = Visitor(EVERYTHING, "kernels").send(*edits)
    scene, columns = visitor.scene, {name: part["bdata"] for name, part in visitor.part("points").items()}
    assert read_link(write_link(scene)) == snapshot.restore(visitor.part("settings") | columns) == scene
    filed = read_file(write_file(scene).encode())
    assert (filed.problem, filed.test_points, filed.settings()) == (
        scene.problem,
        scene.test_points,
        scene.settings(),
    )


@pytest.mark.parametrize("page", ["play", "kernels", "choose_c", "training", "data"])
@pytest.mark.parametrize(
    "more",
    [
        "",
        "&standardise=on",
        "&margin=hard",
        "&kernel=one-class",
        "&kernel=poly",
        "&features=log(x1)",
        "&features=x1,x2,1/x1",
        "&show=",
        "&dataset=empty",
        "&dataset=xor&weights=1:0,2:0&holdout=0",
    ],
)
def test_every_panel_and_download_bears_it(page, more):
    visitor = Visitor(f"{EVERYTHING}{more}", page)
    assert visitor.text("notice") == ""
    for panel in (
        "",
        "test",
        "weights",
        "pins",
        "lift",
        "solution",
        "points",
        "probe",
        "line",
        "compare",
        "path",
        "roc",
    ):
        assert "nan" not in visitor.set(panel=panel).finish().text("panel").lower().split()
    for kind in ("png", "csv", "scene"):
        assert visitor.send({"op": "download", "value": kind}).head["download"]
    visitor.send({"op": "download", "value": "handout"})


@pytest.mark.parametrize("C", ["1", "1e5"])
@pytest.mark.parametrize(
    "more",
    [
        "",
        "&standardise=on",
        "&kernel=rbf",
        "&kernel=poly&degree=2",
        "&kernel=linear&standardise=on",
        "&features=sqrt(abs(x1)),x2,pi",
    ],
)
def test_the_script_and_the_table_give_the_same_numbers(more, C):
    visitor, names = Visitor(f"{EVERYTHING}&n=50&C={C}{more}", "kernels"), {"print": lambda *_: None}
    analysis = Analysis(visitor.scene)
    exec(visitor.send({"op": "download", "value": "script"}).head["download"]["text"], names)
    assert names["scores"] == pytest.approx(analysis.fit.scores[analysis.fit.weights > 0], abs=2e-3, rel=2e-3)
    assert names["test_error"] == pytest.approx(analysis.judged.test.error)
    files = (
        visitor.send({"op": "download", "value": kind}).head["download"]["text"]
        for kind in ("csv", "test_csv")
    )
    training, test = (list(csv.DictReader(io.StringIO(text))) for text in files)
    assert [float(row["score"]) for row in test] == analysis.judged.test.scores.tolist()
    assert [float(row["weight"]) for row in training] == analysis.fit.weights.tolist()


def test_a_lost_class_is_offered_its_remedy():
    assert "Balance the classes" in Visitor("dataset=imbalanced&C=0.05").text("caption")
    assert "Balance" not in Visitor("dataset=imbalanced&C=0.05&class_weight=balanced").text("caption")


def test_the_worked_solution_follows_weights_and_features():
    text = worked_solution(fit(*load_dataset("outlier"), 1, sample_weight=[1] * 7 + [0, 3])).markdown
    assert "c_{9} = 3" in text.replace("c_9", "c_{9}")
    assert r"0 \le \alpha_i \le c_i C" in text
    assert "x_{8}" not in text.replace("x_8", "x_{8}")
    text = worked_solution(fit_lifted(*load_dataset("xor"), None, "x1*x2")).markdown
    assert "`(x1*x2)`" in text
    assert "= (1, 0)" in text.replace(r"\left", "").replace(r"\right", "")


@pytest.mark.parametrize("text", ["__import__('os')", "x1^99", "x1,", "<b>"])
def test_a_bad_feature_gets_a_message_and_changes_nothing(text):
    visitor = Visitor("dataset=xor&panel=lift", "kernels")
    before = visitor.scene
    assert "For features," in visitor.set(features=text).text("notice")
    assert visitor.scene == before
    assert "<b>" not in visitor.part("slot:notice")
