"""The static site in Chromium. `ON_SITE=1` runs the tests of the pages on it too."""

import gzip
import io
import re
import shutil
import threading
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from playground.engine.pages import PAGES
from playground.engine.progress import place_of
from playground.lessons import course
from tests.browser.driving import CANVAS
from tests.browser.static_host import SITE, StaticHost

SOFT_OUTLIER = {"n": 9, "w": [2 / 3, 2 / 3], "b": -7 / 3, "C": 1}
IN_THE_PICTURE = """(plane, at) => {
  const { corner, unit } = JSON.parse(plane.dataset.plane);
  const place = new DOMPoint(...at.map((part, axis) => (part - corner[axis]) / unit[axis]));
  const { x, y } = place.matrixTransform(plane.getScreenCTM());
  return [x, y];
}"""


@pytest.fixture
def host():
    with StaticHost() as running:
        yield running


@pytest.fixture
def app(tab, host):
    return tab(host.url)


def upload(app, name, content):
    app.page.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    return app.settle()


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["a", "b", "class"], [0, 0, "no"], [1, 0, "no"], [3, 3, "yes"]):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def wait_until_kept(app):
    app.page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)


@pytest.mark.parametrize("size", [(1366, 768), (390, 844)])
def test_the_opening_picture_comes_first_and_keeps_clicks(tab, host, size):
    app, go_on = tab(host.url, size), threading.Event()
    host.before = lambda path: "libraries" in path and go_on.wait(60)
    page, plane = app.page, app.page.locator(".plane:visible")
    page.goto(f"{host.url}/?utm_source=mail", wait_until="commit")
    expect(page.get_by_test_id("loading")).to_contain_text(re.compile(r"[1-9]\.\d of \d+\.\d MB"))
    expect(page.locator(".svm")).to_have_attribute("aria-busy", "true")
    expect(plane).to_contain_text("1.414")
    before = plane.evaluate(IN_THE_PICTURE, [3, 3])
    page.get_by_role("button", name="Class −1").click()
    page.mouse.click(*plane.evaluate(IN_THE_PICTURE, [2.5, 2.5]))
    page.mouse.move(*plane.evaluate(IN_THE_PICTURE, [0, 0]))
    page.mouse.down()
    page.mouse.move(*plane.evaluate(IN_THE_PICTURE, [0.3, 0.4]), steps=4)
    page.mouse.up()
    page.get_by_role("button", name="Soft").click()
    expect(plane.locator("use")).to_have_count(9)
    go_on.set()
    assert app.ready().fit == SOFT_OUTLIER
    assert (0.3, 0.4, -1) in app.points
    # With a clip path in another document, Chromium stops painting the plot.
    assert page.locator(f"{CANVAS} [clip-path*=http]").count() == 0
    assert app.pixel(3, 3) == pytest.approx(before, abs=3)
    expect(page.get_by_role("button", name="Class −1")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_test_id("loading")).to_have_count(0)


def test_the_outlier_story_within_12_MB_and_then_offline(app, host):
    app.open().press("Class −1").click(2.5, 2.5)
    assert "No line separates the classes" in app.text("sentence")
    assert app.press("Use a soft margin").fit == SOFT_OUTLIER
    link = app.press("Share").page.get_by_test_id("link").input_value()
    assert app.address == link
    assert not [url for url in app.requests if "points=" in url]
    wait_until_kept(app)
    large = [path for path in host.served if Path(path).stat().st_size > 300_000]
    assert len(large) == len(set(large))
    first = {path for path in host.served if "readers" not in path and "page-" not in path}
    assert sum(len(gzip.compress(Path(path).read_bytes(), 6)) for path in first) < 12e6

    host.stop()
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    assert app.open(link.removeprefix(host.url)).fit == SOFT_OUTLIER
    assert upload(app.open("/data"), "a.xlsx", workbook()).fit["n"] == 3
    assert "kept=" in app.address
    app.page.reload()
    assert app.ready().fit["n"] == 3


def test_a_link_means_what_it_does_on_the_server(app, tab):
    served = tab()
    for link in (
        "/choose_c?dataset=iris&C=2/3",
        "/kernels?dataset=spirals&gamma=2&embed=true",
        "/lessons?lesson=practice2.5",
    ):
        ours, theirs = app.open(link).fit, served.open(link).fit
        assert ours == theirs | {"b": pytest.approx(theirs["b"], abs=1e-8)}
        assert app.text("sentence") == served.text("sentence")
        assert app.address.removeprefix(app.url) == served.address.removeprefix(served.url)


