import io
import time

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browser.delay import delayed
from tests.browser.driving import CANVAS

HINGE = "[data-testid=hinge] > div"


def test_the_outlier_story(app):
    assert app.open().fit == {"n": 8, "w": [1, 1], "b": -3, "C": None}
    assert "2/‖w‖ = 1.414" in app.trace("labels")["text"]
    assert app.trace("support vector")["x"] == [2, 1]
    eight, view = app.points, app.ranges

    app.press("Class −1").click(2.52, 2.47)
    assert (2.5, 2.5, -1) in app.points
    assert "No line separates the classes" in app.text("sentence")
    assert app.trace("overlap")["x"]
    assert 3 <= len(app.trace("witness")["x"]) <= 4

    assert app.press("Use a soft margin").fit == {"n": 9, "w": [2 / 3, 2 / 3], "b": -7 / 3, "C": 1}
    assert "w = (2/3, 2/3) ≈ (0.667, 0.667) b = −7/3 ≈ −2.333" in app.text("readouts")
    assert "ξ = 2" in app.trace("labels")["text"]
    dots = app.trace("class -1", HINGE)
    assert (dots["x"][-1], dots["y"][-1]) == (-1, 2)

    canvas = app.page.locator(CANVAS)
    before = canvas.get_attribute("data-fit")
    app.drag((2.5, 2.5), (1.8, 1.2), release=False)
    expect(canvas).not_to_have_attribute("data-fit", before)
    app.page.mouse.up()

    slider = app.settle().page.get_by_label("C slider").bounding_box()
    before = app.fit["w"]
    app.page.mouse.move(slider["x"] + slider["width"] * 0.43, slider["y"] + 10)
    app.page.mouse.down()
    app.page.mouse.move(slider["x"] + slider["width"] * 0.2, slider["y"] + 10, steps=10)
    assert app.fit["C"] < 0.1
    assert app.fit["w"] != before
    app.page.mouse.up()

    for _ in range(4):
        app.press("Undo")
    assert (app.points, app.fit["C"], app.ranges) == (eight, None, view)


@pytest.mark.parametrize("delay", [0, 0.2])
def test_thirty_quick_clicks_give_thirty_points_in_order(tab, server, delay):
    spots = [(column - 3, row - 2) for row in range(5) for column in range(6)]
    with delayed(server, delay) as url:
        app = tab(url).open("/?dataset=empty")
        for pixel in [app.pixel(*spot) for spot in spots]:
            app.page.mouse.click(*pixel)
            time.sleep(0.03)
        assert app.fit["n"] == 30
        drawn = app.trace("class +1")
        assert list(zip(drawn["x"], drawn["y"], strict=True)) == spots


def test_on_a_slow_network_the_point_shows_first_and_the_last_fit_is_final(tab, server):
    with delayed(server, 0.6) as url:
        app = tab(url).open()
        app.drag((2, 2), (1.5, 2.5), release=False)
        app.page.evaluate("new Promise(requestAnimationFrame)")
        assert (1.5, 2.5, 1) in app.points
        app.page.mouse.up()
        assert app.fit == tab().open("/?" + app.address.partition("?")[2]).fit
        assert (1.5, 2.5, 1) in app.points


def test_tools(app):
    app.open("/?margin=soft")
    app.page.keyboard.down("Shift")
    app.click(0.5, 3)
    app.page.keyboard.up("Shift")
    assert (0.5, 3, -1) in app.points
    assert (0.5, 3, 1) in app.press("Flip").click(0.5, 3).points
    app.press("Erase").drag((-0.2, 0), (1.2, 0), steps=2)
    assert app.fit["n"] == 7
    app.press("Brush").drag((3, 0), (4, 1))
    assert app.fit["n"] > 15
    assert [app.press(name).fit["n"] for name in ("Undo", "Undo", "Redo", "Clear", "Undo")] == [7, 9, 7, 0, 7]


def test_snapping_can_be_switched_off(app):
    app.open().press("Tools").page.get_by_label("Snap").uncheck()
    x, y, _ = app.press("Tools").click(3.54, 0.54).points[-1]
    assert (x, y) == pytest.approx((3.54, 0.54), abs=0.01)


