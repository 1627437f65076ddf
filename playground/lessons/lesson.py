"""A lesson, and reading one from its file. docs/teaching.md describes the files."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import jinja2

from playground.lessons.prose import check_text, compile_condition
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
_CHOICES = {"controls": CONTROLS, "tools": ("move", "add", "brush", "erase", "flip", "test", "weigh")}
_KINDS: dict[object, tuple[type, str]] = {str: (str, "text"), bool: (bool, "true or false")}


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
    name: str
    title: str
    steps: list[Step]
    kernels: bool


@dataclass(frozen=True)
class _File:
    title: str
    steps: list[dict[str, Any]]
    kernels: bool = False
    tools: list[str] | None = None
    """For the steps that name none."""


def name_in(path: Path) -> str:
    """A file's name less its number."""
    return path.stem.partition("-")[2] or path.stem


def read_lesson(path: Path) -> Lesson:
    with _at("it cannot be read"):
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    _check_fields(content, _File)
    if not (file := _File(**content)).steps:
        raise LessonError("it has no steps")
    steps = []
    for number, step in enumerate(file.steps, 1):
        with _at(f"step {number}"):
            _check_fields(step, Step)
            steps.append(replace(Step(**step), tools=step.get("tools", file.tools), choices=_choices(step)))
    return Lesson(name_in(path), file.title, steps, file.kernels)


def try_out(lesson: Lesson) -> None:
    """Finds the mistakes in its scenes, texts and goals."""
    for number, step in enumerate(lesson.steps, 1):
        for name in ("scene", "reveal"):
            with _at(f"step {number}: field “{name}”"):
                scene_from_fields(link_fields(step.scene) | link_fields(getattr(step, name)))
        texts = [(name, getattr(step, name)) for name in ("text", "formula", "derivation", "hint", "success")]
        for name, text in [
            *texts,
            *(("choices", text) for one in step.choices for text in (one.text, one.why)),
        ]:
            with _at(f"step {number}: field “{name}”"):
                check_text(text)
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
            if name in _CHOICES and not (all(item in _CHOICES[name] for item in table[name])):
                raise LessonError(f"it must list some of {', '.join(_CHOICES[name])}")


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError, SyntaxError, jinja2.TemplateSyntaxError) as error:
        raise LessonError(f"{place}: {error}") from None
