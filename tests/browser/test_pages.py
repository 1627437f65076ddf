import math
import re

import pytest
from playwright.sync_api import expect

from playground.scene.handles import handles
from playground.scene.link import read_link

PATHS = ["/", "/lessons", "/choose_c", "/kernels", "/data"]


@pytest.mark.parametrize("path", PATHS)
def test_each_page_opens_by_its_url_on_a_fresh_server(tab, own_server, path):
    fresh = own_server()
    app = tab(fresh.url).open(path)
    expect(app.page.locator(".svm")).to_have_attribute("data-page", path[1:] or "play")
    expect(app.page.get_by_role("link", name="Choose C")).to_be_visible()
    expect(app.page.get_by_test_id("stSidebar")).to_have_count(0)


@pytest.mark.parametrize("path", PATHS)
def test_each_page_fits_a_phone_and_takes_a_tap(phone, path):
    n = phone.open(path + "?lesson=outlier" * (path == "/lessons")).fit["n"]
    assert phone.page.locator("body, [data-testid=stMain]").last.evaluate("main => main.scrollWidth") <= 390
    phone.page.get_by_role("application").tap(position={"x": 90, "y": 40})
    assert phone.fit["n"] == n + 1


def test_the_playground_needs_no_scrolling_on_a_laptop(app):
    for place in app.open("/?dataset=overlap").page.locator("[data-testid=stMain], .side, .caption").all():
        assert place.evaluate("place => place.scrollHeight <= place.clientHeight + 1")


def test_dark_mode_recolours_the_figures(tab):
    inks = [
        tab(color_scheme=scheme).open().trace("hyperplane")["line"]["color"] for scheme in ("light", "dark")
    ]
    assert inks == ["#1c2430", "#eef1f6"]


def test_the_probe_and_the_line_are_dragged_and_undone(app):
    app.open().press("Probe").drag((1.5, 2), (3, 1.5))
    assert "f = 1.5" in app.trace("labels")["text"]
    assert "f = 0.5" in app.press("Undo").trace("labels")["text"]
    widen = handles(read_link("line=1,1,-3"))["widen"].tolist()
    app.open("/?line=1,1,-3&panel=line").drag(widen, (2.5, 2.5))
    assert "breaks 2 constraints" in app.text("versus")
    assert "breaks" not in app.type("Your w₁", "1").type("Your w₂", "1").type("Your b", "-3").text("versus")


@pytest.mark.parametrize(
    ("path", "figure"), [("/?panel=3d", "space"), ("/kernels?dataset=rings&panel=lift", "lift")]
)
def test_the_views_in_three_dimensions(app, path, figure):
    view = app.open(path).page.locator(f"[data-figure={figure}] > div")
    expect(view.locator("canvas").first).to_be_visible()
    app.page.wait_for_timeout(700)  # WebGL takes no drag before its first frames
    eye = "plot => Object.values(plot._fullLayout.scene._scene.getCamera().eye)"
    box, first = view.bounding_box(), view.evaluate(eye)
    app.page.mouse.move(box["x"] + 100, box["y"] + 100)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + 220, box["y"] + 110, steps=5)
    app.page.mouse.up()
    app.page.wait_for_timeout(400)
    turned = view.evaluate(eye)
    app.click(0.3, 3).type("C", "0.02").page.wait_for_timeout(400)
    assert view.evaluate(eye) == pytest.approx(turned, abs=0.02) != first


def test_choose_c_leads_with_cross_validation(app):
    best = app.open("/choose_c?dataset=near-outlier").page.get_by_role("button", name="Use the best")
    expect(app.page.locator("[data-figure=validation]")).to_be_in_viewport(ratio=1)
    wanted = float(best.inner_text().split("= ")[1])
    best.click()
    assert app.fit["C"] == wanted
    cells = app.press("ROC and confusion").page.locator("[data-testid=confusion] tbody td")
    assert sum(map(int, cells.all_inner_texts())) == 9


def test_the_path_of_C_is_clicked_and_played(app):
    chart = app.open("/choose_c?dataset=outlier&panel=path").page.locator("[data-figure=width]")
    x, y = app.pixel(math.log10(2 / 3), 0.5, "[data-figure=width] > div")
    app.page.mouse.click(x - 80, y, button="right")
    assert app.fit["C"] == 1
    app.page.mouse.click(x + 3, y)
    assert app.fit["C"] == 2 / 3
    assert chart.locator(".cursor").bounding_box()["x"] == pytest.approx(x, abs=2)
    app.page.get_by_role("button", name="Play").click()
    app.page.wait_for_function(
        "JSON.parse(document.querySelector('[data-testid=canvas]').dataset.fit).C < 0.5"
    )
    assert app.press("Stop").fit["C"] < 10


def test_from_xor_to_a_kernel(app):
    app.open("/?dataset=four-clouds").page.get_by_role("button", name="Try a kernel").click()
    app.page.wait_for_selector(".svm[data-page=kernels]", timeout=60_000)
    assert app.fit["n"] == 100
    assert app.trace("boundary")["x"]
    app.press("Tune C and γ").page.locator("[data-figure=tune]").click(position={"x": 75, "y": 20})
    assert app.fit["C"] == 1000
    expect(app.page.get_by_role("textbox", name="γ")).to_have_value("0.01")


def test_lessons_leave_the_users_points_alone(app):
    mine = app.open().click(3, 0).points
    app.go("Lessons", "lessons").press("Next ›")
    assert "step=2" in app.address
    app.page.reload()
    assert app.ready().step == "hyperplane 2"
    assert app.go("Playground", "play").points == mine


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_presenter_mode_with_a_clicker(tab, size):
    app = tab(size=size).open("/lessons?lesson=outlier&present=on&embed=true")
    expect(app.page.get_by_role("combobox")).to_be_hidden()
    assert app.page.get_by_role("application").bounding_box()["height"] > 0.7 * size[1]
    for key, step in (("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2)):
        app.page.keyboard.press(key)
        assert app.step == f"outlier {step}"
    assert re.search(r"\?embed=true&v=1.*present=on.*step=2", app.address)
    app.page.keyboard.press("Escape")
    expect(app.page.locator(".svm[data-present]")).to_have_count(0)


def test_the_figures_follow_a_change_of_theme(app):
    app.open().page.emulate_media(color_scheme="dark")
    expect(app.page.locator(".readouts")).to_have_css("background-color", "rgb(26, 31, 42)")
    assert app.settle().trace("hyperplane")["line"]["color"] == "#eef1f6"


def test_a_lessons_scene_can_be_explored_and_undone(app):
    mine = app.open().click(3, 0).go("Lessons", "lessons").go("Playground", "play").points
    app.go("Lessons", "lessons").page.get_by_role("combobox").select_option("scale")
    app.settle().page.get_by_role("button", name="Explore").click()
    app.page.wait_for_selector(".svm[data-page=play]")
    assert app.settle().points[0] == (25, 0.3, -1)
    assert app.press("Undo").points == mine


def test_choose_c_can_be_presented_whole_and_large(app):
    app.open("/choose_c?dataset=near-outlier&present=on").press("Path of C")
    expect(app.page.get_by_role("button", name="Play")).to_be_in_viewport()
    chart = app.page.locator("[data-figure=alpha] > div")
    expect(chart).to_be_in_viewport(ratio=1)
    assert chart.evaluate("plot => plot.layout.font.size") > 15
