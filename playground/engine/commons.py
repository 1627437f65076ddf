"""What the visitors of one process have in common: a queue for heavy work, and jobs that several want."""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakValueDictionary


class Commons:
    """As it stands it serves one visitor. A host with threads overrides `in_turn`."""

    def __init__(self) -> None:
        self.jobs: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        """Each key holds the points, so a job is found only by someone who has those already.

        Workspaces are what keep a job alive, so it goes with the last visitor who wants it.
        """

    def in_turn(self, work: Callable[[], None], since: float) -> bool:
        """Does the work while no other is done, for whoever has waited `since` the earliest time.

        False if its turn did not come soon.
        """
        work()
        return True
