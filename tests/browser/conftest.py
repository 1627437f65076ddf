import contextlib
import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import App, Server, launch
from tests.browser.static_host import StaticHost


@pytest.fixture(scope="session")
def server():
    """With ON_SITE=1, the tests of the pages run on the static site instead."""
    with StaticHost() if os.environ.get("ON_SITE") else Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def own_server():
    """Starts servers for one test. They outlive its tabs, which would otherwise report failed requests."""
    with contextlib.ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(Server(*arguments, **options))


@pytest.fixture
def tab(browser, server, own_server):
    """Makes tabs. Each must end with no traceback, no console error and no request to another host."""
    apps = []

    def make(url=server.url, size=(1366, 768), **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        apps.append(App(context.new_page(), url))
        return apps[-1]

    yield make
    faults = []
    for app in apps:
        faults += app.errors + app.view.get_by_test_id("stException").all_inner_texts()
        faults += [url for url in app.requests if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))]
        app.page.context.close()
    assert not faults


@pytest.fixture
def app(tab):
    return tab()


@pytest.fixture
def phone(tab):
    return tab(size=(390, 844), has_touch=True, is_mobile=True, device_scale_factor=2)
