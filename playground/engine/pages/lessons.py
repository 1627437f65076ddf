"""The Lessons page."""

from typing import Any

from playground import markdown
from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.panels import show_panel
from playground.engine.progress import place_of
from playground.engine.workspace import LESSON
from playground.export.handout import givens
from playground.lessons import answers, course, outside
from playground.lessons.exercise import Exercise
from playground.lessons.lesson import Step
from playground.lessons.marking import label_of
from playground.lessons.prose import PlainProse, Prose
from playground.lessons.replies import boxes
from playground.results.analysis import Analysis
from playground.scene.settings import PANELS

PAGE = Page(
    name="lessons",
    title="Lessons",
    path="lessons",
    workspace=LESSON,
    layout="reading",
    as_fitted=course.as_fitted,
    tabs=dict.fromkeys(PANELS, ""),
    tabs_in_view=0,
    tools=lambda scene: course.find(scene.lesson, scene.step)[1].tools,
    withholds=lambda scene: bool(course.exercise_of(scene)) and not outside.is_revealed(scene),
    has_layers=True,
    has_other_lines=True,
    has_steps=True,
    trains=True,
    caption_offers=(),  # a lesson says what to do next itself
)
# A change to one of these is an attempt at the task, and earns a hint.
ATTEMPTS = (
    "points",
    "line",
    "times",
    "probe",
    "margin",
    "C",
    "standardise",
    "gamma",
    "degree",
    "nu",
    "features",
    "class_weight",
    "weights",
    "alphas",
    "step_size",
)


def compose(builder: FrameBuilder) -> None:
    scene, progress = builder.scene, builder.workspace.progress
    here = scene.lesson, scene.step
    lesson, step = course.find(*here)
    builder.slot("readouts", "readouts" if "readouts" in step.controls else "")
    exercise = course.exercise_of(scene)
    lessons = course.course().lessons
    builder.slot(
        "lesson",
        "lesson",
        course=course.course(),
        states={name: progress.states(other) for name, other in (lessons | {lesson.name: lesson}).items()},
        practice=outside.PRACTICE_TITLES,
        lesson=lesson,
        place=place_of(*here),
        step=step,
        exercise=exercise,
        before=course.neighbour(*here, -1),
        after=course.neighbour(*here, 1),
        **(_exercise(builder, exercise) if exercise else _step(builder, step)),
    )
    builder.controls(*step.controls)
    show_panel(builder)


def _step(builder: FrameBuilder, step: Step) -> dict[str, Any]:
    scene, now = builder.scene, builder.analysis
    here = scene.lesson, scene.step
    start = builder.cache.get("step", here, lambda: Analysis(course.as_fitted(course.step_scene(*here))))
    prose = Prose(now, start)
    is_met = bool(step.goal) and prose.holds(step.goal)
    if is_met and not (scene.answer or builder.message.live):
        builder.workspace.progress.mark(scene, 1)
    changed = any(getattr(scene, name) != getattr(start.scene, name) for name in ATTEMPTS)
    return {"prose": prose, "is_met": is_met, "changed": changed and not now.is_under_way}


def _exercise(builder: FrameBuilder, exercise: Exercise) -> dict[str, Any]:
    scene = builder.workspace.scene
    is_revealed = outside.is_revealed(scene)
    return {
        "prose": PlainProse(),
        "givens": builder.cache.get("givens", exercise, lambda: markdown.as_html(givens(exercise.given))),
        "boxes": {box: label_of(box, scene) for box in boxes(exercise)},
        "verdict": builder.workspace.progress.verdict(scene),
        "answer": is_revealed
        and builder.cache.get("answer", exercise, lambda: markdown.as_html(answers.answer(exercise))),
    }
