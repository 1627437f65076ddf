"""Lets each edit through once and in order, however often and by whichever way it arrives."""

import time
from dataclasses import replace
from uuid import uuid4

from playground.engine.protocol import Message
from playground.scene.edits import Edit


class Inbox:
    def __init__(self) -> None:
        self.workspace_id = uuid4().hex
        """Only the workspace's own tab knows it. A new one tells the browser of a new session."""
        self.acknowledged = 0
        """The last edit let through."""
        self._last, self._waiting = Message(), (0, 0.0)

    def take(self, message: Message) -> Message:
        """The message with only its new edits. One that is stale, or meant for another, asks for nothing."""
        last = self._last
        if message.workspace_id != self.workspace_id or message.request <= last.request:
            return Message(width=last.width, height=last.height, address=last.address)
        self._last = replace(message, edits=[], have={})
        return replace(message, edits=[edit for edit in message.edits if edit["id"] > self.acknowledged])

    def waiting_since(self, edit: Edit) -> float:
        """An edit that is sent again keeps its place in the queue."""
        if self._waiting[0] != edit["id"]:
            self._waiting = edit["id"], time.monotonic()
        return self._waiting[1]

    def admit(self, edit: Edit) -> bool:
        """Each is acknowledged only when its turn comes, so a crash in one costs none of those after it."""
        is_new, self.acknowledged = edit["id"] > self.acknowledged, max(edit["id"], self.acknowledged)
        return bool(is_new)