def test_every_page_lesson_import_and_export(tab, host):
    app = tab(host.url, color_scheme="dark").open("/index.html?dataset=outlier")
    expect(app.page.locator("html")).to_have_css("background-color", "rgb(14, 17, 23)")
    assert "7/18" in app.press("Solution").page.locator(".solution").text_content().replace("718", "7/18")
    app.press("Share")
    for name, sign in {
        "Figure as SVG": b"<svg",
        "Scene file": b"svm-playground-scene",
        "Points as CSV": b"misclassified",
        "scikit-learn script": b"SVC",
        "Handout as LaTeX": b"tikzpicture",
    }.items():
        assert sign in app.download(name)
    app.press("Close")
    for page in list(PAGES.values())[2:]:
        assert app.go(page.title, page.name).fit["n"] == 9
    assert upload(app, "a.csv", "año;µm;c\n0,5;0;no\n3;3;sí".encode("cp1252")).fit["n"] == 2
    expect(
        upload(app, "a.mat", b"MATLAB 5.0 MAT-file").page.get_by_text("cannot read MATLAB files")
    ).to_be_visible()
    app.page.go_back()
    app.page.wait_for_selector(".svm:not([data-page=data])")
    app.go("Lessons", "lessons")
    for name, number in course.places():
        assert app.step == place_of(name, number)
        assert "does not fit the scene" not in app.text("lesson")
        app.page.keyboard.press("PageDown")
    app.page.emulate_media(color_scheme="light")
    expect(app.page.locator(".svm")).to_have_css("color-scheme", "light")


def test_a_long_fit_leaves_the_page_alive(app):
    app.page.goto(f"{app.url}/kernels?dataset=overlap&n=9000&C=1000&gamma=10")
    app.page.wait_for_selector(f"{CANVAS}[data-fit]", state="attached", timeout=60_000)
    expect(app.page.locator(".svm")).to_have_attribute("aria-busy", "true")
    app.page.get_by_role("button", name="Linear", exact=True).click()
    assert app.fit["w"]


def test_python_starts_again_if_it_dies(app):
    app.open("/?dataset=outlier").click(0.5, 3)
    app.page.workers[0].evaluate("postMessage({ trouble: 'crash' })")
    assert app.click(3, 0.5).fit["n"] == 11


def test_a_new_release_replaces_the_old_one_whole(tab, tmp_path):
    shutil.copytree(SITE, tmp_path, dirs_exist_ok=True)
    with StaticHost(tmp_path) as host:
        app = tab(host.url).open()
        wait_until_kept(app)
        # As a build would, this renames the scripts' folder and the pages that name it.
        old = next(path for path in tmp_path.glob("assets/app-*") if path.is_dir())
        old.rename(old.with_name("app-new"))
        for path in [*tmp_path.rglob("*.html"), tmp_path / "offline.js"]:
            text = path.read_text().replace(old.name, "app-new").replace("assets/page-", "assets/page-new")
            path.with_name(path.name.replace("page-", "page-new")).write_text(text)
        assert app.open().page.evaluate("SITE.app") == "assets/app-new/"
        kept = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
        for _ in range(300):
            if not (
                has_old := app.page.evaluate(
                    f"{kept}.then((all) => all.some(({{ url }}) => url.includes('{old.name}')))"
                )
            ):
                break
            app.page.wait_for_timeout(200)
        assert not has_old
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    assert app.open("/kernels").page.evaluate("SITE.app") == "assets/app-new/"


@pytest.mark.parametrize(
    ("script", "refused", "words"),
    [
        ("delete WebAssembly", "-", "This browser cannot run SVM Playground"),
        ("", "standard", "Python did not load. Check the connection"),
        ("", "plotly", "did not load. Check the connection"),
    ],
)
def test_it_says_when_it_cannot_start(app, host, script, refused, words):
    host.before = lambda path: f"assets/{refused}" in path and "refuse"
    app.page.add_init_script(script)
    app.page.goto(host.url)
    expect(app.page.get_by_role("alert").filter(has_text=words)).to_be_visible(timeout=20_000)
    expect(app.page.get_by_test_id("loading")).to_be_hidden()
    app.page.goto("about:blank")
    app.errors.clear()
