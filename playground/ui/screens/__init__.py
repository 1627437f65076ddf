"""What each page shows of a scene. These modules fill a frame and know nothing of Streamlit."""

from collections.abc import Callable
from typing import NamedTuple

from playground.ui.desk import Desk, Receipt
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
    curved = page == "kernels" or (page == "lessons" and lessons.uses_kernels(desk.scene))
    screen = Screen(desk, page, receipt, desk.scene.kernel if curved else "linear")
    if not receipt.message.live:
        screen.slot("navigation", "navigation", pages=PAGES)
    if screen.sides_due:
        PAGES[page].compose(screen)
    return screen.finish(PAGES[page].path)
