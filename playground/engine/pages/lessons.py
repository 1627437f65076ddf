"""The Lessons page."""

from playground.engine.frame_builder import FrameBuilder
from playground.engine.page import Page
from playground.engine.pages.panels import show_panel
from playground.engine.workspace import LESSON
from playground.lessons import course
from playground.lessons.prose import Prose
from playground.results.analysis import Analysis
from playground.scene.scene import PANELS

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
    has_layers=True,
    has_other_lines=True,
    has_steps=True,
    caption_offers=(),  # a lesson says what to do next itself
)
# A change to one of these is an attempt at the task, and earns a hint.
ATTEMPTS = ("points", "line", "times", "probe", "margin", "C", "standardise", "gamma", "degree", "nu")


def compose(builder: FrameBuilder) -> None:
    scene, progress = builder.scene, builder.workspace.progress
    here = scene.lesson, scene.step
    lesson, step = course.find(*here)
    builder.slot("readouts", "readouts" if "readouts" in step.controls else "")
    start = builder.cache.get("step", here, lambda: Analysis(course.as_fitted(course.step_scene(*here))))
    prose = Prose(builder.analysis, start)
    is_met = bool(step.goal) and prose.holds(step.goal)
    if is_met and not (scene.answer or builder.message.live):
        progress.mark(scene, 1)
    builder.slot(
        "lesson",
        "lesson",
        course=course.course(),
        states={name: progress.states(other) for name, other in course.course().lessons.items()},
        lesson=lesson,
        step=step,
        prose=prose,
        is_met=is_met,
        changed=not builder.analysis.is_under_way
        and any(getattr(scene, name) != getattr(start.scene, name) for name in ATTEMPTS),
        before=course.neighbour(*here, -1),
        after=course.neighbour(*here, 1),
    )
    builder.controls(*step.controls)
    show_panel(builder)
