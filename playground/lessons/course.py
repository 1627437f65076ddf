"""The lessons in their order, and the scene of each step."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from playground.lessons import outside
from playground.lessons.exercise import Exercise
from playground.lessons.lesson import Lesson, LessonError, Step, name_in, read_lesson, try_out
from playground.lessons.replies import kept_to_the_task
from playground.scene.link import link_fields, scene_from_fields
from playground.scene.runs import as_trained
from playground.scene.scene import Scene
from playground.scene.settings import read_setting
from playground.scene.values import SceneError, quoted

CONTENT = Path(__file__).with_name("content")
# They keep their names if an added file clashes. The tests try them out, which would slow the app's start.
BUILT_IN = {
    "01-hyperplane",
    "02-distance",
    "03-widest-street",
    "04-plus-minus-one",
    "05-worked-example",
    "06-outlier",
    "07-hinge-loss",
    "08-what-c-does",
    "09-dual",
    "10-scale",
    "11-kernel-trick",
    "12-novelty",
    "13-generalisation",
    "14-feature-maps",
    "15-rare-classes",
    "16-training",
}
CURVED_PANELS = ("solution", "points", "probe", "lift", "tune", "test", "weights", "pins", "run")


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]
    """In the order of their files' names."""
    mistakes: list[str]
    """One for each file that was skipped."""


@cache
def course() -> Course:
    found: dict[str, tuple[Path, Lesson]] = {}
    mistakes = []
    for path in sorted(CONTENT.glob("*.toml"), key=lambda path: (path.stem not in BUILT_IN, path)):
        try:
            if (name := name_in(path)) in found:
                raise LessonError(f"{found[name][0].name} already has the name “{name}”")
            lesson = read_lesson(path)
            if path.stem not in BUILT_IN:
                try_out(lesson)
            found[name] = path, lesson
        except LessonError as error:
            mistakes.append(f"{path.name} was skipped: {str(error).rstrip('.')}.")
    return Course({lesson.name: lesson for _, lesson in sorted(found.values())}, mistakes)


def places() -> list[tuple[str, int]]:
    return [(name, at + 1) for name, lesson in course().lessons.items() for at in range(len(lesson.steps))]


def find(name: str, number: int) -> tuple[Lesson, Step]:
    if (lesson := course().lessons.get(name) or outside.lesson_named(name)) is None:
        raise SceneError(f"There is no lesson called {quoted(name)}.")
    if not 1 <= number <= len(lesson.steps):
        raise SceneError(f"The lesson “{lesson.title}” has steps 1 to {len(lesson.steps)}.")
    return lesson, lesson.steps[number - 1]


def exercise_of(scene: Scene) -> Exercise | None:
    step = find(scene.lesson, scene.step)[1] if scene.lesson else None
    return step.exercise if isinstance(step, outside.ExerciseStep) else None


def step_scene(name: str, number: int, answer: int = 0, more: dict[str, str] | None = None) -> Scene:
    """The step as it opens or, once answered, its demonstration."""
    _, step = find(name, number)
    if isinstance(step, outside.ExerciseStep):
        looks = {name: text for name, text in (more or {}).items() if name in ("present", "fractions")}
        return replace(step.opening().with_settings(looks), lesson=name, step=number, answer=answer)
    fields = link_fields(step.scene) | (link_fields(step.reveal) if answer else {}) | (more or {})
    return replace(scene_from_fields(fields), lesson=name, step=number, answer=answer)


def as_fitted(scene: Scene) -> Scene:
    """A lesson fits a straight line, unless it says that it uses kernels."""
    if exercise_of(scene):
        return replace(outside.as_shown(scene), method="")
    if scene.method:
        return as_trained(scene if course().lessons[scene.lesson].kernels else scene.straight())
    if not course().lessons[scene.lesson].kernels:
        return scene.straight()
    return replace(scene.with_kernel_or("rbf"), panel=scene.panel if scene.panel in CURVED_PANELS else "")


def neighbour(name: str, number: int, by: int) -> tuple[str, int] | None:
    """The step before or after, across lessons."""
    order = places()
    if name not in course().lessons:
        order = [(name, at + 1) for at in range(len(find(name, number)[0].steps))]
        order += [(more, 1)] if (more := outside.next_set(name)) else []
    place = order.index((name, number)) + by
    return order[place] if 0 <= place < len(order) else None


def read_lesson_link(query: str) -> Scene:
    """A saved link holds its whole scene. A typed one names a step, and may add settings."""
    fields = link_fields(query)
    name = outside.seeded(fields.pop("lesson", "")) or next(iter(course().lessons))
    number, answer = (
        read_setting(key, fields.pop(key, first)) for key, first in (("step", "1"), ("answer", "0"))
    )
    if "v" not in fields:
        return step_scene(name, number, answer * (name in course().lessons), fields)
    return checked(replace(scene_from_fields(fields), lesson=name, step=number, answer=answer))


def checked(scene: Scene) -> Scene:
    """A saved scene, if it is of a step that exists and keeps to its task."""
    find(scene.lesson, scene.step)
    if exercise := exercise_of(scene):
        exercise.check()
        return kept_to_the_task(exercise, scene, {"op": "open"})
    return scene
