"""Every sentence follows from the fit that is drawn, and every number says whose it is."""

import itertools
import re

import numpy as np
import pytest

from playground.data.datasets import DATASETS
from playground.results.analysis import Analysis
from playground.scene.link import read_link
from tests.visitor import Visitor

KERNELS = ["linear", "rbf", "rbf&gamma=30", "poly&degree=1", "poly&degree=2", "poly&degree=4"]
MARGINS = ["margin=hard", "C=0.001", "C=1", "C=300"]
TWO_CLASS = [f"kernel={kernel}&{margin}" for kernel, margin in itertools.product(KERNELS, MARGINS)]
ONE_CLASS = [f"kernel=one-class&nu={nu}{gamma}" for nu in (0.01, 0.1, 0.5, 1) for gamma in ("", "&gamma=40")]
TOLERANCE = 1e-5


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"(?<![+−])\b\d[\d,]*\.?\d*", text)]


def is_drawn(visitor, *names):
    traces = [trace for trace in visitor.part("canvas")["data"] if trace["name"] in names]
    return any(trace["x"] for trace in traces)


def check_two_classes(visitor, sentence, analysis):
    fit, scene = analysis.fit, analysis.scene
    if fit is None:
        assert not is_drawn(visitor, "hyperplane", "boundary")
        assert ("separates the classes" in sentence) == (analysis.witness is not None)
        assert "curve" not in sentence
        return
    # From the decision function, not from the counts that the caption was made of.
    margins = analysis.y * fit.decision_function(analysis.X)
    wrong, paying = (margins < -TOLERANCE).sum(), (margins < 1 - TOLERANCE).sum()
    if "best w is 0" in sentence:
        assert np.ptp(margins * analysis.y) < TOLERANCE
        assert not is_drawn(visitor, "hyperplane", "boundary")
    elif "Every point is given" in sentence:
        winner = int(np.sign(margins[0] * analysis.y[0]))
        assert set(np.sign(margins * analysis.y)) == {winner}
        assert sentence.startswith(
            f"Every point is given to {scene.class_name(winner)}, so {wrong} of {analysis.n}"
        )
    elif "far too large" not in sentence:
        assert is_drawn(visitor, "hyperplane", "boundary") or "No boundary shows" in visitor.text("caption")
        assert ("standard units" in sentence) == (scene.standardise and scene.kernel == "linear")
        assert ("feature space" in sentence) == (scene.kernel != "linear")
        assert "×10" in sentence or numbers(sentence)[0] == pytest.approx(fit.margin_width, rel=5e-3)
        assert ("empty street" in sentence) == (scene.margin == "hard")
        assert ("empty street" in sentence or "no point pays" in sentence) == (paying == 0)
        if paying > 1:
            said = re.search(r"(\d+) points pay slack, (\w+) of them", sentence.replace("none", "0"))
            assert paying <= int(said[1]) <= (margins < 1 + TOLERANCE).sum()
            assert wrong <= int(said[2]) <= (margins < TOLERANCE).sum()
        if paying == 1:
            assert ("on the wrong side" in sentence) == wrong
        if "would not move" in sentence:
            assert analysis.at(C=scene.C * 17).fit.line == fit.line


def check_one_class(visitor, sentence, analysis):
    if "far too large" in sentence or analysis.region is None:
        return
    scores, (inside, on_edge, outside) = analysis.region.decision_function(analysis.X), numbers(sentence)
    assert inside + on_edge + outside == analysis.n
    assert (scores > TOLERANCE).sum() <= inside <= (scores > 0).sum()
    assert (scores < -TOLERANCE).sum() <= outside <= analysis.scene.nu * analysis.n
    assert is_drawn(visitor, "edge of the region") or "too small to draw" in visitor.text("caption")


@pytest.mark.parametrize("standardise", ["off", "on"])
@pytest.mark.parametrize("dataset", [name for name in DATASETS if name != "empty"])
def test_the_caption_follows_from_the_fit(dataset, standardise):
    size = "&n=40" * DATASETS[dataset].is_random
    for settings in TWO_CLASS + ONE_CLASS:
        visitor = Visitor(f"dataset={dataset}{size}&standardise={standardise}&{settings}", "kernels")
        check = check_one_class if "one-class" in settings else check_two_classes
        check(visitor, visitor.sentence, Analysis(visitor.scene))


@pytest.mark.parametrize("dataset", ["loans", "iris", "overlap"])
def test_the_default_gamma_draws_a_region(dataset):
    for visitor in (
        Visitor(f"dataset={dataset}&kernel=one-class", "kernels"),
        Visitor("kernel=one-class", "kernels").send({"op": "load", "value": dataset}),
    ):
        assert is_drawn(visitor, "edge of the region")
        assert numbers(visitor.sentence)[0] >= len(visitor.scene.points) / 2


