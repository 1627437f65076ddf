"""Jinja, set up once for panels and lessons. It escapes every value for HTML, so users' text stays text."""

from typing import Any

import jinja2

from playground import text
from playground.typeset import Formulas


def environment(autoescape: bool = True, **options: Any) -> jinja2.Environment:
    made = jinja2.Environment(
        autoescape=autoescape,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[Formulas],
        **options,
    )
    made.filters |= {
        "num": _or_dash(text.number),
        "vec": _or_dash(text.vector),
        "label": _or_dash(text.label),
        "plural": _or_dash(text.count),
        "whole": _or_dash("{:,}".format),
        "percent": _or_dash(text.percent),
        "exact": text.exact,
        "typed": text.typed,
    }
    return made


def _or_dash(show: Any) -> Any:
    """A reader can edit any number out of existence, for one by clearing the canvas."""
    return lambda value, *more: "—" if value is None or jinja2.is_undefined(value) else show(value, *more)
