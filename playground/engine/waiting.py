"""A frame that left work unfinished. Until some of that ends, asking again costs no new frame."""

from dataclasses import dataclass
from typing import Any

from playground.engine.jobs import Job, Jobs
from playground.engine.protocol import Frame, Message


@dataclass(frozen=True)
class Waiting:
    address: str
    has_sides: bool
    head: dict[str, Any]
    versions: dict[str, str]
    jobs: dict[str, Job[Any]]

    def is_asked_again(self, page: str, message: Message) -> bool:
        """By a browser that holds all of the frame, and wants nothing else."""
        asked = (page, message.live, message.width, message.height, message.address)
        answered = (self.head["page"], self.head["live"], *self.head["shape"], self.address)
        holds_all = self.versions.items() <= message.have.items() and self.has_sides >= message.sides
        return message.request > 0 and not message.edits and asked == answered and holds_all

    def work(self, jobs: Jobs) -> Frame | None:
        """The same frame with its parts left out, or None once there is something new to show."""
        for job in self.jobs.values():
            jobs.resume(job)
        if jobs.running != self.jobs:
            return None
        frame = Frame({})
        frame.head = self.head | {"go": None, "download": None}
        return frame
