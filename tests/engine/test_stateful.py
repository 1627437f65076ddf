"""Undo against a model: two plain lists of states for each workspace, over edits, tabs, steps and pages."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from playground.engine.pages import PAGES
from playground.lessons.course import read_lesson_link
from playground.scene.link import read_link
from tests.visitor import Visitor

COORDINATE = st.integers(-30, 30).map(lambda tenths: tenths / 10) | st.floats(-1e6, 1e6)
POINT = st.tuples(COORDINATE, COORDINATE).map(list)
SETTINGS = [("C", "1e-6"), ("C", "0.3"), ("margin", "hard"), ("standardise", "on"), ("standardise", "off")]
SETTINGS += [("gamma", "3"), ("noise", "0.5"), ("noise", "2")]
OUTLOOK = [("view", "50,59,-3,4"), ("snap", "off"), ("show", "fit,hulls,w"), ("show", "fit,hinge")]
TABS = ["", "points", "probe", "line", "pin", "compare"]
TOOLS = ("probe", "line", "pin")


def rows_of(scene):
    return np.c_[scene.points.X, scene.points.y].tolist()


def substance(scene):
    return rows_of(scene), scene.dataset, scene.margin, scene.C, scene.standardise, scene.gamma, scene.noise


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.visitor, self.models, self.gestures = Visitor(), {}, 0
        self.turn_to("play")

    @property
    def scene(self):
        return self.visitor.scene

    @property
    def rows(self):
        return rows_of(self.scene)

    def edit(self, *edits, rows=None, brings_data=False):
        """Each entry is the state before an edit, and whether that edit brought other data."""
        before = substance(self.scene)
        self.visitor.send(*edits)
        assert rows is None or self.rows == rows
        if substance(self.scene) != before:
            self.past.append((before, brings_data))
            self.future.clear()

    def look(self, edit):
        before = substance(self.scene)
        assert substance(self.visitor.send(edit).scene) == before

    def travel(self, op, source, target):
        before = self.scene
        after = self.visitor.send({"op": op}).scene
        expected, brings_data = source.pop() if source else (substance(before), None)
        assert substance(after) == expected
        assert all(getattr(after, name) == getattr(before, name) for name in ("panel", "show", "snap"))
        assert brings_data or all(getattr(after, name) == getattr(before, name) for name in TOOLS)
        if brings_data is not None:
            target.append((substance(before), brings_data))

    @rule(page=st.sampled_from(["play", "lessons", "data", "kernels"]))
    def turn_to(self, page):
        self.visitor.page = page
        self.visitor.exchange({})
        self.past, self.future = self.models.setdefault(PAGES[page].workspace, ([], []))

    @precondition(lambda self: self.visitor.page == "lessons")
    @rule(by=st.sampled_from([1, 1, -1]))
    def turn_a_step(self, by):
        before = self.scene.lesson, self.scene.step
        self.visitor.send({"op": "turn", "value": by})
        if before != (self.scene.lesson, self.scene.step):
            self.past.clear()
            self.future.clear()

    @rule(point=POINT, label=st.sampled_from([1, -1]))
    def add(self, point, label):
        self.edit({"op": "add", "points": [point], "label": label}, rows=[*self.rows, [*point, label]])

    @precondition(lambda self: self.rows)
    @rule(op=st.sampled_from(["move", "erase", "flip"]), index=st.integers(0, 999), to=POINT)
    def touch(self, op, index, to):
        rows, index = self.rows, index % len(self.rows)
        *at, label = rows[index]
        rows[index : index + 1] = {"move": [[*to, label]], "erase": [], "flip": [[*at, -label]]}[op]
        self.edit({"op": op, "index": index, "at": at, "to": to}, rows=rows)

    @precondition(lambda self: self.rows)
    @rule(via=POINT, to=st.none() | POINT)
    def drag(self, via, to):
        start, self.gestures = self.rows[0][:2], self.gestures + 1
        legs = ((start, via), (via, to or start))
        self.edit(*({"op": "move", "index": 0, "at": a, "to": b, "gesture": self.gestures} for a, b in legs))

    @rule()
    def clear(self):
        self.edit({"op": "clear"}, rows=[])

    @precondition(lambda self: not any(getattr(self.scene, name) for name in TOOLS) or len(self.rows) != 8)
    @rule(name=st.sampled_from(["worked-example", "loans"]))
    def load(self, name):
        self.edit({"op": "load", "value": name}, brings_data=True)

    @rule(setting=st.sampled_from(SETTINGS))
    def change(self, setting):
        self.edit({"op": "set", "name": setting[0], "value": setting[1]})

    @rule(setting=st.sampled_from([*OUTLOOK, *(("panel", tab) for tab in TABS)]))
    def change_the_outlook(self, setting):
        self.look({"op": "set", "name": setting[0], "value": setting[1]})

    @rule()
    def fit_the_view(self):
        self.look({"op": "fit_view"})

    @rule()
    def undo(self):
        self.travel("undo", self.past, self.future)

    @rule()
    def redo(self):
        self.travel("redo", self.future, self.past)

    @invariant()
    def agrees_with_the_lists_and_with_its_link(self):
        history, link = self.visitor.workspace.history, self.visitor.part("link")
        assert (len(history.past), len(history.future)) == (len(self.past), len(self.future))
        assert self.visitor.head["fit"]["n"] == len(self.rows)
        read = read_lesson_link if self.visitor.page == "lessons" else read_link
        assert read(link) == self.scene if link else len(self.rows) > 50


TestEditing = Editing.TestCase
TestEditing.settings = settings(
    max_examples=60, stateful_step_count=40, deadline=None, derandomize=True, database=None
)
