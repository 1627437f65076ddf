"""Stands in for the browser: sends messages to a desk and reads the frames, with no server between."""

import html
import json
import re

from playground.ui.message import read_message
from playground.ui.screens import PAGES
from playground.ui.visit import Visit


class Visitor:
    def __init__(self, query="", page="play"):
        self.page, self.visit = page, Visit(query)
        self.desk = self.visit.desk(PAGES[page].desk)
        self.parts, self.request, self.last_id = {}, 0, 0
        self.exchange({})
        self.finish()

    def exchange(self, message):
        self.frame = json.loads(self.visit.answer(self.page, read_message(message)))
        self.head = self.frame["head"]
        self.parts |= self.frame["parts"]

    def send(self, *edits, **fields):
        numbered = [edit | {"id": self.last_id + place + 1} for place, edit in enumerate(edits)]
        self.request, self.last_id = self.request + 1, self.last_id + len(edits)
        have = {name: part["version"] for name, part in self.parts.items()}
        self.exchange(
            {"request": self.request, "epoch": self.desk.epoch, "edits": numbered, "have": have} | fields
        )
        return self

    def set(self, **settings):
        return self.send(
            *({"op": "set", "name": name, "value": str(value)} for name, value in settings.items())
        )

    def finish(self):
        while self.head["working"]:
            self.send()
        return self

    @property
    def scene(self):
        return self.desk.scene

    def part(self, name):
        return self.parts[name]["value"]

    def text(self, slot):
        spaced = re.sub(r"</(td|th|span|p|button)>", " ", self.part(f"slot:{slot}"))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())

    def trace(self, name, figure="canvas"):
        return next(trace for trace in self.part(figure)["data"] if trace.get("name") == name)

    def drawn(self, name, figure="canvas"):
        trace = self.trace(name, figure)
        return [
            (round(x, 9), round(y, 9)) for x, y in zip(trace["x"], trace["y"], strict=True) if x is not None
        ]
