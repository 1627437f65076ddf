"""A lesson, and reading one from its file. docs/teaching.md describes the files."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from typing import Any

import jinja2

from playground.lessons.prose import compile_condition, compile_text
from playground.scene.link import link_fields, scene_from_fields
from playground.scene.values import quoted

CONTROLS = (
    "margin",
    "C",
    "standardise",
    "kernel",
    "shape",
    "gamma",
    "degree",
    "nu",
    "times",
    "jiggle",
    "readouts",
)
TOOLS = ("move", "add", "brush", "erase", "flip")


class LessonError(ValueError):
    """The message names the step and the field."""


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
    tools: list[str] | None = None
    claims: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    goal: str = ""
    hint: str = ""
    success: str = ""
    reveal: str = ""
    """Settings laid over `scene` to demonstrate the answer."""
    reveal_claims: list[str] = field(default_factory=list)

    def state(self, mark: int) -> str:
        """`mark` is the reader's answer, or 1 for a solved task."""
        if not (self.choices or self.goal):
            return ""
        if not mark:
            return "open"
        return (
            "missed"
            if self.choices and not any(one.right for one in self.choices[mark - 1 : mark])
            else "done"
        )


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: list[Step]
    kernels: bool = False
    tools: list[str] | None = None
    """For the steps that name none."""
    name: str = ""


def name_in(path: Path) -> str:
    """A file's name less its number."""
    return path.stem.partition("-")[2] or path.stem


def read_lesson(path: Path) -> Lesson:
    with _at("it cannot be read"):
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    _check_fields(content, Lesson)
    if not content["steps"]:
        raise LessonError("it has no steps")
    steps = []
    for number, step in enumerate(content["steps"], 1):
        with _at(f"step {number}"):
            _check_fields(step, Step)
            steps.append(Step(**{"tools": content.get("tools")} | step | {"choices": _choices(step)}))
            with _at("field “reveal”"):
                scene_from_fields(link_fields(step["scene"]) | link_fields(step.get("reveal", "")))
    return Lesson(content["title"], steps, content.get("kernels", False), name=name_in(path))


def compile_texts(lesson: Lesson) -> None:
    """Finds the mistakes in its texts and goals."""
    for number, step in enumerate(lesson.steps, 1):
        texts = [(name, getattr(step, name)) for name in ("text", "formula", "derivation", "hint", "success")]
        for name, text in [
            *texts,
            *(("choices", text) for one in step.choices for text in (one.text, one.why)),
        ]:
            with _at(f"step {number}: field “{name}”"):
                compile_text(text)
        with _at(f"step {number}: field “goal”"):
            compile_condition(step.goal or "true")


def _choices(step: dict[str, Any]) -> list[Choice]:
    with _at("field “choices”"):
        for choice in (choices := step.get("choices", [])):
            _check_fields(choice, Choice)
        if choices and not any(choice.get("right") for choice in choices):
            raise LessonError("none has right = true")
    return [Choice(**choice) for choice in choices]


def _check_fields(table: object, kind: type) -> None:
    if not isinstance(table, dict):
        raise LessonError("it is not a table of fields")
    known = {one.name: one for one in fields(kind)}
    for name, one in known.items():
        if name not in table and one.default is one.default_factory is MISSING:
            raise LessonError(f"field “{name}” is missing")
    for name, value in table.items():
        with _at(f"field {quoted(name)}"):
            if name not in known:
                raise LessonError("there is no such field")
            wanted, description = _KINDS.get(known[name].type, (list, "a list"))
            if not isinstance(value, wanted):
                raise LessonError(f"it must be {description}")
            if name in _CHECKS:
                _CHECKS[name](value)


def _among(known: tuple[str, ...], least: int) -> Callable[[list[object]], None]:
    def check(names: list[object]) -> None:
        if len(names) < least or not all(name in known for name in names):
            raise LessonError(f"it must list some of {', '.join(known)}")

    return check


_KINDS: dict[object, tuple[type, str]] = {str: (str, "text"), bool: (bool, "true or false")}
_CHECKS: dict[str, Callable[[Any], object]] = {
    "scene": lambda query: scene_from_fields(link_fields(query)),
    "controls": _among(CONTROLS, 0),
    "tools": _among(TOOLS, 1),
}


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError, SyntaxError, jinja2.TemplateSyntaxError) as error:
        raise LessonError(f"{place}: {error}") from None
