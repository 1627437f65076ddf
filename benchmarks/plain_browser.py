"""Chromium as a user runs it. Under the debugger that Playwright attaches, Plotly starts half as fast."""

import contextlib
import itertools
import json
import re
import subprocess
import time
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from websockets.sync.client import connect

from tests.browser.driving import browser_on_path

OPTIONS = "--headless --no-sandbox --no-first-run --disable-background-networking --disable-component-update"


@contextlib.contextmanager
def plain_chromium(browser_type, script):
    """Yields a maker of tabs, each with an empty cache and with `script` in its pages."""
    numbers = itertools.count(1)

    def call(method, session=None, **params):
        request = {"id": next(numbers), "method": method, "params": params}
        socket.send(json.dumps(request | ({"sessionId": session} if session else {})))
        return next(reply for reply in map(json.loads, socket) if reply.get("id") == request["id"])["result"]

    @contextlib.contextmanager
    def new_tab():
        context = call("Target.createBrowserContext")
        target = call("Target.createTarget", url="about:blank", width=1366, height=768, **context)
        session = call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        call("Page.enable", session)
        call("Page.addScriptToEvaluateOnNewDocument", session, source=script.read_text())
        time.sleep(1)  # the new window has work of its own to finish

        def evaluate(expression):
            return call("Runtime.evaluate", session, expression=expression, awaitPromise=True)["result"][
                "value"
            ]

        yield SimpleNamespace(goto=lambda url: call("Page.navigate", session, url=url), evaluate=evaluate)
        call("Target.disposeBrowserContext", **context)

    with contextlib.ExitStack() as stack:
        profile = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        program = browser_on_path() or browser_type.executable_path
        command = [program, *OPTIONS.split(), "--remote-debugging-port=0", f"--user-data-dir={profile}"]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        stack.callback(process.terminate)
        address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
        process.stderr.close()
        socket = stack.enter_context(connect(address, proxy=None))
        yield new_tab
