"""Starts the app and drives it as a user would. The benchmarks use this too."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from playground.hosts.streamlit.socket import PATH

ROOT = Path(__file__).parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
CANVAS = "[data-testid=canvas]"
TO_PIXEL = """(plot, [x, y]) => {
  const box = plot.getBoundingClientRect();
  const { xaxis, yaxis } = plot._fullLayout;
  return [box.left + xaxis._offset + xaxis.l2p(x), box.top + yaxis._offset + yaxis.l2p(y)];
}"""
WATCH_FITS = """plot => {
  globalThis.fitsSeen = [];
  const note = () => fitsSeen.push(JSON.parse(plot.dataset.fit));
  new MutationObserver(note).observe(plot, { attributeFilter: ["data-fit"] });
}"""


def browser_on_path():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright):
    # Software WebGL is for the 3-D views on machines without a GPU.
    return playwright.chromium.launch(executable_path=browser_on_path(), args=["--enable-unsafe-swiftshader"])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def streamlit_run(script="streamlit_app.py", *options, python=sys.executable):
    fixed = ["--server.address", "127.0.0.1", "--server.headless", "true", "--logger.level", "warning"]
    return [python, "-m", "streamlit", "run", str(script), *fixed, *options, "--server.port"]


class Server:
    """`command` ends in the option that takes the port."""

    health = "/_stcore/health"

    def __init__(self, command=None, cwd=ROOT, prefix="", env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self.command, self.cwd, self.env = [*(command or streamlit_run()), str(self.port)], cwd, env or {}

    def start(self):
        self.process = subprocess.Popen(
            self.command, cwd=self.cwd, env=os.environ | self.env, stdout=subprocess.DEVNULL
        )
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                build_opener(ProxyHandler({})).open(self.url + self.health, timeout=2).close()
            except OSError:
                time.sleep(0.02)
            else:
                return self
        self.stop()
        raise RuntimeError(f"The server did not start: {self.command}")

    def stop(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, stop


class App:
    """One tab. `view` is where the app is: the page itself, or a frame in it."""

    def __init__(self, page, url):
        self.page, self.view, self.url = page, page, url
        self.errors, self.requests = [], []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        page.on("console", lambda message: message.type == "error" and self._note(message))
        page.on("request", lambda request: self.requests.append(request.url))

    def _note(self, message):
        # On a deep link, Streamlit itself first looks for its server under the page's path.
        # And a test that stops the server cuts off whatever was loading.
        if not re.search(
            "/_stcore/|net::ERR_(CONNECTION|EMPTY)|when disconnected|is not responding",
            message.location["url"] + message.text,
        ):
            self.errors.append(message.text)

    def refuse_the_direct_socket(self):
        """As a host might. Returns a list that gains an item for each attempt."""
        attempts = []
        self.page.route_web_socket(f"**/{PATH}", lambda socket: (attempts.append(socket), socket.close()))
        return attempts

    def open(self, path="/"):
        self.page.goto(self.url + path)
        return self.ready()

    def ready(self):
        self.view.wait_for_selector(f"{CANVAS}[data-fit]", state="attached", timeout=60_000)
        return self.settle()

    def settle(self):
        """Wait until every edit is answered and drawn."""
        self.view.wait_for_function("document.querySelector('.svm[aria-busy=false]')")
        return self

    @property
    def fit(self):
        return json.loads(self.settle().view.get_attribute(CANVAS, "data-fit"))

    def watch_fits(self):
        """From now on, `fits_seen` lists each fit that is drawn."""
        self.view.eval_on_selector(CANVAS, WATCH_FITS)

    @property
    def fits_seen(self):
        return self.view.evaluate("fitsSeen")

    @property
    def address(self):
        """The address bar, which is written at most three times a second."""
        self.settle().page.wait_for_timeout(450)
        return self.page.evaluate("location.href")

    @property
    def points(self):
        """(x, y, label) of each point as drawn, in sorted order."""
        rows = "plot => plot.data.filter(t => t.meta).flatMap(t => t.x.map((x, i) => [x, t.y[i], t.meta]))"
        return sorted(map(tuple, self.view.eval_on_selector(CANVAS, rows)))

    @property
    def ranges(self):
        return self.view.eval_on_selector(
            CANVAS, "plot => [...plot.layout.xaxis.range, ...plot.layout.yaxis.range]"
        )

    def trace(self, name, figure=CANVAS):
        return self.view.eval_on_selector(
            figure, "(plot, name) => plot.data.find(t => t.name === name)", name
        )

    def text(self, test_id):
        return " ".join(self.settle().view.get_by_test_id(test_id).inner_text().split())

    @property
    def step(self):
        return self.settle().view.get_by_test_id("lesson").get_attribute("data-step")

    def pixel(self, x, y, plot=CANVAS):
        return self.view.eval_on_selector(plot, TO_PIXEL, [x, y])

    def click(self, x, y, settle=True):
        self.page.mouse.click(*self.pixel(x, y))
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.settle() if settle else self

    def drag(self, start, end, steps=8, release=True):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=steps)
        if release:
            self.page.mouse.up()
            self.settle()

    def press(self, name):
        """If the button is in a menu, that is opened first."""
        shown = self.view.get_by_role("button", name=name, exact=True)
        if not shown.count():
            hidden = self.view.get_by_role("button", name=name, exact=True, include_hidden=True)
            for menu in self.view.locator(".menu").filter(has=hidden).locator("> button").all():
                menu.click()
        shown.click()
        return self.settle()

    def type(self, name, text):
        box = self.view.get_by_role("textbox", name=name, exact=True)
        box.fill(text)
        box.press("Enter")
        return self.settle()

    def go(self, title, page):
        self.view.get_by_role("link", name=title).click()
        self.view.wait_for_function(f"document.querySelector('.svm[data-page={page}]')")
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as saved:
            self.press(name)
        return Path(saved.value.path()).read_bytes()
