"""What Streamlit's own page and server could do to the workbench."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT

FILES = ["css/layout.css", "workbench.html", "sync/pacing.js", "plotly-*.js"]


def fail(app, name, times=None):
    app.page.route(
        f"**/svm/**/{name}".replace("**/plotly", "plotly"),
        lambda route: route.abort("connectionreset"),
        times=times,
    )


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_fails_once_is_asked_for_again(app, name):
    fail(app, name, times=1)
    assert app.open().click(3, 0).fit["n"] == 9
    assert sum(name.partition("*")[0] in url for url in app.requests) >= 2


@pytest.mark.parametrize(
    ("name", "says"), [(FILES[0], "layout.css"), (FILES[2], "its scripts"), (FILES[3], "Plotly")]
)
def test_a_file_that_keeps_failing_is_named(app, name, says):
    fail(app, name)
    app.page.goto(app.url)
    expect(app.page.get_by_role("alert")).to_contain_text(f"{says} did not load", timeout=20_000)


def test_no_pop_up_about_skills(tab, own_server, tmp_path):
    (tmp_path / ".cursor").mkdir()
    (tmp_path / "xdg-open").write_text("#!/bin/sh")
    (tmp_path / "xdg-open").chmod(0o755)
    server = own_server(
        [sys.executable, "-m", "playground.cli", "--port"], env={"HOME": str(tmp_path), "PATH": str(tmp_path)}
    )
    app = tab(server.url).open()
    app.page.wait_for_timeout(2000)
    expect(app.page.get_by_test_id("stSkillsNudge")).to_have_count(0)


def test_no_dialog_covers_the_banner_while_the_server_is_away(tab, own_server):
    server = own_server()
    app = tab(server.url).open()
    server.stop()
    # Streamlit opens its dialog after six failed pings.
    for _ in range(16):
        app.page.wait_for_event("requestfailed", timeout=60_000)
    expect(app.page.get_by_role("alert")).to_contain_text("Disconnected")
    expect(app.page.get_by_text("Connection error")).to_have_count(0)
    assert (3, 0, 1) in app.click(3, 0, settle=False).points


def test_an_update_under_a_running_server_changes_nothing_until_it_restarts(tab, own_server, tmp_path):
    for name in ("playground", "pages", ".streamlit"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "streamlit_app.py", tmp_path)
    server = own_server(cwd=tmp_path)
    early = tab(server.url).open().click(3, 0)
    assert "points=" in early.address
    shutil.move(tmp_path / "playground", tmp_path / "removed")
    assert tab(server.url).open("/lessons").go("Kernels", "kernels").click(3.5, 0).fit["n"] == 101

    shutil.move(tmp_path / "removed", tmp_path / "playground")
    with (tmp_path / "playground/web/main.js").open("a") as script:
        script.write("globalThis.isNewRelease = true;")
    server.stop()
    expect(early.page.get_by_role("alert")).to_contain_text("Disconnected")
    early.click(3, 1, settle=False)
    server.start()
    early.page.wait_for_function("globalThis.isNewRelease", timeout=70_000)
    early.page.wait_for_timeout(1000)
    assert (early.ready().fit["n"], early.page.locator(".svm").count()) == (10, 1)
    early.page.keyboard.press("2")
    assert (0.5, 3, -1) in early.click(0.5, 3).points
