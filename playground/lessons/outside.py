"""Lessons that are in no file: a sheet of exercises, or a set of practice problems."""

import re
import secrets
from dataclasses import dataclass, replace

import numpy as np

from playground.lessons import sheet
from playground.lessons.exercise import Exercise, is_right, unmarked
from playground.lessons.lesson import Choice, Lesson, Step
from playground.lessons.practice import LEVELS, practice_set
from playground.scene.handles import with_line
from playground.scene.scene import Scene

_PRACTICE = re.compile(r"practice([123])(?:\.(\d{1,9}))?", re.ASCII)
PRACTICE_TITLES = {f"practice{level}": f"Practice {level}: {title}" for level, title in LEVELS.items()}
_TOOLS = {"line": ["move"], "support": ["choose"], "move": ["add"], "break": ["add"]}


@dataclass(frozen=True, kw_only=True)
class ExerciseStep(Step):
    exercise: Exercise

    def state(self, mark: int) -> str:
        """Without choices, `mark` is 1 once it has been right, and 2 if it has only been wrong."""
        return super().state(mark) if self.choices else ("open", "done", "missed")[min(mark, 2)]

    def opening(self) -> Scene:
        self.exercise.check()
        scene = self.exercise.given
        # The first line owes nothing to the optimum.
        start = np.array([-2.5, 7.0]) / scene.view.reach
        return with_line(scene, start, scene.view.centre) if self.exercise.task == "line" else scene


def lesson_named(name: str) -> Lesson | None:
    if name.startswith(sheet.PREFIX):
        exercises = sheet.named(name)
        return Lesson(
            name,
            "Your exercises" if len(exercises) > 1 else "Your exercise",
            list(map(_step, exercises)),
            False,
        )
    if (found := _PRACTICE.fullmatch(name)) and found[2]:
        steps = list(map(_step, practice_set(int(found[1]), int(found[2]))))
        return Lesson(name, PRACTICE_TITLES[f"practice{found[1]}"], steps, False)
    return None


def seeded(name: str) -> str:
    """Practice without a seed is fresh each time."""
    return f"{name}.{secrets.randbelow(10**6)}" if name in PRACTICE_TITLES else name


def next_set(name: str) -> str | None:
    found = _PRACTICE.fullmatch(name)
    return found and f"practice{found[1]}.{(int(found[2]) + 1) % 10**9}"


def is_revealed(scene: Scene) -> bool:
    """The solution is open, which it can be only after an attempt."""
    return scene.answer > 0 and scene.panel == "solution"


def as_shown(scene: Scene) -> Scene:
    """Whatever a link or a key has asked for, nothing of the fit shows until then."""
    is_open = is_revealed(scene)
    show = frozenset({"fit", "arrows"} if is_open else {"arrows"})
    line = None if is_open else scene.line
    return replace(
        scene.straight(), show=show, panel="solution" * is_open, line=line, probe=None, pin=None, times=1.0
    )


def _step(exercise: Exercise) -> Step:
    texts = exercise.choices if exercise.task == "choice" else ()
    return ExerciseStep(
        title=exercise.title or "Exercise",
        scene=exercise.scene,
        text=exercise.prompt,
        tools=_TOOLS.get(exercise.task, ["pan"]),
        choices=[Choice(unmarked(text), "", is_right(text)) for text in texts],
        exercise=exercise,
    )
