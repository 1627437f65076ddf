"""The widget in a real JupyterLab. `tab` fails a test that asks anything of another host."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Lab, Notebook

CELLS = (
    "from playground import *\nX, y = load_dataset('worked-example')\none = explore(X, y > 0, C=None)\none",
    "two = explore('xor', kernel='rbf')\ntwo",
)
SOURCES = "jupyterapp.shell.currentWidget.model.toJSON().cells.map((cell) => cell.cell_type + cell.source)"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def test_the_outlier_story_reaches_python_and_back(app, lab):
    notebook = Notebook(app, lab, CELLS[0], "plot(one.model)", "one")
    widget = notebook.widget().press("Class −1").click(2.5, 2.5)
    assert "No line separates the classes" in widget.text("sentence")
    assert notebook.python("print(one.model, one.X[-1], one.y[-1])") == "None [2.5 2.5] False"
    widget.press("Use a soft margin").drag((2.5, 2.5), (1.8, 1.8))
    assert notebook.python("print(one.X[-1], one.model.b)") == f"[1.8 1.8] {widget.fit['b']}"
    assert (
        notebook.python("print(one.link)") == widget.press("Share").view.get_by_test_id("link").input_value()
    )
    assert b'1.8,1.8,-1,"False"' in widget.download("Points as CSV")
    widget.press("Close")
    expect(app.page.locator(".jp-Cell").nth(1).locator(".js-plotly-plot")).to_have_count(2)
    assert notebook.widget(1).fit == widget.fit

    notebook.python("one.X, one.y = load_dataset('loans')")
    notebook.widget(1).wait_for_points(8)
    notebook.command("docmanager:save")
    app.page.reload()
    assert notebook.widget().press("Undo").fit["n"] == 9
    assert max(path.stat().st_size for path in lab.cwd.glob("*.ipynb")) < 200_000


def test_two_share_a_notebook_and_its_keys(app, lab):
    notebook = Notebook(app, lab, *CELLS, "")
    before, keyboard = app.page.evaluate(SOURCES), app.page.keyboard
    one, two = notebook.widget().click(0.5, 2), notebook.widget(1).click(0, 0.5)
    # To JupyterLab these would undo, make a heading, cut the cell and add one.
    for key in ("Control+z", "2", "x", "b"):
        keyboard.press(key)
    assert (one.fit["n"], two.fit["n"], app.page.evaluate(SOURCES)) == (9, 4, before)

    app.page.locator(".cm-content").last.click()
    keyboard.type("p12?0+-")
    keyboard.press("Escape")
    keyboard.press("b")
    assert app.page.evaluate(SOURCES) == [*before[:2], "codep12?0+-", "code"]
    assert (one.fit["n"], app.page.locator(".svm[data-present], .svm dialog[open]").count()) == (9, 0)

    one.press("Present")
    keyboard.press("p")
    expect(app.page.locator(".svm[data-present]")).to_have_count(0)

    app.page.mouse.move(*one.pixel(1.5, 1.5))
    top, view = one.view.bounding_box()["y"], notebook.python("print(one.link)")
    app.page.mouse.wheel(0, 150)
    app.page.wait_for_function(f"document.querySelector('.svm').getBoundingClientRect().y < {top - 50}")
    assert notebook.python("print(one.link)") == view


def test_it_follows_the_theme_and_the_cells_width_and_says_when_python_is_gone(app, lab, tmp_path):
    notebook = Notebook(app, lab, CELLS[0])
    widget = notebook.widget()
    app.page.set_viewport_size({"width": 950, "height": 900})
    assert widget.view.locator(".side").bounding_box()["y"] > widget.canvas.bounding_box()["y"] + 200
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(widget.view).to_have_css("background-color", "rgb(14, 17, 23)", timeout=20_000)

    widget.view.get_by_role("link", name="Your data").click()
    (tmp_path / "a.csv").write_text("a;b;class\n0;0;no\n1;0;no\n3;3;yes")
    widget.view.locator("[type=file]").set_input_files(tmp_path / "a.csv")
    widget.wait_for_points(3)
    assert notebook.python("print(one.X[-1], one.y)") == "[3. 3.] [-1 -1  1]"

    app.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    widget.click(2, 1, settle=False)
    expect(widget.view.get_by_text("run this cell again")).to_be_visible(timeout=15_000)
