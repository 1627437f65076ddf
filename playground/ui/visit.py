"""One browser tab's desks, and the answer to each of its messages."""

from dataclasses import replace
from weakref import WeakValueDictionary

from playground.ui.desk import Desk
from playground.ui.message import Message, read_message
from playground.ui.screens import PAGES, answer

# By each desk's epoch, which only its own tab knows. Streamlit's session is what keeps a visit alive.
_VISITS: WeakValueDictionary[str, "Visit"] = WeakValueDictionary()


class Visit:
    def __init__(self, query: str) -> None:
        self._query = query
        self._desks: dict[str, Desk] = {}

    def desk(self, name: str) -> Desk:
        """The link that the visit began with opens on the first desk."""
        if name not in self._desks:
            desk = self._desks.setdefault(name, Desk.opened(name, None if self._desks else self._query))
            _VISITS[desk.epoch] = self
        return self._desks[name]

    def answer(self, page: str, message: Message) -> bytes:
        here = self.desk(PAGES[page].desk)
        with here.lock:
            receipt = here.receive(message)
            if page != "data":
                here.memo.forget("table")
            frame = answer(here, page, receipt)
        if receipt.adopt:
            own, show = self.desk("own"), here.scene.show | {"fit", "hinge"}
            own.wants = ""
            own.record(replace(here.scene, lesson="", step=1, answer=0, show=show))
        return frame


def answer_directly(sent: object) -> bytes | None:
    """None if this server does not know the sender, who then has to come in through Streamlit."""
    message = read_message(sent)
    visit = _VISITS.get(message.epoch)
    return visit.answer(message.page, message) if visit and message.page in PAGES else None
