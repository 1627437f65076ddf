"""What the browser sends, with anything malformed left out."""

from dataclasses import dataclass, field
from typing import Any

from playground.scene.edits import Edit

MAX_EDITS = 2_000


@dataclass(frozen=True)
class Message:
    request: int = 0
    epoch: str = ""
    """The desk that the browser thinks it is talking to."""
    page: str = ""
    edits: list[Edit] = field(default_factory=list)
    """Every edit not yet acknowledged, each with a rising `id`."""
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
