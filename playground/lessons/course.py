"""The lessons as data. docs/teaching.md describes the files."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from playground.scene.link import link_fields, scene_from_fields
from playground.scene.scene import Scene, read_setting
from playground.scene.values import SceneError, quoted

CONTENT = Path(__file__).with_name("content")


@dataclass(frozen=True)
class Choice:
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Step:
    title: str
    scene: str
    text: str
    formula: str = ""
    derivation: str = ""
    controls: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    goal: str = ""
    hint: str = ""
    success: str = ""
    reveal: str = ""
    """Settings laid over `scene` to demonstrate the answer."""
    reveal_claims: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    steps: list[Step]
    kernels: bool = False


@cache
def course() -> dict[str, Lesson]:
    """In the order of the files' names. A file's name less its number is the lesson's name in links."""
    lessons = (_read_lesson(path) for path in sorted(CONTENT.glob("*.toml")))
    return {lesson.name: lesson for lesson in lessons}


def find(name: str, number: int) -> tuple[Lesson, Step]:
    if name not in course():
        raise SceneError(f"There is no lesson called {quoted(name)}.")
    lesson = course()[name]
    if not 1 <= number <= len(lesson.steps):
        raise SceneError(f"The lesson “{lesson.title}” has steps 1 to {len(lesson.steps)}.")
    return lesson, lesson.steps[number - 1]


def step_scene(name: str, number: int, answer: int = 0, more: dict[str, str] | None = None) -> Scene:
    """The step as it opens or, once answered, its demonstration."""
    _, step = find(name, number)
    fields = link_fields(step.scene) | (link_fields(step.reveal) if answer else {}) | (more or {})
    return replace(scene_from_fields(fields), lesson=name, step=number, answer=answer)


def as_fitted(scene: Scene) -> Scene:
    """A lesson fits a straight line, unless it says that it uses kernels."""
    return scene if course()[scene.lesson].kernels else scene.straight()


def neighbour(name: str, number: int, by: int) -> tuple[str, int] | None:
    """The step before or after, across lessons."""
    order = [(lesson.name, at + 1) for lesson in course().values() for at in range(len(lesson.steps))]
    place = order.index((name, number)) + by
    return order[place] if 0 <= place < len(order) else None


def read_lesson_link(query: str) -> Scene:
    """A saved link holds its whole scene. A typed one names a step, and may add settings."""
    fields = link_fields(query)
    name = fields.pop("lesson", "") or next(iter(course()))
    number, answer = (
        read_setting(key, fields.pop(key, first)) for key, first in (("step", "1"), ("answer", "0"))
    )
    if "v" not in fields:
        return step_scene(name, number, answer, fields)
    find(name, number)
    return replace(scene_from_fields(fields), lesson=name, step=number, answer=answer)


def _read_lesson(path: Path) -> Lesson:
    content = tomllib.loads(path.read_text(encoding="utf-8"))
    steps = [
        Step(**step | {"choices": [Choice(**choice) for choice in step.get("choices", [])]})
        for step in content.pop("steps")
    ]
    return Lesson(name=path.stem.partition("-")[2], steps=steps, **content)
