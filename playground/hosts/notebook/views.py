"""One playground in any number of outputs and browser tabs. Each has a session, and all one history."""

from playground.engine.commons import Commons
from playground.engine.draft import Draft
from playground.engine.pages import PAGES
from playground.engine.session import Session
from playground.engine.workspace import OWN
from playground.scene.history import History
from playground.scene.scene import Scene

MAX_SESSIONS = 8
"""A page that is reloaded leaves one behind without a word, so the longest silent goes."""


class Views:
    def __init__(self, scene: Scene, page: str) -> None:
        self.page, self.notice = page, ""
        self._histories = {PAGES[page].workspace: History(scene)}
        self._sessions: dict[str, Session] = {}
        self._commons, self._draft = Commons(), Draft()

    @property
    def scene(self) -> Scene:
        return self._histories[PAGES[self.page].workspace].scene

    def show(self, scene: Scene, page: str) -> None:
        history = self._histories.get(workspace := PAGES[page].workspace)
        self._histories[workspace] = history.show(scene) if history else History(scene)
        self.page = page

    def answer(self, view: str, page: str | None, message: object) -> bytes:
        """With a `page`, all views turn to it."""
        session = self._sessions.pop(view) if view in self._sessions else Session(commons=self._commons)
        self._sessions[view] = session
        if len(self._sessions) > MAX_SESSIONS:
            self.close(next(iter(self._sessions)))
        self.page = page or self.page
        for name, history in self._histories.items():
            session.workspace(name).take_over(history)
        session.workspace(OWN).draft = self._draft
        if message is None:
            session.workspace(PAGES[self.page].workspace).display.notice = self.notice
        frame = session.answer(self.page, message)
        self._histories = {name: workspace.history for name, workspace in session.workspaces.items()}
        return frame

    def close(self, view: str) -> None:
        self._sessions.pop(view, None)
