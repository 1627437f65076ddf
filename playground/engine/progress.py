"""A reader's way through the lessons: the answers given, the tasks solved, and each step as it was left."""

import hashlib
from collections.abc import Hashable
from dataclasses import replace

from playground.lessons import course, outside, replies, sheet
from playground.lessons.lesson import Lesson
from playground.lessons.marking import Verdict, judge
from playground.scene.edits import Edit
from playground.scene.scene import Scene
from playground.scene.values import SceneError

OPS = ("lesson", "turn", "answer", "reset", "recall", "forget", "reply", "choose", "check")
MAX_POINTS_REMEMBERED = 2_000
MAX_MARKS = 5_000


def place_of(lesson: str, step: int) -> str:
    is_sheet = lesson.startswith(sheet.PREFIX)
    return f"{hashlib.sha256(lesson.encode()).hexdigest()[:16] if is_sheet else lesson} {step}"


class Progress:
    def __init__(self) -> None:
        self.news: dict[str, int] = {}
        """Marks made in this visit, for the browser to keep."""
        self._recalled: dict[str, int] = {}
        self._left: dict[str, Scene] = {}
        self._marked: dict[Hashable, Verdict] = {}

    def verdict(self, scene: Scene) -> Verdict | None:
        """Of the last check, until the attempt changes."""
        return self._marked.get(_attempt(scene))

    def mark_at(self, lesson: str, step: int) -> int:
        """The answer to a question, or 1 for a solved task. Otherwise 0."""
        place = place_of(lesson, step)
        return self.news.get(place, self._recalled.get(place, 0))

    def mark(self, scene: Scene, mark: int) -> None:
        self.news[place_of(scene.lesson, scene.step)] = mark

    def states(self, lesson: Lesson) -> list[str]:
        """For each step: "done", "missed", "open" or, if it asks for nothing, ""."""
        return [step.state(self.mark_at(lesson.name, at)) for at, step in enumerate(lesson.steps, 1)]

    def apply(self, scene: Scene, edit: Edit) -> Scene:
        here = scene.lesson, scene.step
        _, step = course.find(*here)
        exercise = course.exercise_of(scene)
        match edit:
            case {"op": "reply" | "choose"} if exercise:
                return replies.apply(exercise, scene, edit)
            case {"op": "check"} if exercise and not step.choices:
                verdict = judge(exercise, scene)
                self._marked = {_attempt(scene): verdict}
                self.mark(scene, 1 if verdict.is_right or self.mark_at(*here) == 1 else 2)
                return replace(scene, answer=1)
            case {"op": "lesson"}:
                name, number = str(edit.get("value", scene.lesson)), edit.get("step")
                return self.go(
                    scene, self._opening(outside.seeded(name), number if type(number) is int else 1)
                )
            case {"op": "turn", "value": -1 | 1 as by}:
                there = course.neighbour(*here, int(by))
                return self.go(scene, self._opening(*there)) if there else scene
            case {"op": "answer", "value": int(answer)} if 0 < answer <= max(len(step.choices), not exercise):
                if step.choices:
                    self.mark(scene, answer)
                return _seen_like(scene, course.step_scene(*here, int(answer)))
            case {"op": "reset" | "forget" as op}:
                if op == "forget":
                    self.news, self._left = dict.fromkeys(self._recalled | self.news, 0), {}
                elif step.choices:
                    self.mark(scene, 0)
                return _seen_like(scene, course.step_scene(*here))
            case {"op": "recall", "value": dict(marks)}:
                newest = list(marks.items())[-MAX_MARKS:]
                self._recalled = {
                    at[:99]: mark for at, mark in newest if type(mark) is int and 0 <= mark <= 99
                }
                return scene
        raise SceneError("There is no such step.")

    def go(self, scene: Scene, there: Scene) -> Scene:
        """To the step of `there`, as it was left if it has been visited."""
        here, wanted = (place_of(one.lesson, one.step) for one in (scene, there))
        if here == wanted:
            return scene
        if len(scene.points) <= MAX_POINTS_REMEMBERED:
            self._left[here] = scene
        there = self._left.pop(wanted, there)
        # A hall is not shown the answers from the lecturer's rehearsal, nor anyone those that were forgotten.
        if there.answer and ((scene.present and not there.present) or self.news.get(wanted) == 0):
            there = course.step_scene(there.lesson, there.step)
        return _seen_like(scene, there)

    def _opening(self, name: str, number: int) -> Scene:
        is_question = course.find(name, number)[1].choices
        return course.step_scene(name, number, self.mark_at(name, number) if is_question else 0)


def _attempt(scene: Scene) -> Hashable:
    return scene.lesson, scene.step, scene.points, scene.line, scene.reply


def _seen_like(scene: Scene, there: Scene) -> Scene:
    return replace(there, present=scene.present, snap=scene.snap, fractions=scene.fractions)
