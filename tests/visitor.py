"""Stands in for the browser: sends messages to a session and reads the frames, with no server between."""

import base64
import html
import json
import re

from playground.engine.pages import PAGES
from playground.engine.session import Session


def plain(markup):
    """Roughly as it reads, with formulas on one line."""
    markup = re.sub(r'<span class="(?:term|unbroken)"[^>]*>(.*?)</span>', r"\1", str(markup), flags=re.DOTALL)
    markup = re.sub(r"<mo>([=+−×≥≤])</mo>", r" \1 ", markup)
    markup = re.sub(r"<mfrac>(<mrow>.*?</mrow>)", r"\1/", markup).replace("<br>", " ")
    spaced = re.sub(r"</(td|th|span|p|button|caption|small)>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


class Visitor:
    def __init__(self, query="", page="play", commons=None, wait=True):
        self.page, self.session = page, Session(query, commons)
        self.parts, self.request, self.last_id = {}, 0, 0
        self.exchange({})
        if wait:
            self.finish()

    def answer(self, message):
        return self.session.answer(self.page, message)

    def exchange(self, message):
        self.frame = json.loads(self.answer(message))
        self.head = self.frame["head"]
        self.parts |= self.frame["parts"]

    def send(self, *edits, **fields):
        numbered = [edit | {"id": self.last_id + place + 1} for place, edit in enumerate(edits)]
        self.request, self.last_id = self.request + 1, self.last_id + len(edits)
        have = {name: part["version"] for name, part in self.parts.items()}
        self.exchange(
            {
                "request": self.request,
                "workspace_id": self.workspace.inbox.workspace_id,
                "edits": numbered,
                "have": have,
            }
            | fields
        )
        return self

    def set(self, **settings):
        return self.send(
            *({"op": "set", "name": name, "value": str(value)} for name, value in settings.items())
        )

    def upload(self, data, piece=300_000, name="a.csv"):
        """A piece a message, as the browser does it."""
        for at in [*range(0, len(data), piece), len(data)]:
            text, more = base64.b64encode(data[at : at + piece]).decode(), at < len(data)
            self.send(
                {"op": "file", "name": name, "size": len(data), "offset": at, "data": text, "more": more}
            )
        return self

    def pick(self, **picks):
        return self.send(
            *({"op": "pick_from_file", "name": name, "value": text} for name, text in picks.items())
        )

    def finish(self):
        while self.head["working"]:
            self.send()
        return self

    @property
    def workspace(self):
        return self.session.workspace(PAGES[self.page].workspace)

    @property
    def scene(self):
        return self.workspace.scene

    def part(self, name):
        return self.parts[name]["value"]

    def text(self, slot):
        return plain(self.part(f"slot:{slot}"))

    @property
    def sentence(self):
        return plain(re.search(r'role="status">(.*)</span>\n', self.part("slot:caption"))[1])

    @property
    def labels(self):
        """The canvas's labels, and where the middle of each is."""
        trace = self.trace("labels")
        texts = (re.sub("</?sub>", "", text) for text in trace["text"])
        return dict(zip(texts, zip(trace["x"], trace["y"], strict=True), strict=True))

    def trace(self, name, figure="canvas"):
        return next(trace for trace in self.part(figure)["data"] if trace.get("name") == name)

    def drawn(self, name, figure="canvas"):
        trace = self.trace(name, figure)
        return [
            (round(x, 9), round(y, 9)) for x, y in zip(trace["x"], trace["y"], strict=True) if x is not None
        ]
