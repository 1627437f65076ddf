"""Firefox and WebKit through Selenium, which unlike Playwright can drive a system's own builds."""

import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driving import CANVAS, ROOT, TO_PIXEL

GECKODRIVER_HOME = ROOT / "build" / "geckodriver"


class BrowserMissing(Exception):
    pass


def geckodriver():
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKODRIVER_HOME / "bin")


def _needed(path, name):
    if not path:
        raise BrowserMissing(f"{name} is not installed. `make browsers` gets it.")
    return str(path)


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(_needed(geckodriver(), "geckodriver"))
    ) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    program, xvfb = (_needed(shutil.which(name), name) for name in ("WebKitWebDriver", "Xvfb"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _needed(
        next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), "WebKit"
    )
    options.add_argument("--automation")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with contextlib.ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        service = webdriver.WebKitGTKService(
            program, env=os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        )
        yield stack.enter_context(webdriver.WebKitGTK(options, service))


class OtherApp:
    """The few gestures of `driving.App` that the tests of other browsers need."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        driver.set_window_size(1366, 900)

    def run(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def wait_for(self, expression):
        return WebDriverWait(self.driver, 40, 0.05).until(lambda _: self.run(expression))

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def open(self, path="/"):
        self.driver.get(self.url + path)
        self.wait_for("document.querySelector('[data-fit]')")
        self.run("addEventListener('error', ({ message }) => (window.errors ??= []).push(message))")
        return self.settle()

    def settle(self):
        self.wait_for("document.querySelector('.svm[aria-busy=false]')")
        return self

    @property
    def fit(self):
        return json.loads(self.settle().find(CANVAS).get_attribute("data-fit"))

    def text(self, test_id):
        return " ".join(self.settle().find(f"[data-testid={test_id}]").get_property("innerText").split())

    def pixel(self, x, y):
        return self.run(f"({TO_PIXEL})(...arguments)", self.find(CANVAS), [x, y])

    def stroke(self, *pixels, press=True, release=True):
        """Presses at the first pixel, and moves through the rest."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*map(round, pixels[0]))
        if press:
            actions.pointer_action.pointer_down()
        for pixel in pixels[1:]:
            actions.pointer_action.move_to_location(*map(round, pixel)).pause(0.05)
        if release:
            actions.pointer_action.pointer_up()
        actions.perform()
        return self.settle()

    def press(self, name):
        self.driver.find_element(
            "xpath", f"//button[@aria-label='{name}' or normalize-space()='{name}']"
        ).click()
        return self.settle()
