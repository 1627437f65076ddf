"""What each page shows of a scene. These modules fill a frame and know nothing of Streamlit."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from playground.scene.facts import Facts
from playground.scene.outcome import fit_inputs, solve
from playground.scene.scene import Scene
from playground.ui.desk import Desk, Receipt
from playground.ui.render import render
from playground.ui.screens import choose_c, data, kernels, lessons, play
from playground.ui.screens.screen import Screen


class Page(NamedTuple):
    title: str
    path: str
    desk: str
    compose: Callable[[Screen], None]


PAGES = {
    "play": Page("Playground", "", "own", play.compose),
    "lessons": Page("Lessons", "lessons", "lesson", lessons.compose),
    "choose_c": Page("Choose C", "choose_c", "own", choose_c.compose),
    "kernels": Page("Kernels", "kernels", "own", kernels.compose),
    "data": Page("Your data", "data", "own", data.compose),
}


def answer(desk: Desk, page: str, receipt: Receipt) -> bytes:
    scene = _shown_on(page, desk.scene)
    curved = page == "kernels" or (page == "lessons" and lessons.uses_kernels(scene))
    kernel = scene.kernel if curved else "linear"
    outcome = desk.memo.recall("fit", fit_inputs(scene, kernel), lambda: solve(scene, kernel))
    screen = Screen(desk, page, receipt, Facts(scene, kernel, outcome))
    screen.frame.put_lazily("slot:navigation", page, lambda: render("navigation", page=page, pages=PAGES))
    if screen.sides_due:
        PAGES[page].compose(screen)
    if (other := PAGES.get(receipt.go_to)) and receipt.go_to != page:
        screen.frame.head["go"] = {"path": other.path, "sameScene": other.desk == desk.name}
    return screen.finish(PAGES[page].path)


def _shown_on(page: str, scene: Scene) -> Scene:
    """A page leaves out what it has no control for. The scene keeps it."""
    if page in ("play", "lessons"):
        return scene
    scene = replace(scene, line=None, pin=None, show=scene.show - {"logistic", "losses"})
    return scene if page == "kernels" else replace(scene, probe=None, show=scene.show | {"fit"})
