"""The app as others install and host it. `make rehearse` runs this with a clean environment's Python."""

import os
import re
import signal
import subprocess
import sys

import psutil

from tests.browser.driving import ROOT, streamlit_run

PYTHON = os.environ.get("HOSTED_PYTHON", sys.executable)
# As on Community Cloud: the outer page frames the app, and follows the query that the app reports.
OUTER_PAGE = """<body style="margin:0"><iframe style="width:100%;height:100vh;border:0"></iframe><script>
document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
onmessage = ({ data }) =>
  data.type === "SET_QUERY_PARAM" && history.replaceState(null, "", data.queryParams || "?");
</script>"""


def test_under_a_path_prefix_in_a_frame_from_a_deep_link(tab, own_server):
    command = streamlit_run("streamlit_app.py", "--server.baseUrlPath", "~/+", python=PYTHON)
    server = own_server(command, prefix="/~/+")
    outer = server.url.removesuffix("/~/+")
    app = tab(outer)
    app.page.route(
        re.compile(f"{outer}/(kernels|lessons)"),
        lambda route: route.fulfill(body=OUTER_PAGE, content_type="text/html"),
    )

    def enter():
        app.view = app.page.locator("iframe").element_handle().content_frame()
        return app.ready()

    answers = []
    app.page.on("websocket", lambda socket: socket.on("framereceived", lambda _: answers.append(socket.url)))
    app.page.goto(f"{outer}/kernels?dataset=moons&n=30")
    fit = enter().click(0, 0).fit
    assert fit["n"] == 31
    assert app.address.startswith(f"{outer}/kernels?v=1&")
    assert answers[-1].endswith("/~/+/svm/socket")
    app.page.reload()
    assert enter().fit == fit
    assert app.press("Share").view.get_by_test_id("link").input_value() == app.address
    assert app.press("Close").go("Playground", "play").fit["n"] == 31
    assert app.go("Lessons", "lessons").text("lesson")

    app.page.goto(f"{outer}/lessons?lesson=outlier")
    enter().page.keyboard.press("PageDown")
    assert app.step == "outlier 2"


def test_the_wheels_command_runs_from_any_folder_on_loopback(tab, own_server, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True
    )
    site = tmp_path / "site"
    install = ["-m", "pip", "install", "--no-deps", "--no-index", "--target", site, *tmp_path.glob("*.whl")]
    subprocess.run([sys.executable, *install], check=True)
    command = [PYTHON, str(site / "bin" / "svm-playground"), "--no-browser", "--port"]
    server = own_server(command, cwd=tmp_path, env={"PYTHONPATH": str(site)})
    app = tab(server.url).open("/lessons").go("Playground", "play")
    assert app.fit["w"] == [1, 1]
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_the_command_opens_a_browser_and_stops_cleanly_on_ctrl_c(tab, own_server, tmp_path, capfd):
    opened = tmp_path / "opened"
    for name in ("xdg-open", "open"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$1" > "{opened}"')
        (tmp_path / name).chmod(0o755)
    server = own_server([PYTHON, "-m", "playground.cli", "--port"], env={"PATH": str(tmp_path)})
    assert tab(server.url).open().click(3, 0).fit["n"] == 9
    assert opened.read_text().strip() == server.url
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(20) == 0
    assert "Traceback" not in capfd.readouterr().err
