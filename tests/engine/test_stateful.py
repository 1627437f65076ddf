from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from playground.data.datasets import DATASETS
from playground.scene.link import read_link
from tests.visitor import Visitor

COORDINATE = st.integers(-30, 30).map(lambda tenths: tenths / 10) | st.floats(-1e6, 1e6)
POINT = st.tuples(COORDINATE, COORDINATE).map(list)
SETTINGS = st.sampled_from(
    [
        *(("C", value) for value in ("1e-6", "0.3", "1e10")),
        *(("margin", "hard"), ("standardise", "on"), ("standardise", "off"), ("probe", "1,2")),
        *(("line", "1,-1,0.5"), ("line", "0,0,1"), ("pin", "1,1,-3,0"), ("pin", "")),
    ]
)
OUTLOOK = st.sampled_from(
    [("view", "-2,9,-3,4"), ("snap", "off"), ("show", "fit,hulls,w,logistic,alpha"), ("panel", "points")]
)


def substance(scene):
    rows = [[*x, label] for x, label in zip(scene.points.X.tolist(), scene.points.y.tolist(), strict=True)]
    return (
        rows,
        scene.dataset,
        scene.edited,
        scene.margin,
        scene.C,
        scene.standardise,
        scene.probe,
        scene.line,
        scene.pin,
    )


class Editing(RuleBasedStateMachine):
    """A workspace must behave like two plain lists of states."""

    def __init__(self):
        super().__init__()
        self.visitor = Visitor()
        self.past, self.future = [substance(self.visitor.scene)], []

    @property
    def rows(self):
        return self.past[-1][0]

    def step(self, edit, rows=None):
        now = substance(self.visitor.send(edit).scene)
        assert rows is None or now[0] == rows
        if now != self.past[-1]:
            self.past, self.future = [*self.past, now], []

    @rule(point=POINT, label=st.sampled_from([1, -1]))
    def add(self, point, label):
        self.step({"op": "add", "points": [point], "label": label}, [*self.rows, [*point, label]])

    @precondition(lambda self: self.rows)
    @rule(op=st.sampled_from(["move", "erase", "flip"]), index=st.integers(0, 999), to=POINT)
    def touch(self, op, index, to):
        index %= len(self.rows)
        *at, label = self.rows[index]
        after = {"move": [[*to, label]], "erase": [], "flip": [[*at, -label]]}[op]
        self.step(
            {"op": op, "index": index, "at": at, "to": to}, self.rows[:index] + after + self.rows[index + 1 :]
        )

    @rule(name=st.sampled_from(list(DATASETS)))
    def load(self, name):
        self.step({"op": "load", "value": name})

    @rule(setting=SETTINGS | OUTLOOK)
    def change(self, setting):
        self.step({"op": "set", "name": setting[0], "value": setting[1]}, self.rows)

    @rule()
    def undo(self):
        self.visitor.send({"op": "undo"})
        if len(self.past) > 1:
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        self.visitor.send({"op": "redo"})
        if self.future:
            self.past.append(self.future.pop())

    @invariant()
    def agrees_with_the_lists_and_with_its_link(self):
        assert substance(self.visitor.scene) == self.past[-1]
        assert self.visitor.head["fit"]["n"] == len(self.rows)
        link = self.visitor.part("link")
        assert read_link(link) == self.visitor.scene if link else len(self.rows) > 50


TestEditing = Editing.TestCase
TestEditing.settings = settings(
    max_examples=40, stateful_step_count=30, deadline=None, derandomize=True, database=None
)
