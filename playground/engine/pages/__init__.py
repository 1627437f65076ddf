"""One module a page. Its `PAGE` says what it offers, and its `compose` fills a frame."""

from collections.abc import Callable

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages import choose_c, data, kernels, lessons, play, training

_IN_ORDER = (play, lessons, choose_c, kernels, training, data)
PAGES: dict[str, Page] = {module.PAGE.name: module.PAGE for module in _IN_ORDER}
COMPOSERS: dict[str, Callable[[FrameBuilder], None]] = {
    module.PAGE.name: module.compose for module in _IN_ORDER
}
