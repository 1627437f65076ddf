"""Several exercises as a file, or packed into the name of a lesson. docs/formats.md describes both."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from playground.lessons.exercise import Exercise, read_exercise
from playground.scene.packing import deflated, inflated
from playground.scene.values import MAX_LESSON_LENGTH, SceneError, quoted

FORMAT, VERSION = "svm-playground-sheet", 1
PREFIX = f"sheet{VERSION}."
MAX_EXERCISES, MAX_BYTES = 40, 500_000


def name_of(exercises: Sequence[Exercise]) -> str:
    name = PREFIX + deflated(
        json.dumps(_listed(exercises), separators=(",", ":"), ensure_ascii=False).encode()
    )
    if len(exercises) > MAX_EXERCISES or len(name) > MAX_LESSON_LENGTH:
        raise SceneError(f"A sheet holds at most {MAX_EXERCISES} exercises, and fewer if they are very long.")
    return name


def named(name: str) -> list[Exercise]:
    try:
        content = json.loads(inflated(name.removeprefix(PREFIX), MAX_BYTES))
    except (ValueError, RecursionError):
        raise SceneError("Its exercises are cut off or mistyped.") from None
    return read_exercises(content)


def write_file(exercises: Sequence[Exercise]) -> str:
    return json.dumps(
        {"format": FORMAT, "version": VERSION, "exercises": _listed(exercises)}, indent=1, ensure_ascii=False
    )


def is_sheet_file(data: bytes) -> bool:
    return FORMAT.encode() in data[:200].replace(b"\0", b"")


def read_file(data: bytes) -> list[Exercise]:
    if len(data) > MAX_BYTES:
        raise SceneError(f"It is larger than a sheet's limit of {MAX_BYTES // 1_000} KB.")
    try:
        content = dict(json.loads(data))
    except (ValueError, TypeError, RecursionError) as error:
        raise SceneError(f"It is cut off or damaged ({error}).") from None
    if content.get("version") != VERSION:
        raise SceneError(
            f"Its format version is {quoted(content.get('version'))}, and this release reads {VERSION}."
        )
    exercises = read_exercises(content.get("exercises"))
    for number, exercise in enumerate(exercises, 1):
        try:
            exercise.check()
        except SceneError as error:
            raise SceneError(f"Exercise {number}: {error}") from None
    return exercises


def read_exercises(raw: object) -> list[Exercise]:
    if not isinstance(raw, list) or not 1 <= len(raw) <= MAX_EXERCISES:
        raise SceneError(f"A sheet is a list of 1 to {MAX_EXERCISES} exercises.")
    return list(map(read_exercise, raw))


def _listed(exercises: Sequence[Exercise]) -> list[dict[str, object]]:
    return [{name: value for name, value in asdict(one).items() if value} for one in exercises]
