"""Each browser tab's session, which Streamlit's threads and the direct socket's may reach at once."""

import threading
from weakref import WeakValueDictionary

from playground.engine.pages import PAGES
from playground.engine.session import Session
from playground.hosts.streamlit.worker import Worker
from playground.lessons.course import course

__all__ = ["PAGES", "Tab", "answer_directly"]

course()  # read now, with the code that it was written for

_WORKER = Worker()
# By the id of each workspace, which only its own tab knows. Streamlit's session is what keeps a tab alive.
_TABS: WeakValueDictionary[str, "Tab"] = WeakValueDictionary()


class Tab:
    def __init__(self, query: str) -> None:
        self._session, self._lock = Session(query, _WORKER), threading.Lock()

    def answer(self, page: str, sent: object) -> bytes:
        with self._lock:
            _TABS[self._session.workspace(PAGES[page].workspace).inbox.workspace_id] = self
            return self._session.answer(page, sent)


def answer_directly(sent: object) -> bytes | None:
    """None if this server does not know the sender, who then has to come in through Streamlit."""
    match sent:
        case {"workspace_id": str(known), "page": str(page)} if page in PAGES and (tab := _TABS.get(known)):
            return tab.answer(page, sent)
    return None
