"""What crosses between the browser and the engine. docs/architecture.md describes it."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from playground.figures.builder import to_json
from playground.scene.edits import Edit

MAX_EDITS = 2_000


@dataclass(frozen=True)
class Message:
    request: int = 0
    workspace_id: str = ""
    """The workspace that the browser thinks it is talking to."""
    edits: list[Edit] = field(default_factory=list)
    """The oldest edits not yet acknowledged, each with a rising `id`."""
    have: dict[str, Any] = field(default_factory=dict)
    """The version of each part that the browser holds."""
    live: bool = False
    """A drag is under way."""
    sides: bool = True
    """The parts that may trail a drag are due."""
    width: int = 840
    height: int = 540
    address: str = ""
    """The app's address as the user sees it."""


def read_message(raw: object) -> Message:
    """With anything malformed left out."""
    usual = vars(Message())
    sent = raw if isinstance(raw, dict) else {}
    fields = {
        name: value for name, value in sent.items() if name in usual and type(value) is type(usual[name])
    }
    edits = fields.get("edits", [])[:MAX_EDITS]
    fields["edits"] = [edit for edit in edits if isinstance(edit, dict) and type(edit.get("id")) is int]
    for side in ("width", "height"):
        fields[side] = min(max(fields.get(side, usual[side]), 100), 8_000)
    return Message(**fields)


class Frame:
    """The answer to a message: a head, and named parts that each have a version."""

    def __init__(self, have: dict[str, Any]) -> None:
        self.head: dict[str, Any] = {}
        self.versions: dict[str, str] = {}
        """Of each part, whether it is sent or left out."""
        self._have = dict(have)
        self._parts: dict[str, str] = {}

    def put(self, name: str, value: object) -> None:
        text = to_json(value)
        self._put(name, _version(text), text)

    def put_lazily(self, name: str, key: object, build: Callable[[], object]) -> None:
        """Left out if the browser holds it already. `key` must cover all that the part depends on."""
        version = self.versions[name] = _version(repr(key))
        if self._have.get(name) != version:
            self._put(name, version, to_json(build()))

    def holds(self, name: str) -> bool:
        return name in self._have

    def distrust(self, name: str) -> None:
        """Send this part whatever version the browser holds."""
        self._have.pop(name, None)

    def encode(self) -> bytes:
        parts = ",".join(self._parts.values())
        return f'{{"head":{to_json(self.head)},"parts":{{{parts}}}}}'.encode()

    def _put(self, name: str, version: str, text: str) -> None:
        self.versions[name] = version
        self._parts[name] = f'{json.dumps(name)}:{{"version":"{version}","value":{text}}}'


def _version(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()
