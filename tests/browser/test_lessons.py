"""Each lesson, by doing what its steps say, in order and in one visit."""

import pytest
from playwright.sync_api import expect

from playground.lessons import course
from playground.lessons.prose import OUT_OF_PLACE
from playground.scene.handles import handles
from tests.visitor import plain

OVERFLOWING = """() => [...document.querySelectorAll(".side, .formula")]
  .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerText.slice(-90))"""
ANSWER = ("answer",)
# For each step: what to do, and then what its text or the caption must say.
SCRIPTS = {
    "hyperplane": [
        [("drag", (4, 3), (0, 0)), "=−4"],
        [("handle", "turn", (2, 3.5)), "w=(2.236,"],
        [("drag", (4, 3), (0, 2)), "It is on the line now"],
        [("handle", "shift", (3, 3)), "w = (1, 2) and b = −"],
        [ANSWER],
        [("handle", "turn", (0.8, 2.4)), "✓ Done"],
    ],
    "distance": [
        [("drag", (2, 3.5), (2.6, 4.3)), "p=(0.8, 1.9)"],
        [("handle", "widen", (4.7, 0.9)), "=2 Derivation"],
        [("drag", (0, 0), (3, 3)), "classed as +1"],
        [ANSWER],
        [("drag", (2, 3.5), (0.8, 0)), "✓ Done"],
    ],
    "widest-street": [
        [("handle", "shift", (0.2, 0)), "your margin"],
        [("handle", "shift", (0.2, 0)), ("handle", "turn", (-0.8, 1.8)), "✓ Done"],
        [*[("press", "Jiggle the points")] * 3, "on the wrong side"],
        [("drag point", 0, (3, 2)), "0.805"],
        [("drag", (2, 2), (1.5, 1.5)), "0.707 wide"],
        [("click", (1.5, 1.5)), "✓ Done"],
        [("handle", "shift", (0, 0)), ("handle", "turn", (-1.4, 1)), "✓ Done"],
    ],
    "plus-minus-one": [
        [("type", "c", "5"), "cb=−15"],
        [("type", "c", "10"), "=0.707"],
        [("type", "c", "0.5"), "✓ Done"],
        [("drag", (2, 2), (1.5, 1.5)), "2.828×0.707=2"],
        [ANSWER],
    ],
    "worked-example": [
        [("handle", "turn", (0.5, 2.5)), "margin =0.70"],
        [("drag", (2, 2), (1.5, 1.5)), "w=(2, 2)"],
        [("drag", (3, 3), (3.5, 3.5)), "(3.5, 3.5) +1 4 4"],
        [("drag", (1, 2), (1.5, 2.5)), "☆ =0.707"],
        [ANSWER],
        [("drag", (1, 1), (1.4, 2)), "✓ Done"],
    ],
    "outlier": [
        [("press", "Class −1"), ("click", (2.5, 2.5)), "✓ Done"],
        [("drag", (2.5, 2.5), (1.5, 1.5)), "Now the hulls are apart"],
        [("drag", (2.5, 2.5), (0.5, 0.5)), "No point needs slack"],
        [("press", "Hard"), "not allowed", ("press", "Soft"), "cost 4 3.111"],
        [("drag", (2.5, 2.5), (0.5, 0.5)), "misclassified 0"],
        [ANSWER],
    ],
    "hinge-loss": [
        [("drag", (2.5, 2.5), (1.2, 1.3)), "=0.5"],
        [("handle", "widen", (2, 3)), "=0.25"],
        [
            ("handle", "shift", (0.9, 2.6)),
            ("handle", "turn", (0, 3.5)),
            ("handle", "widen", (3.5, 1.5)),
            "✓ Done",
        ],
        [("drag", (2.5, 2.5), (3.5, 3.5)), "total slack"],
        [ANSWER],
        [ANSWER],
    ],
    "what-c-does": [
        [("type", "C", "100"), "0.283 wide"],
        [("type", "C", "30"), "also the hard margin", ("press", "Hard"), "0.283 wide"],
        [("drag", (1.8, 1.8), (1.6, 1.8)), ("type", "C", "0.1"), "100 18.4°"],
        [("type", "C", "0.01"), "0.01 4% 12%"],
        [ANSWER],
    ],
    "dual": [
        [("drag", (0, 1), (1, 1.8)), "×(1, 1.8)"],
        [("type", "C", "0.01"), "≤1 8"],
        [
            ("press", "Keep only support vectors"),
            "Nothing moved",
            ("press", "Reset"),
            ("press", "Erase"),
            ("click", (1, 1)),
            "2.121 wide",
        ],
        [("drag", (1.5, 2), (2, 3)), "+b=2"],
        [ANSWER],
        [ANSWER],
    ],
    "scale": [
        [("drag", (60, 0.9), (60, 0.3)), "f(☆)=−0.334"],
        [("handle", "widen", (70, 0.52)), "0 points on the wrong side"],
        [("check", "Standardise"), "income: 1.969"],
        [("type", "C", "0.1"), "3.363 standard units", ("check", "Standardise"), "0.1 2 15"],
        [ANSWER],
        [ANSWER],
    ],
    "kernel-trick": [
        [("type", "C", "100"), ("press", "Hard"), "No line separates"],
        ["where the lift's plane cuts the bowl"],
        [("type", "degree", "1"), "No hard margin", ("type", "degree", "2"), "0.125"],
        [("type", "γ", "10"), "0 training errors"],
        ["γ=0.01", ("press", "Use the best"), "Click a cell"],
        [ANSWER],
    ],
    "novelty": [
        [*(("click", (3 + at / 5, -2.5)) for at in range(3)), "of 63"],
        ["it is novel", ("drag", (-2.5, 2), (0, 0)), "passes as normal"],
        [("type", "ν", "0.5"), "ν=50%"],
        [("type", "γ", "10"), "outside: 77.5%"],
        [ANSWER],
        [("type", "γ", "0.5"), "✓ Done"],
    ],
}


