"""The first screen, phones, embeds, the keyboard and screen readers."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

CONTROLS = ":is(a[href], button, input, select, summary, .canvas):visible"
PHONES = [(390, 720), (844, 340)]
AXE = 'import axe from "npm:axe-core@4.14.1"; console.log(axe.source)'
FAULTS = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html} ${node.any[0]?.message}`))"""


@pytest.fixture(scope="module")
def axe():
    command = [Path(sys.executable).with_name("deno"), "eval", AXE]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def test_the_first_screen_says_what_it_is_and_what_to_do(app):
    page = app.open().page
    assert page.locator(f".svm {CONTROLS}").count() <= 24
    expect(page.get_by_role("heading", name="SVM Playground")).to_be_visible()
    expect(page.get_by_role("button", name="Hinge loss")).to_have_attribute("aria-pressed", "true")
    assert app.text("invitation") == "Click to add a point. Drag one to move it."
    assert (2.5, 2.5, -1) in app.press("Add an outlier").points
    expect(page.get_by_test_id("invitation")).to_be_hidden()
    page.keyboard.press("Enter")
    assert app.fit["C"] == 1
    expect(page.get_by_role("button", name="Soft", exact=True)).to_be_focused()
    expect(page.get_by_role("status").filter(has_text="pay slack")).to_be_visible()
    assert page.evaluate("""document.fonts.check("1em 'SVM Math'")""")


@pytest.mark.parametrize("touch", [False, True])
def test_terms_explain_themselves(tab, touch):
    page = tab(has_touch=touch).open("/?dataset=outlier").page
    for word, meaning in {"f": "score", "street": "band", "ξ": "Xi", "α": "Alpha", "C": "price"}.items():
        term = page.locator(".term").get_by_text(word, exact=True).first
        term.tap() if touch else term.hover()
        expect(page.get_by_test_id("meaning")).to_contain_text(meaning)
        expect(page.get_by_test_id("meaning")).to_be_in_viewport(ratio=1)


def test_a_menu_is_put_away_without_adding_a_point_and_works_by_keyboard(app):
    assert app.open().press("Tools").click(4, 0).fit["n"] == 8
    app.page.get_by_role("button", name="Tools").focus()
    for key in ("Enter", "ArrowDown", "ArrowDown", "Enter"):
        app.page.keyboard.press(key)
    expect(app.page.get_by_role("button", name="Tools")).to_have_text("Erase")
    expect(app.page.get_by_role("button", name="Tools")).to_be_focused()
    assert app.click(0, 0).fit["n"] == 7


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(tab, axe, scheme):
    app, found = tab(color_scheme=scheme), []
    for path, buttons in {
        "/": [
            "Tools",
            "Data set: Worked example",
            "Add an outlier",
            "Use a soft margin",
            "Points",
            "Probe",
            "Your line",
            "Share",
        ],
        "/lessons?lesson=outlier&step=6": [
            "There is no solution, as with the hard margin.",
            "Step 1",
            "Show me",
        ],
        "/choose_c?dataset=overlap": ["Cross-validation", "Path of C", "ROC and confusion"],
        "/kernels": ["Tune C and γ", "One-class", "Keys and terms"],
        "/data": ["Soft"],
    }.items():
        app.open(path).page.evaluate(axe)
        found += [fault for name in buttons for fault in app.press(name).page.evaluate(FAULTS)]
    assert set(found) == set()


@pytest.mark.parametrize("size", PHONES)
def test_on_a_phone_the_canvas_the_slider_and_the_verdict_show_together(tab, size):
    app = tab(size=size, has_touch=True, is_mobile=True)
    for path in (
        "/",
        "/kernels",
        "/lessons?lesson=what-c-does&step=4",
        "/lessons?lesson=kernel-trick&step=3",
        "/lessons?lesson=novelty&step=6&gamma=0.3",
    ):
        page = app.open(path).page
        for part in page.locator(
            ".canvas, [type=range], [data-testid=sentence], [data-testid=verdict]"
        ).all():
            expect(part).to_be_in_viewport(ratio=0.99)


def test_a_tap_shows_where_it_landed_and_can_be_nudged(phone):
    phone.open().page.touchscreen.tap(*phone.pixel(3.1, 0.5))
    assert phone.text("nudge").startswith("(3.1, 0.5)")
    phone.page.get_by_role("button", name="Nudge left").tap()
    assert (3, 0.5, 1) in phone.settle().points
    assert phone.press("Undo").fit["n"] == 8
    expect(phone.page.get_by_test_id("nudge")).to_be_hidden()


def test_scrolling_from_a_chart_changes_nothing_but_a_tap_does(phone):
    chart = phone.open("/choose_c?dataset=overlap&C=5").page.locator("[data-figure=validation]")
    chart.scroll_into_view_if_needed()
    box, session = chart.bounding_box(), phone.page.context.new_cdp_session(phone.page)
    for kind, rise in (("touchStart", 0), ("touchMove", 5), ("touchMove", 40), ("touchMove", 90)):
        finger = {"x": box["x"] + 90 + rise / 10, "y": box["y"] + 60 - rise}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert phone.fit["C"] == 5
    chart.tap(position={"x": 90, "y": 60})
    assert phone.fit["C"] < 0.1


def test_an_embed_is_the_picture_its_controls_and_the_caption(tab):
    app = tab().open("/?dataset=outlier").press("Share")
    source = app.page.get_by_test_id("embed").input_value().split('"')[1]
    page = tab(size=(720, 480)).open(source.removeprefix(app.url)).page
    assert page.locator(f".svm {CONTROLS}").count() == 5  # the canvas, Hard and Soft, and C's slider and box
    for part in page.locator(".canvas, [type=range], [data-testid=sentence]").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert page.get_by_role("application").bounding_box()["height"] > 330


def test_a_saved_chart_is_an_image_of_it(app):
    app.open("/choose_c?dataset=overlap").press("Share").page.get_by_label("Figure").select_option(
        "validation"
    )
    assert b"cross-validated" in app.settle().download("Figure as SVG")
