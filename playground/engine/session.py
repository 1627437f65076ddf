"""One browser tab, as the engine knows it. This is all that a host needs."""

import time
from dataclasses import replace

from playground.engine.assemble import assemble_frame
from playground.engine.commands import apply_edits
from playground.engine.pages import PAGES
from playground.engine.protocol import read_message
from playground.engine.workspace import OWN, Workspace


class Session:
    """A host with threads must let only one into a session at a time."""

    def __init__(self, query: str = "") -> None:
        self._query = query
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
        message = workspace.inbox.take(read_message(sent))
        workspace.enter(page.name, page.opens_on)
        edited = apply_edits(workspace, message.edits)
        if page.chooses_kernel:
            workspace.history = workspace.history.adjust(workspace.scene.with_kernel_or(page.chooses_kernel))
        # The user may have left the page while the file was on its way.
        if edited.import_error and not page.imports_files:
            workspace.display.notice = edited.import_error
        if edited.adopt:
            own, show = self.workspace(OWN), workspace.scene.show | {"fit", "hinge"}
            own.wanted_copy = ""
            own.record(replace(workspace.scene, lesson="", step=1, answer=0, show=show))
        frame = assemble_frame(page, workspace, message, edited)
        frame.head["seconds"] = time.monotonic() - started
        return frame.encode()