def test_zoom_pan_and_fit_view(app):
    start = app.open().ranges
    pixel = app.pixel(1, 1)
    app.page.mouse.move(*pixel)
    app.page.mouse.wheel(0, -300)
    app.page.wait_for_timeout(100)
    assert app.settle().ranges[1] < start[1]
    assert app.pixel(1, 1) == pytest.approx(pixel, abs=1)
    left = app.ranges[0]
    app.press("Pan").drag((1, 1), (2, 1))
    assert app.ranges[0] == pytest.approx(left - 1, abs=0.02)
    assert (app.press("Fit view").ranges, app.fit["n"]) == (start, 8)
    assert app.pixel(1, 0)[0] - app.pixel(0, 0)[0] == pytest.approx(
        app.pixel(0, 0)[1] - app.pixel(0, 1)[1], abs=0.1
    )


def test_a_typed_C_and_a_refused_one(app):
    assert app.open().type("C", "1e-5").fit["C"] == 1e-5
    assert app.type("C", "abc").fit["C"] == 1e-5
    expect(app.page.get_by_role("alert")).to_contain_text("“abc” is not a number")
    expect(app.page.get_by_role("textbox", name="C")).to_have_value("1e-5")


def test_hovering_links_the_two_figures_and_the_table(app):
    app.open("/?dataset=outlier&panel=points").page.mouse.move(*app.pixel(2.5, 2.5))
    assert app.text("tip") == "(2.5, 2.5), class −1 score f(x) = 1 margin y·f(x) = −1 ξ = 2 α = 1"
    expect(app.page.locator("tr[data-lit]")).to_contain_text("misclassified")
    app.press("Hinge loss").page.mouse.move(*app.pixel(2.5, 2.5))
    dot = app.settle().page.locator("[data-testid=hinge] .halo").bounding_box()
    app.page.mouse.move(5, 5)
    expect(app.page.get_by_test_id("tip")).to_be_hidden()
    app.page.mouse.move(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    assert app.text("tip").startswith("(2.5, 2.5)")


def test_touch(phone):
    phone.open("/?margin=soft")
    session = phone.page.context.new_cdp_session(phone.page)

    def swipe(*paths):
        for kind, step in (("touchStart", 0), ("touchMove", 1), ("touchEnd", None)):
            fingers = [] if step is None else [dict(zip("xy", path[step], strict=True)) for path in paths]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        phone.settle()

    phone.page.touchscreen.tap(*phone.pixel(3, 0.5))
    assert (3, 0.5, 1) in phone.settle().points
    swipe([phone.pixel(3, 0.5), phone.pixel(0.5, 3)])
    assert (0.5, 3, 1) in phone.points
    width = phone.ranges[1] - phone.ranges[0]
    swipe([phone.pixel(1, 2), phone.pixel(0.5, 2)], [phone.pixel(2, 2), phone.pixel(2.5, 2)])
    assert phone.ranges[1] - phone.ranges[0] == pytest.approx(width / 2, rel=0.05)
    assert phone.fit["n"] == 9


def test_keyboard_alone(app):
    keys = app.open("/?margin=soft").page.keyboard

    def press(*names):
        for name in names:
            keys.press(name)
        return app.settle()

    app.page.get_by_role("link", name="Playground").focus()
    assert press(*["Tab"] * 8, "2", "ArrowRight", "Shift+ArrowUp").text("tip") == "(1.6, 2)"
    assert (1.6, 2, -1) in press("Enter").points
    assert (1.6, 1.8, 1) in press("[", "ArrowDown", "ArrowDown", "f").points
    assert press("Delete").fit["n"] == 8
    assert press("Control+z").fit["n"] == 9
    expect(press("?").page.get_by_role("dialog")).to_contain_text("Select the next")
    expect(press("Escape").page.get_by_role("dialog")).to_be_hidden()
    expect(app.page.get_by_role("application")).to_have_accessible_description(app.text("sentence"))


def test_a_huge_scene_stays_editable(app):
    before = app.open("/?dataset=overlap&n=100000").fit
    app.click(-5, 4.5)
    app.drag((-5, 4.5), (-5, -4.5))
    assert app.fit["n"] == 100_001
    assert app.fit["w"] != before["w"]
    assert app.press("Undo").press("Undo").fit == before


@pytest.mark.parametrize(
    "path",
    [
        "/?dataset=outlier&show=fit,arrows,hinge,hulls,w,alpha",
        "/kernels?dataset=outlier",
        "/?dataset=overlap&add=2.5,2.5,-1",
    ],
)
def test_the_quick_redraw_equals_plotlys_own(app, path):
    app.open(path).drag((2.5, 2.5), (0.5, 2.8), steps=20)
    app.click(1.5, 0.4).page.mouse.move(5, 5)
    for figure in (CANVAS, "[data-figure=hinge] > div"):
        plot = app.settle().page.locator(figure)
        quick = plot.screenshot()
        plot.evaluate(
            "at => Plotly.newPlot(at, structuredClone(at.data), at.layout, at._context).then(() => 0)"
        )
        pictures = (Image.open(io.BytesIO(picture)).convert("L") for picture in (quick, plot.screenshot()))
        assert ImageChops.difference(*pictures).getextrema()[1] < 60


@pytest.mark.parametrize("query", ["kernel=rbf&gamma=2&C=9", "kernel=linear&show=fit,shading"])
def test_the_shading_lies_under_its_own_class(app, query):
    app.open(f"/kernels?dataset=empty&add=2,1,1;0,-1,-1&view=-3,4,-2,4&{query}").page.mouse.move(5, 5)
    picture = Image.open(io.BytesIO(app.page.screenshot())).convert("RGB")
    (red, _, blue), (other_red, _, other_blue) = (
        picture.getpixel(tuple(map(round, app.pixel(*at)))) for at in ((2.25, 1.25), (-0.25, -1.25))
    )
    assert blue > red + 10
    assert other_red > other_blue + 10


def test_a_long_fit_shows_progress_and_can_be_left(app):
    app.page.goto(app.url + "/kernels?dataset=overlap&n=10000&C=1e5&gamma=10")
    app.page.wait_for_function("document.querySelector('progress[data-job=fit]')?.value > 0", timeout=60_000)
    assert app.press("Linear").fit["w"]
    assert not app.page.locator("progress").count()


def test_ctrl_click_is_the_right_button_as_on_macos(app):
    app.open().page.keyboard.down("Control")
    assert app.click(3, 0).fit["n"] == 8


def test_the_hover_writes_numbers_as_the_panels_do(app):
    app.open("/?dataset=empty&add=0,0,-1;3000,0,1;100000001,0,1&view=-1e7,2e8,-1e7,1e7&C=1&panel=points")
    app.page.mouse.move(*app.pixel(100_000_001, 0))
    assert "score f(x) = 66665.667 " in app.text("tip")
    assert " 66665.667 " in app.text("points-table")
    app.open("/?dataset=empty&add=0,0,-1;3000,0,1&panel=points").page.mouse.move(*app.pixel(3000, 0))
    assert app.text("tip").endswith("α = 2.22×10⁻⁷")
    assert " 2.22×10⁻⁷ " in app.text("points-table")


def test_ctrl_z_undoes_the_last_edit_wherever_the_focus_is(app):
    keys = app.open().page.keyboard
    assert app.press("XOR").fit["n"] == 4
    keys.press("Control+z")
    assert app.fit["n"] == 8
    app.type("C", "5").type("C", "7")
    box = app.page.get_by_role("textbox", name="C")
    keys.press("Control+z")
    assert (app.fit["C"], box.input_value()) == (5, "5")
    keys.type("9")
    keys.press("Control+z")  # takes back only the digit, which was never entered
    assert (app.fit["C"], box.input_value()) == (5, "5")
    keys.press("Control+z")
    assert app.fit["C"] is None


def test_a_click_on_a_full_scene_is_refused_and_breaks_nothing(app):
    app.open("/?dataset=overlap&n=200000").click(-5, 4.5)
    expect(app.page.get_by_role("alert")).to_contain_text("at most 200,000")
    app.drag((-5, 4.5), (-5, 4))
    assert app.fit["n"] == 200_000