def test_gamma_follows_the_units_unless_it_was_chosen_or_saved():
    visitor = Visitor("dataset=loans", "kernels")
    assert [visitor.set(standardise=on).scene.gamma for on in ("off", "on", "off")] == [0.001, 1, 0.001]
    assert read_link(visitor.part("link")).gamma == 0.001
    assert visitor.set(gamma=0.02, standardise="on").scene.gamma == 0.02
    assert read_link("v=1&dataset=loans").gamma == 1
    assert Visitor(page="data").upload(b"a,b,class\n100,2,u\n300,1,v\n500,4,v").scene.gamma == 1e-4


def test_no_errors_are_claimed_for_a_boundary_that_does_not_exist():
    assert "no plane is worth" in Visitor("dataset=xor&panel=lift", "kernels").text("panel")
    assert "error" not in Visitor("dataset=xor", "choose_c").text("below")
    refused = Visitor("dataset=overlap&margin=hard&panel=lift", "kernels").text("panel")
    assert ("no plane separates" in refused, "rows" in refused) == (True, False)


def test_with_the_fit_hidden_every_number_is_your_lines_and_says_so():
    visitor = Visitor("dataset=outlier&show=arrows,hinge&line=1,1,-3&panel=points")
    assert visitor.text("readouts").startswith("Your line: w = (1, 1) b = −3 The fit is hidden")
    assert "Under your line" in visitor.text("panel")
    assert "(2.5, 2.5) −1 2 −2 3" in visitor.text("panel")
    assert visitor.head["scores_of"] == "your line"
    assert "your line's score" in visitor.set(panel="probe").text("panel")
    assert "0.667" not in Visitor("dataset=outlier&show=&panel=points").text("readouts")


def test_standardised_tables_add_up_as_they_are_shown():
    visitor = Visitor("dataset=loans&standardise=on&probe=60,0.9&panel=points")
    assert "(1.969, 1.741) in standard units" in visitor.text("panel")
    assert "(0.333, 0.378) +1" in visitor.text("panel")
    assert "where the ☆ is x = (−0.0475, 1.386)" in visitor.set(panel="probe").text("panel")


def test_standardising_is_not_blamed_for_what_C_did():
    visitor = Visitor("dataset=loans&standardise=on&C=1&panel=points").send({"op": "pin"}).set(C=0.1)
    assert "which was fitted with C = 1." in visitor.text("panel")
    assert "standardising" not in visitor.text("panel")


@pytest.mark.parametrize(
    "link",
    ["dataset=loans", "dataset=iris", "dataset=empty&add=100000,0,-1;100001,2,-1;100003,3,1;100004,2,1"],
)
def test_w_and_b_can_be_typed_back_in(link):
    visitor = Visitor(link + "&fractions=off")
    *w, b = map(float, re.findall(r"-?[\d.]+", visitor.text("readouts").replace("−", "-"))[:3])
    X = visitor.scene.points.X
    assert np.abs(X @ w + b - Analysis(visitor.scene).fit.scores).max() < 0.006


@pytest.mark.parametrize(("C", "shown"), [(1e6, "1e6"), (1e10, "1e10"), (1e-6, "1e-6"), (12345, "12345")])
def test_the_C_box_shows_all_of_its_number(C, shown):
    assert f'value="{shown}"></span>' in Visitor(f"C={C:f}").part("slot:controls")


def test_offers_are_made_only_where_they_help():
    assert Visitor("dataset=moons&n=10001", "kernels").text("caption").endswith("not 10,001. Use a line")
    assert "Try a kernel" not in Visitor("dataset=rings&n=10001").text("caption")
    assert "Add an outlier" not in Visitor("dataset=outlier").text("caption")
    assert '"kernel": "rbf"' in Visitor("dataset=xor&kernel=one-class").part("slot:caption")


def test_the_cost_bar_needs_two_costs():
    links = "margin=hard", "C=100", "dataset=xor", "dataset=outlier"
    assert ["cost-bar" in Visitor(link).part("slot:readouts") for link in links] == [False] * 3 + [True]


def test_a_class_called_C_is_not_the_price_of_slack():
    caption = Visitor("plus=f&minus=C&add=2.5,2.5,-1").part("slot:caption").partition("sentence")[2]
    assert "data-meaning" not in caption


def test_a_one_class_fit_has_no_lift():
    visitor = Visitor("dataset=rings&panel=lift&kernel=one-class", "kernels")
    assert "plane" not in visitor.text("panel")
    assert "the lift" not in visitor.labels


@pytest.mark.parametrize("view", ["-300,300,-300,300", "0,1,0,1"])
def test_the_outlier_lands_among_the_other_class_and_in_view(view):
    scene = Visitor(f"view={view}").send({"op": "add_outlier"}).scene
    assert scene.points.X[-1].tolist() == [2.5, 2.5]
    assert scene.view.contains(scene.points.X[-1])


def test_the_lifts_axes_do_not_name_raw_units_for_standardised_points():
    space = Visitor("dataset=loans&standardise=on&panel=lift", "kernels").part("figure:lift")["layout"][
        "scene"
    ]
    assert space["xaxis"]["title"]["text"] == "standardised x₁"
