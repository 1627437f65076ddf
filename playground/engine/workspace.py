"""A scene with its history, and the little else that the engine remembers beside it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace

from playground.engine import snapshot
from playground.engine.cache import Cache
from playground.engine.draft import Draft
from playground.engine.editor import Editor
from playground.engine.importer import Importer
from playground.engine.inbox import Inbox
from playground.engine.progress import Progress
from playground.lessons import course
from playground.results.result import Result
from playground.scene.edits import with_data
from playground.scene.history import History
from playground.scene.link import FIRST_DATASET, link_fields, read_link
from playground.scene.scene import Scene, dataset_scene
from playground.scene.values import SceneError
from playground.svm.line import Pair

# Lessons have a workspace of their own, so that they never replace the user's points.
OWN, LESSON = "own", "lesson"
LINK_READERS: dict[str, Callable[[str], Scene]] = {OWN: read_link, LESSON: course.read_lesson_link}


@dataclass
class Display:
    """What is on screen but not in the scene, so links and undo leave it out."""

    notice: str = ""
    dialog: str = ""
    share_address: str = ""
    figure_to_save: str = ""
    with_solutions: bool = True
    """In a handout."""
    hinge_limits: Pair = (0, 0)


class Workspace:
    def __init__(self, name: str, query: str | None) -> None:
        """`query` is None for a workspace first reached from another page."""
        self.name, self._read_link = name, LINK_READERS[name]
        self.inbox, self.cache, self.display, self.importer = Inbox(), Cache(), Display(), Importer()
        self.wanted_copy = "last" if query is None else link_fields(query).get("kept", "")
        """Which copy in the browser should replace this scene: "last", or the name of a kept one."""
        self.editor, self.progress, self.draft = Editor(), Progress(), Draft()
        self._page = None if query and link_fields(query) else ""
        """The last one shown. None until a link has had its turn."""
        self._example = FIRST_DATASET
        self.last_fit: dict[tuple[str, bool], Result] = {}
        """By origin and privacy: a shared job holds the fit that it starts from, so that must be public."""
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

    def enter(self, page: str, example: str) -> None:
        """Someone who has edited nothing gets the example that suits the page. That is no undo step."""
        before, self._page, scene = self._page, page, self.scene
        if before in (None, page) or example in ("", self._example) or not self.history.is_empty:
            return
        as_loaded = with_data(scene, dataset_scene(self._example))
        if replace(scene, view=as_loaded.view) == as_loaded:
            self._example = example
            self.history = self.history.adjust(replace(with_data(scene, dataset_scene(example)), kernel=""))

    def record(self, scene: Scene, gesture: str | None = None) -> None:
        self.history, self.link_failed = self.history.record(scene, gesture), False

    def start_over(self, scene: Scene) -> None:
        """With nothing to undo."""
        self.history, self.link_failed = History(scene), False

    def take_over(self, history: History) -> None:
        """For a host that holds the scene itself. The first page then shows it as it would a link's."""
        self.history, self.wanted_copy, self._page = history, "", self._page or None

    def show_step(self, scene: Scene) -> None:
        self.history, self.link_failed = self.history.show(scene), False

    def read_saved(self, link: object, copy: object) -> Scene:
        """The scene of a link or, without one, of the browser's copy."""
        self.wanted_copy, self.link_failed = "", True
        scene = self._read_link(link) if isinstance(link, str) else snapshot.restore(copy)
        return course.checked(scene) if self.name == LESSON else scene
