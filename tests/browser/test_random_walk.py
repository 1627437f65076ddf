"""Uses whatever is on each page, at random. The `tab` fixture fails on any traceback or console error."""

import os
import random

import pytest

from playground.engine.pages import PAGES

STEPS = int(os.environ.get("WALK_STEPS", "45"))
KEYS = [
    *"12[]f0+-",
    "Enter",
    "Delete",
    "ArrowLeft",
    "ArrowUp",
    "PageDown",
    "Control+z",
    "Control+y",
    "p",
    "Escape",
]
TYPED = ["0", "1", "2.5", "-3", "1e9", "1e-9", "abc", "", "40"]
OPEN_OPTIONS = "select => [...select.options].filter(one => !one.disabled).map(one => one.index)"
CONTROLS = ":is(button, select, input:not([type=file]), summary, [data-pick]):visible:not(:disabled)"


def use_a_control(app, chance):
    # A dialog or a menu covers other controls.
    scopes = "dialog[open]", ".menu:has(> [aria-expanded=true])", ".svm"
    scope = next(one for one in scopes if app.page.locator(one).count())
    controls = app.page.locator(f"{scope} {CONTROLS}")
    control = controls.nth(chance.randrange(controls.count()))
    kind = control.evaluate("control => control.type")
    if kind == "select-one":
        control.select_option(index=chance.choice(control.evaluate(OPEN_OPTIONS)))
    elif kind == "range":
        control.fill(str(chance.randint(0, int(control.get_attribute("max")))))
    elif kind in ("text", "number"):
        control.fill(chance.choice(TYPED if kind == "text" else TYPED[:4]))
        app.page.keyboard.press("Enter")
    else:
        control.click()


def use_the_canvas(app, chance):
    canvas = app.page.get_by_role("application")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    start, end = (
        (box["x"] + box["width"] * chance.random(), box["y"] + box["height"] * chance.random()) for _ in "ab"
    )
    app.page.mouse.move(*start)
    app.page.mouse.down()
    if chance.random() < 0.6:
        app.page.mouse.move(*end, steps=4)
    app.page.mouse.up()


def use_a_key(app, chance):
    app.page.get_by_role("application").focus()
    app.page.keyboard.press(chance.choice(KEYS))


@pytest.mark.parametrize(
    ("name", "way"), [*((name, "direct") for name in PAGES), ("play", "Streamlit"), ("data", "Streamlit")]
)
def test_random_walk(app, name, way):
    page = PAGES[name]
    if way == "Streamlit":
        app.refuse_the_direct_socket()
    chance = random.Random(page.title)
    app.open(f"/{page.path}")
    for _ in range(STEPS):
        chance.choice([use_a_control] * 4 + [use_the_canvas, use_a_key])(app, chance)
        assert not app.settle().errors
    if app.fit["n"] <= 200:
        assert len(app.points) == app.fit["n"]
