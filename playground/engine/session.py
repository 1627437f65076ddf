"""One browser tab, as the engine knows it. This is all that a host needs."""

import time
from dataclasses import replace

from playground.engine.assemble import assemble_frame
from playground.engine.commands import EditResult, apply_edits
from playground.engine.commons import Commons
from playground.engine.jobs import Jobs
from playground.engine.page import Page
from playground.engine.pages import PAGES
from playground.engine.protocol import Message, read_message
from playground.engine.waiting import Waiting
from playground.engine.workspace import LESSON, OWN, Workspace
from playground.lessons import course


class Session:
    """A host with threads must let only one into a session at a time, and give all sessions one `commons`."""

    def __init__(self, query: str = "", commons: Commons | None = None) -> None:
        self._query, self._commons = query, commons or Commons()
        self._waiting: Waiting | None = None
        self.workspaces: dict[str, Workspace] = {}

    def workspace(self, name: str) -> Workspace:
        """The link that the session began with opens in the first workspace."""
        if name not in self.workspaces:
            self.workspaces[name] = Workspace(name, None if self.workspaces else self._query)
        return self.workspaces[name]

    def answer(self, page_name: str, sent: object = None) -> bytes:
        """The frame of one of `PAGES`, as JSON. `sent` is the browser's parsed message, if there is one."""
        started, page = time.monotonic(), PAGES[page_name]
        workspace = self.workspace(page.workspace)
        message, waiting, self._waiting = workspace.inbox.take(read_message(sent)), self._waiting, None
        edited = self._apply(page, workspace, message)
        # Edits are answered first. Long work waits for the message that the browser then sends for it.
        is_asked_again = waiting is not None and waiting.is_asked_again(page.name, message)
        may_work = is_asked_again or (message.request > 0 and not (message.edits or message.live))
        # Nobody else wants the middle of a drag, and looking for them would mean hashing all the points.
        jobs = Jobs(workspace.cache, self._commons, may_work, not (workspace.scene.private or message.live))
        if waiting and is_asked_again and (frame := waiting.work(jobs)):
            self._waiting = waiting
        else:
            jobs.running.clear()
            frame = assemble_frame(page, workspace, message, edited, jobs)
            if jobs.running:
                self._waiting = Waiting(
                    message.address,
                    message.sides or not message.live,
                    frame.head,
                    frame.versions,
                    jobs.running,
                )
        frame.head |= {
            "serial": next(workspace.serials),
            "request": message.request,
            "working": bool(jobs.running),
            "progress": {name: job.progress for name, job in jobs.running.items()},
            "queued": jobs.is_queued or edited.is_queued,
            "seconds": time.monotonic() - started,
        }
        return frame.encode()

    def _apply(self, page: Page, workspace: Workspace, message: Message) -> EditResult:
        workspace.enter(page.name, page.opens_on)
        edited = apply_edits(workspace, message.edits, self._commons)
        if page.chooses_kernel:
            workspace.history = workspace.history.adjust(workspace.scene.with_kernel_or(page.chooses_kernel))
        # The user may have left the page while the file was on its way.
        if edited.import_error and not page.imports_files:
            workspace.display.notice = edited.import_error
        if edited.adopt:
            own, show = self.workspace(OWN), workspace.scene.show | {"fit", "hinge"}
            own.wanted_copy = ""
            own.record(replace(workspace.scene, lesson="", step=1, answer=0, reply="", show=show))
        if edited.lesson:
            lessons = self.workspace(LESSON)
            lessons.wanted_copy = ""
            lessons.start_over(course.step_scene(edited.lesson, 1))
        return edited
