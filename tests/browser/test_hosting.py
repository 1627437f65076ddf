"""The app as others install and host it. `make rehearse` runs this with a clean environment's Python."""

import os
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
        f"{outer}/kernels*", lambda route: route.fulfill(body=OUTER_PAGE, content_type="text/html")
    )

    def enter():
        app.view = app.page.locator("iframe").element_handle().content_frame()
        return app.ready()

    app.page.goto(f"{outer}/kernels?dataset=moons&n=30")
    fit = enter().click(0, 0).fit
    assert fit["n"] == 31
    assert app.address.startswith(f"{outer}/kernels?v=1&")
    app.page.reload()
    assert enter().fit == fit
    assert app.press("Share").view.get_by_test_id("link").input_value() == app.address
    assert app.press("Close").go("Playground", "play").fit["n"] == 31
    assert app.go("Lessons", "lessons").text("lesson")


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
