"""One visitor's scene with its history, and the little else that the server remembers about them."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from uuid import uuid4

from playground.lessons import course
from playground.scene import edits
from playground.scene.edits import Edit
from playground.scene.history import History
from playground.scene.link import link_fields, read_link
from playground.scene.scene import Scene
from playground.scene.values import SceneError
from playground.ui import snapshot
from playground.ui.memo import Memo
from playground.ui.message import Message

# Lessons have a desk of their own, so that they never replace the user's points.
READERS: dict[str, Callable[[str], Scene]] = {"own": read_link, "lesson": course.read_lesson_link}
# The browser shows the effect of these on the points by itself.
FORESEEN = ("add", "move", "erase", "flip")
MAX_ADDRESS_LENGTH = 200


@dataclass
class Receipt:
    """What one message asked for, besides changes to the scene."""

    message: Message
    arrived: float = field(default_factory=time.monotonic)
    edits: int = 0
    points_foreseen: bool = True
    download: str = ""
    go_to: str = ""
    adopt: bool = False


@dataclass
class Desk:
    name: str
    history: History
    wants: str = ""
    """Which copy in the browser should replace this scene: "last", or the name of a kept one."""
    notice: str = ""
    link_failed: bool = False
    """The address bar is left alone meanwhile, so that the user can mend the link."""
    dialog: str = ""
    address: str = ""
    table_page: int = 0
    hinge_limits: tuple[float, float] = (0, 0)
    acknowledged: int = 0
    answered: int = 0
    frames: int = 0
    unasked: Message = field(default_factory=Message)
    """Stands in for a message in a run that the browser did not ask for."""
    epoch: str = field(default_factory=lambda: uuid4().hex)
    memo: Memo = field(default_factory=Memo)
    # The direct socket's thread and those of Streamlit's runs can reach a desk at once.
    lock: threading.RLock = field(default_factory=threading.RLock)

    @classmethod
    def opened(cls, name: str, query: str | None) -> "Desk":
        """`query` is None for a desk first reached from another page."""
        read = READERS[name]
        if wants := "last" if query is None else link_fields(query).get("kept", ""):
            return cls(name, History(read("")), wants=wants)
        try:
            return cls(name, History(read(query or "")))
        except SceneError as error:
            return cls(
                name, History(read("")), notice=f"This link could not be opened. {error}", link_failed=True
            )

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def record(self, scene: Scene, gesture: str | None = None) -> None:
        with self.lock:
            self.history = self.history.record(scene, gesture)
            self.link_failed = False

    def receive(self, message: Message) -> Receipt:
        """Apply the new edits in order. The browser repeats each one until it is acknowledged."""
        if message.epoch != self.epoch or message.request <= self.answered:
            return Receipt(self.unasked)
        self.unasked = Message(width=message.width, height=message.height, address=message.address)
        self.answered, receipt = message.request, Receipt(message)
        for edit in message.edits:
            if edit["id"] <= self.acknowledged:
                continue
            self.acknowledged, self.notice, before = edit["id"], "", self.scene.points
            receipt.edits += 1
            try:
                self._apply(edit, receipt)
            except SceneError as error:
                self.notice, receipt.points_foreseen = str(error), False
            if self.scene.points is not before and edit.get("op") not in FORESEEN:
                receipt.points_foreseen = False
        return receipt

    def _apply(self, edit: Edit, receipt: Receipt) -> None:
        match edit:
            case {"op": "undo"}:
                self.history = self.history.undo()
            case {"op": "redo"}:
                self.history = self.history.redo()
            case {"op": "restore"}:
                self._restore(edit)
            case {"op": "dismiss"}:
                self.dialog = ""
            case {"op": "dialog", "value": "share" | "keys" as dialog}:
                self.dialog = dialog
            case {"op": "address", "value": str(address)}:
                self.address = "".join(filter(str.isprintable, address.strip()[:MAX_ADDRESS_LENGTH]))
            case {"op": "table_page", "value": int(page)}:
                self.table_page = max(page, 0)
            case {"op": "download", "value": str(kind)}:
                receipt.download = kind
            case {"op": "go", "value": str(page)}:
                receipt.go_to, receipt.adopt = page, bool(edit.get("adopt"))
            case {"op": "lesson" | "turn" | "answer"} if self.name == "lesson":
                self.record(replace(self._step(edit), present=self.scene.present, snap=self.scene.snap))
            case _:
                gesture = edit.get("gesture")
                self.record(edits.apply(self.scene, edit), None if gesture is None else str(gesture))

    def _restore(self, edit: Edit) -> None:
        self.wants, self.link_failed = "", True
        link = edit.get("link")
        scene = READERS[self.name](link) if isinstance(link, str) else snapshot.restore(edit.get("snapshot"))
        if self.name == "lesson":
            course.find(scene.lesson, scene.step)
        self.history, self.link_failed = History(scene), False

    def _step(self, edit: Edit) -> Scene:
        here = self.scene.lesson, self.scene.step
        match edit:
            case {"op": "lesson", "value": str(name)}:
                step = edit.get("step")
                return course.step_scene(name, step if type(step) is int else 1)
            case {"op": "turn", "value": -1 | 1 as by}:
                there = course.neighbour(*here, int(by))
                return course.step_scene(*there) if there else self.scene
            case {"op": "answer", "value": int(answer)} if 0 <= answer <= 99:
                return course.step_scene(*here, int(answer))
        raise SceneError("There is no such step.")
