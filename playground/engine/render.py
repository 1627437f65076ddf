"""The HTML templates of the panels."""

import json
from bisect import bisect_left
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from playground.data.datasets import DATASETS
from playground.engine.terms import TERMS, explained, term
from playground.engine.thumbnails import thumbnail
from playground.scene.pins import KERNELS
from playground.scene.runs import MAX_PLAYED_SLOWLY
from playground.scene.settings import MAX_ITERATIONS, MAX_PINS
from playground.svm.model import ROLES
from playground.templating import environment

ROUND_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)


@cache
def log_stops(first: int, last: int) -> tuple[float, ...]:
    """Round values from 10**first to 10**last."""
    return *(float(f"{step}e{power}") for power in range(first, last) for step in ROUND_STEPS), float(
        f"1e{last}"
    )


@cache
def even_stops(first: float, last: float, step: float) -> tuple[float, ...]:
    return tuple(round(first + step * place, 6) for place in range(round((last - first) / step) + 1))


_FOLDER = Path(__file__).with_name("templates")
# Read with the code, so that an update under a running server cannot pair new templates with old Python.
_TEMPLATES = {
    path.relative_to(_FOLDER).as_posix(): path.read_text(encoding="utf-8") for path in _FOLDER.rglob("*.html")
}
_JINJA = environment(loader=jinja2.DictLoader(_TEMPLATES), undefined=jinja2.StrictUndefined)
_JINJA.globals |= {
    "DATASETS": DATASETS,
    "KERNELS": KERNELS,
    "MAX_ITERATIONS": MAX_ITERATIONS,
    "MAX_PLAYED_SLOWLY": MAX_PLAYED_SLOWLY,
    "MAX_PINS": MAX_PINS,
    "ROLES": ROLES,
    "TERMS": TERMS,
    "term": term,
    "zip": zip,
    "thumbnail": thumbnail,
    "log_stops": log_stops,
    "even_stops": even_stops,
}
_JINJA.filters |= {
    "explained": explained,
    "as_json": json.dumps,
    "as_options": lambda names: {name: name for name in names},
    "place_of": lambda stops, value: min(bisect_left(stops, value), len(stops) - 1),
    "tidy": lambda values, size=1: np.where(np.abs(values) < 1e-13 * size, 0, values)[()],
    "step_of": lambda places: 10.0**-places,
}


def keep_compiled_in(folder: Path) -> None:
    """For a host where compiling the templates would hold up the first frame."""
    _JINJA.bytecode_cache = jinja2.FileSystemBytecodeCache(str(folder))


def compile_templates() -> None:
    for name in _TEMPLATES:
        _JINJA.get_template(name)


def render(template: str, **names: Any) -> str:
    return _JINJA.get_template(f"{template}.html").render(names)
