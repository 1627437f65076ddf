"""A scene with its history, and the little else that the engine remembers beside it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from playground.engine import snapshot
from playground.engine.cache import Cache
from playground.engine.editor import Editor
from playground.engine.importer import Importer
from playground.engine.inbox import Inbox
from playground.lessons import course
from playground.scene.history import History
from playground.scene.link import link_fields, read_link
from playground.scene.scene import Scene
from playground.scene.values import SceneError
from playground.svm.line import Pair

# Lessons have a workspace of their own, so that they never replace the user's points.
OWN, LESSON = "own", "lesson"
_LINK_READERS: dict[str, Callable[[str], Scene]] = {OWN: read_link, LESSON: course.read_lesson_link}


@dataclass
class Display:
    """What is on screen but not in the scene, so links and undo leave it out."""

    notice: str = ""
    dialog: str = ""
    share_address: str = ""
    hinge_limits: Pair = (0, 0)


class Workspace:
    def __init__(self, name: str, query: str | None) -> None:
        """`query` is None for a workspace first reached from another page."""
        self.name, self._read_link = name, _LINK_READERS[name]
        self.inbox, self.cache, self.display, self.importer = Inbox(), Cache(), Display(), Importer()
        self.wanted_copy = "last" if query is None else link_fields(query).get("kept", "")
        """Which copy in the browser should replace this scene: "last", or the name of a kept one."""
        self.editor = Editor()
        self.serials = itertools.count(1)
        self.link_failed = False
        """The address bar is left alone meanwhile, so that the user can mend the link."""
        try:
            scene = self._read_link(query if query and not self.wanted_copy else "")
        except SceneError as error:
            scene, self.link_failed = self._read_link(""), True
            self.display.notice = f"This link could not be opened. {error}"
        self.history = History(scene)

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def record(self, scene: Scene, gesture: str | None = None) -> None:
        self.history, self.link_failed = self.history.record(scene, gesture), False

    def start_over(self, scene: Scene) -> None:
        """With nothing to undo."""
        self.history, self.link_failed = History(scene), False

    def read_saved(self, link: object, copy: object) -> Scene:
        """The scene of a link or, without one, of the browser's copy."""
        self.wanted_copy, self.link_failed = "", True
        scene = self._read_link(link) if isinstance(link, str) else snapshot.restore(copy)
        if self.name == LESSON:
            course.find(scene.lesson, scene.step)
        return scene
