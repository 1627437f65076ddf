"""The main flow in Firefox and WebKit. A missing one is skipped, unless REQUIRE_BROWSERS is set, as in CI."""

import contextlib
import io
import os
import sys
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image

from playground.figures.theme import LIGHT
from tests.browser.driving import Server
from tests.browser.other_browsers import BrowserMissing, OtherApp, firefox, webkit
from tests.browser.static_host import StaticHost

SOFT_OUTLIER = {"n": 9, "w": [2 / 3, 2 / 3], "b": -7 / 3, "C": 1}


@pytest.fixture(scope="module")
def launched(request):
    command = [sys.executable, "-m", "playground.cli", "--no-browser", "--port"]
    with StaticHost() if getattr(request, "param", None) == "site" else Server(command) as server:
        yield server


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def driver(request):
    with contextlib.ExitStack() as stack:
        try:
            started = stack.enter_context(request.param())
        except BrowserMissing as missing:
            (pytest.fail if os.environ.get("REQUIRE_BROWSERS") else pytest.skip)(str(missing))
        yield started


@pytest.fixture
def app(driver, launched):
    app = OtherApp(driver, launched.url)
    yield app
    assert app.run("window.errors") is None


@pytest.mark.parametrize("launched", ["streamlit", "site"], indirect=True)
def test_the_outlier_story(app):
    assert app.open().fit == {"n": 8, "w": [1, 1], "b": -3, "C": None}
    app.press("Class −1").stroke(app.pixel(2.5, 2.5))
    assert "No line separates the classes" in app.text("sentence")
    assert app.press("Use a soft margin").fit == SOFT_OUTLIER
    assert "w = (2/3, 2/3) ≈ (0.667, 0.667) b = −7/3 ≈ −2.333" in app.text("readouts")
    assert "ξ = 2" in app.find("[data-testid=canvas]").get_property("textContent")
    assert app.press("Undo").press("Undo").fit["w"] == [1, 1]


def test_a_drag_refits_on_the_way_and_its_link_opens_the_same(app):
    app.open("/?dataset=outlier").stroke(*(app.pixel(2.5, at) for at in (2.5, 1.5, 0.5)), release=False)
    app.wait_for("JSON.parse(document.querySelector('[data-fit]').dataset.fit).w[0] !== 2 / 3")
    fit = app.stroke(app.pixel(1.5, 1.5), app.pixel(1.2, 1.2), press=False).fit
    assert "(1.2, 1.2), class −1" in app.text("tip")
    link = app.press("Share").find("[data-testid=link]").get_property("value")
    app.wait_for(f"location.href === '{link}'")
    assert app.open("/?dataset=xor").open(link.removeprefix(app.url)).fit == fit != SOFT_OUTLIER


def test_a_saved_png_shows_both_classes(app):
    # Where a download lands is the browser's own affair, so this takes it from the link that is clicked.
    app.open("/?dataset=outlier").run(
        "void (HTMLAnchorElement.prototype.click = function () { window.saved = this.href; })"
    )
    saved = app.press("Share").press("Figure as PNG").wait_for("window.saved")
    assert saved.startswith("data:image/png")
    with urlopen(saved) as file:
        pixels = np.array(Image.open(io.BytesIO(file.read())).convert("RGB"))
    assert pixels.shape == (1440, 2560, 3)
    for shade in ("plus", "minus"):
        assert (pixels == list(bytes.fromhex(LIGHT[shade][1:]))).all(axis=2).sum() > 1000


def test_a_drag_on_a_chart_sets_C_and_selects_no_text(app):
    box = app.open("/choose_c?dataset=near-outlier&panel=path").find("[data-figure=width]").rect
    app.stroke(*((box["x"] + across, box["y"] + across - 40) for across in (70, 120, 200, 280, 400)))
    assert app.fit["C"] > 1
    assert app.run("String(getSelection())") == ""


def test_a_file_is_read_and_survives_a_reload(app, tmp_path):
    (tmp_path / "points.csv").write_text("a,b,class\n0,0,no\n1,0,no\n3,3,yes")
    app.open("/data").find("[type=file]").send_keys(str(tmp_path / "points.csv"))
    app.wait_for("location.search.includes('kept=')")
    assert app.open(app.run("location.href").removeprefix(app.url)).fit["n"] == 3
