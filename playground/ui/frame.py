"""Python's answer to the browser: named parts, each with a version."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from playground.figures.builder import to_json


class Frame:
    def __init__(self, have: dict[str, Any]) -> None:
        self.head: dict[str, Any] = {}
        self._have = have
        self._parts: dict[str, str] = {}

    def put(self, name: str, value: object) -> None:
        text = to_json(value)
        self._put(name, _version(text), text)

    def put_lazily(self, name: str, key: object, build: Callable[[], object]) -> None:
        """Left out if the browser holds it already. `key` must cover all that the part depends on."""
        version = _version(repr(key))
        if self._have.get(name) != version:
            self._put(name, version, to_json(build()))

    def holds(self, name: str) -> bool:
        return name in self._have

    def encode(self) -> bytes:
        """Bytes, as Streamlit would serialise a dictionary twice more to identify it."""
        parts = ",".join(f"{json.dumps(name)}:{text}" for name, text in self._parts.items())
        return f'{{"head":{to_json(self.head)},"parts":{{{parts}}}}}'.encode()

    def _put(self, name: str, version: str, text: str) -> None:
        self._parts[name] = f'{{"version":"{version}","value":{text}}}'


def _version(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()
