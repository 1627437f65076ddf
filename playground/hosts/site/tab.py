"""The Python that the worker calls."""

import gc
import json
from collections.abc import Callable
from pathlib import Path

from playground.engine.render import keep_compiled_in
from playground.engine.session import Session

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")


def open_tab(query: str) -> Callable[[str, str], str]:
    """Gives what answers a page's messages, both as JSON."""
    keep_compiled_in(COMPILED_TEMPLATES)
    gc.freeze()  # or each full collection would walk all the modules, in the middle of a drag
    session = Session(query)
    return lambda page, sent: session.answer(page, json.loads(sent)).decode()
