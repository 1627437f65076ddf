"""A step's text and checks, filled in from the scene on screen."""

from collections.abc import Callable
from functools import cache
from typing import Any

import jinja2
import numpy as np
from markupsafe import Markup

from playground import markdown
from playground.results.analysis import Analysis
from playground.templating import environment

_JINJA = environment(undefined=jinja2.ChainableUndefined)
_JINJA.globals |= {"near": lambda a, b, within=1e-9: bool(np.allclose(a, b, rtol=0, atol=within)), "np": np}
# Lesson text is written for its own scene, but the reader may take away whatever it computes with.
_MISSING = (
    jinja2.TemplateRuntimeError,
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
UNDER_WAY = Markup('<span class="faint">This text waits for the fit.</span>')
OUT_OF_PLACE = Markup('<span class="faint">This text does not fit the scene any more. Press Reset.</span>')


class Prose:
    def __init__(self, now: Analysis, start: Analysis) -> None:
        self._is_under_way = now.is_under_way
        self._names = {
            "now": now,
            "start": start,
            "scene": now.scene,
            "fit": now.fit,
            "own": now.own,
            "pinned": now.pinned,
            "probe": now.probe,
            "region": now.region,
        }

    def fill(self, text: str) -> Markup:
        if self._is_under_way and "{" in text:
            return UNDER_WAY
        try:
            return Markup(_template(text).render(self._names))
        except (jinja2.TemplateSyntaxError, SyntaxError) as error:
            return Markup("The lesson file has a mistake in this text: {}.").format(error)
        except _MISSING:
            return OUT_OF_PLACE

    def holds(self, condition: str) -> bool:
        try:
            return not self._is_under_way and bool(compile_condition(condition)(**self._names))
        except _MISSING:
            return False


class PlainProse:
    """An exercise's text is Markdown, and nothing in it is run."""

    def fill(self, text: str) -> Markup:
        return markdown.as_html(text)


@cache
def _template(text: str) -> jinja2.Template:
    return _JINJA.from_string(text)


@cache
def compile_condition(condition: str) -> Callable[..., Any]:
    return _JINJA.compile_expression(condition)


def check_text(text: str) -> None:
    """Jinja would find an unknown filter inside a condition only once that holds."""
    for used in _JINJA.parse(text).find_all(jinja2.nodes.Filter):
        if used.name not in _JINJA.filters:
            raise ValueError(f"No filter named {used.name!r}.")
    _template(text)
