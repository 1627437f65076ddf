"""Python's answer to the browser: named parts, less those that the browser already holds."""

import hashlib
import json
from collections.abc import Callable, Hashable
from typing import Any

from playground.figures.traces import to_json


class Frame:
    def __init__(self, have: dict[str, Any]) -> None:
        self.head: dict[str, Any] = {}
        self._have = have
        self._parts: dict[str, str] = {}

    def put(self, name: str, value: object) -> None:
        text = to_json(value)
        self._put(name, _version(text), lambda: text)

    def put_lazily(self, name: str, key: Hashable, build: Callable[[], object]) -> None:
        """For parts that are costly to build. `key` must cover all that they depend on."""
        self._put(name, _version(repr(key)), lambda: to_json(build()))

    def holds(self, name: str) -> bool:
        return name in self._have

    def encode(self) -> bytes:
        """Bytes, as Streamlit would serialise a dictionary twice more to identify it."""
        parts = ",".join(f"{json.dumps(name)}:{text}" for name, text in self._parts.items())
        return f'{{"head":{to_json(self.head)},"parts":{{{parts}}}}}'.encode()

    def _put(self, name: str, version: str, text: Callable[[], str]) -> None:
        if self._have.get(name) != version:
            self._parts[name] = f'{{"version":"{version}","value":{text()}}}'


def _version(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()
