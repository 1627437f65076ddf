"""A real JupyterLab on the loopback interface, with settings of its own. The benchmarks use it too."""

import json
import re
import sys

from playwright.sync_api import expect

from tests.browser.driving import CANVAS, ROOT, TO_PIXEL, App, Server

OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--IdentityProvider.token=test",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--log-level=ERROR",
]
SETTINGS = {"@jupyterlab/apputils-extension/notification": {"fetchNews": "false"}}


class Lab(Server):
    health = "/api"

    def __init__(self, folder):
        own = {f"JUPYTER_{name}_DIR": str(folder / f".{name}") for name in ("CONFIG", "DATA", "RUNTIME")}
        command = [sys.executable, "-m", "jupyterlab", *OPTIONS, "--port"]
        super().__init__(
            command, folder, env=own | {"PYTHONPATH": str(ROOT), "IPYTHONDIR": str(folder / ".IPYTHON")}
        )
        for name, values in SETTINGS.items():
            path = folder / f".CONFIG/lab/user-settings/{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(values))

    def stop(self, *_):
        self.process.terminate()  # so that it stops its kernels
        self.process.wait()

    __exit__ = stop


class Notebook:
    """Opens a new notebook of these cells, and runs them."""

    def __init__(self, app, lab, *cells):
        self.app, self.page = app, app.page
        name = f"{len(list(lab.cwd.glob('*.ipynb')))}.ipynb"
        blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        content = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel}
        (lab.cwd / name).write_text(
            json.dumps(content | {"cells": [blank | {"source": cell} for cell in cells]})
        )
        self.page.goto(f"{lab.url}/lab/workspaces/w{name[:-6]}/tree/{name}?token=test")
        self.page.wait_for_function(f"{_KERNEL}?.status === 'idle'", timeout=60_000)
        self.command("notebook:run-all-cells")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, rest]) => jupyterapp.commands.execute(name, rest).then(() => {})", [name, arguments]
        )

    def python(self, code):
        """What the code prints."""
        return self.page.evaluate(_RUN, code).strip()

    def widget(self, place=0):
        return Widget(self.page, place)


class Widget(App):
    """One of the notebook's playgrounds, with the gestures of `App`."""

    def __init__(self, page, place):
        self.page, self.view = page, page.locator(".svm").nth(place)
        self.canvas = self.view.locator(CANVAS)
        self.view.scroll_into_view_if_needed()
        self.settle()

    def settle(self):
        self.view.and_(self.page.locator("[aria-busy=false]")).wait_for(state="attached")
        return self

    @property
    def fit(self):
        return json.loads(self.settle().canvas.get_attribute("data-fit"))

    def wait_for_points(self, count):
        expect(self.canvas).to_have_attribute("data-fit", re.compile(f'"n":{count},'), timeout=20_000)

    def pixel(self, x, y):
        self.canvas.scroll_into_view_if_needed()
        return self.canvas.evaluate(TO_PIXEL, [x, y])


_KERNEL = "globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_RUN = f"""async (code) => {{
  const reply = {_KERNEL}.requestExecute({{ code }});
  let text = "";
  reply.onIOPub = ({{ content }}) => text += content.text ?? content.evalue ?? "";
  await reply.done;
  return text;
}}"""