def do(app, step, action, *details):
    if action in ("handle", "drag point"):
        scene, (which, to) = course.read_lesson_link(app.address.partition("?")[2]), details
        app.drag(handles(scene)[which].tolist() if action == "handle" else scene.points.X[which].tolist(), to)
    elif action == "answer":
        for right in (False, True):
            app.page.locator(".answers button").nth([one.right for one in step.choices].index(right)).click()
            expect(app.page.locator(".verdict")).to_contain_text("✓ Right" if right else "✗ Not quite")
    elif action == "check":
        app.page.get_by_label(*details).click()
    else:
        getattr(app, action)(*details[0] if action == "click" else details)


def words(app):
    """With no spaces, which formulas do not have."""
    return "".join("".join(app.settle().page.locator(".side, .caption").all_text_contents()).split())


def test_the_whole_course(app):
    app.open("/lessons")
    for name, number in course.places()[: sum(map(len, SCRIPTS.values()))]:
        assert app.step == f"{name} {number}"
        for action in SCRIPTS[name][number - 1]:
            if isinstance(action, str):
                assert "".join(action.split()) in words(app), (name, number)
            else:
                do(app, course.find(name, number)[1], *action)
        assert plain(OUT_OF_PLACE).replace(" ", "") not in words(app)
        app.page.keyboard.press("PageDown")
    app.page.reload()
    assert app.ready().page.get_by_label("Lesson").inner_text().count("(✓)") == len(SCRIPTS)


def test_back_goes_to_the_step_before_as_it_was_left(app):
    app.open("/lessons?lesson=outlier").press("Class −1").click(2.5, 2.5).press("Next ›").press("Next ›")
    for step in (2, 1):
        app.page.go_back()
        expect(app.page.get_by_test_id("lesson")).to_have_attribute("data-step", f"outlier {step}")
    assert "✓ Done" in app.text("verdict")
    app.page.go_forward()
    expect(app.page.get_by_test_id("lesson")).to_have_attribute("data-step", "outlier 2")


@pytest.mark.parametrize(("size", "mode"), [((1366, 768), "on"), ((1024, 768), "on"), ((360, 720), "off")])
def test_every_step_fits(tab, size, mode):
    app = tab(size=size).open(f"/lessons?present={mode}")
    for place in course.places():
        if place == ("outlier", 4) and mode == "on":
            app.page.get_by_label("Hinge plot").check()
        if mode == "on":
            assert (
                app.settle().page.locator(".side").evaluate("side => side.scrollHeight - side.clientHeight")
                <= 1
            ), place
        else:
            app.settle().page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        assert app.page.evaluate(OVERFLOWING) == [], place
        app.page.keyboard.press("PageDown")
