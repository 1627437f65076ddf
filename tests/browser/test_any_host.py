"""Two workbenches on a plain page, on the least host there can be: no Streamlit, server or storage."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

from playground.engine.session import Session
from tests.browser.driving import ROOT

PAGE = """<!doctype html><meta charset="utf-8"><p class="row faint">Not ours</p><input>
<div id="first"></div><div id="second"></div><script src="plotly.js"></script><script type="module">
import { createWorkbench } from "./web/main.js";
globalThis.start = async (id) => {
  let listener;
  const post = async (message) => listener.frame(JSON.parse(await answer(id, message)));
  const navigate = ({ page }) => post({ page });
  const persist = { save: async () => {}, load: async () => [] };
  const listen = (own) => listener = own;
  const workbench = await createWorkbench({ post, listen, navigate, persist }, Plotly);
  document.getElementById(id).append(workbench.element);
  (globalThis.workbenches ??= {})[id] = workbench;
  navigate({ page: "play" });
};
</script>"""
FITS = "[...document.querySelectorAll('[data-fit]')].map(plot => JSON.parse(plot.dataset.fit))"
OUTSIDE = """() => {
  const { color, display } = getComputedStyle(document.querySelector("p"));
  const sheets = [...document.styleSheets].filter(({ ownerNode }) => !ownerNode.id.startsWith("plotly"));
  const { documentElement, body } = document;
  return [color, display, documentElement.attributes.length, body.attributes.length, sheets.length];
}"""


@pytest.fixture
def page(tab):
    page, sessions = tab(size=(1366, 1700)).page, {"first": Session(), "second": Session("dataset=xor")}
    page.expose_function("answer", lambda name, sent: sessions[name].answer(sent["page"], sent).decode())
    page.route("**/plain/", lambda route: route.fulfill(body=PAGE, content_type="text/html"))
    page.route(
        "**/plain/plotly.js", lambda route: route.fulfill(path=files("plotly") / "package_data/plotly.min.js")
    )
    page.route(
        "**/plain/web/**",
        lambda route: route.fulfill(path=ROOT / "playground" / route.request.url.partition("plain/")[2]),
    )
    page.goto("http://127.0.0.1:8000/plain/")
    return page


def fits(page, count=2):
    page.wait_for_function(f"document.querySelectorAll('.svm[aria-busy=false]').length === {count}")
    return page.evaluate(FITS)


def click(page, name):
    page.locator(f"#{name}").get_by_role("application").click(position={"x": 90, "y": 40})


def listeners(page):
    debugger = page.context.new_cdp_session(page)
    found = []
    for name in ("window", "document"):
        target = debugger.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
        found += debugger.send("DOMDebugger.getEventListeners", {"objectId": target})["listeners"]
    return sorted(listener["type"] for listener in found)


def test_two_workbenches_keep_their_own_clicks_keys_and_pages(page):
    page.evaluate("Promise.all(['first', 'second'].map(start))")
    assert [fit["n"] for fit in fits(page)] == [8, 4]
    for name in ("second", "first"):
        click(page, name)
    page.keyboard.press("Control+z")
    assert [fit["n"] for fit in fits(page)] == [8, 5]
    page.get_by_text("Not ours").click()
    page.keyboard.press("Control+z")
    page.locator("#first").get_by_role("link", name="Lessons").click()
    expect(page.locator("#first").get_by_test_id("lesson")).to_be_visible()
    assert fits(page)[1]["n"] == 5
    for name in ("first", "second"):
        sentence = page.locator(f"#{name}").get_by_test_id("sentence").inner_text()
        expect(page.locator(f"#{name}").get_by_role("application")).to_have_accessible_description(sentence)


def test_a_workbench_leaves_nothing_behind(page):
    page.wait_for_function("globalThis.Plotly")  # Playwright adds listeners of its own on first use
    before = listeners(page), page.evaluate(OUTSIDE)
    page.evaluate("Promise.all(['first', 'second'].map(start))")
    fits(page)
    assert page.evaluate(OUTSIDE)[:-1] == before[1][:-1]
    for name in ("More", "3-D"):
        page.locator("#first").get_by_role("button", name=name).click()
    fits(page)
    page.evaluate("workbenches.first.destroy()")
    click(page, "second")
    assert fits(page, 1)[0]["n"] == 5
    page.evaluate("workbenches.second.destroy()")
    assert (listeners(page), page.evaluate(OUTSIDE)) == before
