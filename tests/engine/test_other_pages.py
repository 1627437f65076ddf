import pytest

from tests.visitor import Visitor


def test_choose_c_marks_the_bends():
    visitor = Visitor("dataset=outlier&panel=path", "choose_c")
    assert visitor.part("figure:width")["layout"]["xaxis"]["minor"]["tickvals"] == [
        4 / 55,
        2 / 15,
        1 / 6,
        1 / 2,
        2 / 3,
    ]
    assert "From C = 0.667 on, w no longer changes" in visitor.text("panel")
    assert "the fit is the hard margin" in Visitor("dataset=near-outlier&panel=path", "choose_c").text(
        "panel"
    )


def test_choose_c_says_when_it_cannot_do_something():
    assert "too few points" in Visitor("dataset=xor", "choose_c").text("panel")
    assert "both classes" in Visitor("dataset=empty", "choose_c").text("panel")
    assert "not marked" in Visitor("dataset=overlap&n=501&panel=path", "choose_c").text("panel")


def test_long_work_shows_progress_and_yields_to_edits():
    visitor = Visitor("dataset=overlap", "choose_c").send({"op": "add", "points": [[0, 0]], "label": 1})
    assert (visitor.head["fit"]["n"], visitor.head["working"]) == (61, True)
    assert "<progress" in visitor.part("slot:panel")
    assert "Use the best" in visitor.finish().text("panel")


def test_kernels_separate_xor():
    visitor = Visitor("dataset=xor&margin=hard&kernel=poly&degree=2&coef0=1&panel=points", "kernels")
    assert visitor.text("panel").count(" 0.125 on the margin") == 4
    assert "No line separates" in visitor.set(degree=1).text("caption")


def test_too_many_points_for_a_kernel_are_refused_not_drawn():
    visitor = Visitor("dataset=moons&n=10001", "kernels")
    assert "10,000" in visitor.text("caption")
    assert visitor.head["fit"]["b"] is None


def test_one_class_shows_the_fractions_that_nu_bounds():
    assert "≤ ν = 20%" in Visitor("dataset=overlap&kernel=one-class&nu=0.2", "kernels").text("readouts")


@pytest.mark.parametrize(("panel", "says"), [("lift", "plane makes 0 errors"), ("tune", "Use the best")])
def test_kernel_panels(panel, says):
    assert says in Visitor(f"dataset=rings&n=40&panel={panel}", "kernels").text("panel")


def test_a_gamma_that_does_not_suit_the_units_is_named():
    link = "dataset=empty&add=20,20000,-1;30,25000,-1;50,90000,1;41,70000,1"
    assert "γ is far too large for these units" in Visitor(link + "&gamma=1", "kernels").text("caption")
    assert "too large" not in Visitor(link, "kernels").text("caption")


@pytest.mark.parametrize("page", ["kernels", "choose_c", "data"])
def test_other_pages_keep_your_line_without_drawing_it(page):
    visitor = Visitor("line=1,1,-3&pin=1,0,0,1", page)
    assert not {"your line", "pinned"} & {trace["name"] for trace in visitor.part("canvas")["data"]}
    assert "line=1,1,-3&pin=1,0,0,1" in visitor.part("link")


def test_a_page_that_cannot_present_keeps_the_setting_without_using_it():
    visitor = Visitor("present=on", "data")
    assert (visitor.head["present"], "present=on" in visitor.part("link")) == (False, True)


def test_an_empty_one_class_scene_shows_the_rbf_kernel():
    assert "exp(−γ" in Visitor("dataset=empty&kernel=one-class", "kernels").text("readouts")


def visit(visitor, *pages):
    for visitor.page in pages:
        visitor.send().finish()
    return visitor


def test_kernels_opens_on_data_that_needs_one_for_someone_who_has_edited_nothing():
    assert Visitor("", "kernels").scene.dataset == "rings"
    visitor = visit(Visitor(), "kernels")
    assert (visitor.scene.dataset, visitor.workspace.history.is_empty) == ("rings", True)
    assert visit(visitor, "play").scene == Visitor().scene


@pytest.mark.parametrize("link", ["add=0,3,1", "C=5", "line=1,1,-3", "dataset=outlier"])
def test_kernels_never_replaces_what_someone_chose(link):
    assert visit(Visitor(link), "kernels").scene.points == Visitor(link).scene.points
    assert Visitor("dataset=worked-example", "kernels").scene.dataset == "worked-example"
    assert len(visit(Visitor().send({"op": "add_outlier"}, {"op": "undo"}), "kernels").scene.points) == 8


def test_choose_c_is_linear_until_a_kernel_is_chosen_and_then_follows_it():
    visitor = Visitor("dataset=rings", "choose_c")
    assert visitor.head["fit"]["w"] is not None
    assert "0% ± 0% wrong" not in visitor.text("panel")
    assert visit(visitor, "kernels", "choose_c").head["fit"]["w"] is None
    assert "0% ± 0% wrong" in visitor.text("panel")
    assert max(visitor.part("figure:validation")["layout"]["yaxis"]["range"]) < 1.05
    assert "has no C" in visitor.set(kernel="one-class").text("panel")


def test_under_a_hard_margin_choose_c_judges_the_hard_margin():
    visitor = Visitor("dataset=separable&C=1e-6&margin=hard&panel=roc", "choose_c")
    assert "hard margin" in visitor.text("panel")
    assert "class +1 20 0 class −1 0 20" in visitor.text("panel")
    assert "no fit to judge" in Visitor("dataset=overlap&margin=hard&panel=roc", "choose_c").text("panel")


def test_a_zoom_does_not_fit_the_lift_again(monkeypatch):
    visitor = Visitor("dataset=rings&n=40&panel=lift", "kernels")
    monkeypatch.delattr("playground.svm.kernels.two_class.solve_lifted")
    assert "makes 0 errors" in visitor.set(view="-9,9,-9,9").text("panel")
