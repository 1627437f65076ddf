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
    has_tools=True,
    has_other_lines=True,
    has_steps=True,
    caption_offers=(),  # a lesson says what to do next itself
)
# A change to one of these is an attempt at the task, and earns a hint.
ATTEMPTS = ("points", "line", "times", "probe", "margin", "C", "standardise", "gamma", "degree", "nu")
CURVED_PANELS = ("points", "probe", "lift", "tune")


def compose(builder: FrameBuilder) -> None:
    scene = builder.scene
    here = scene.lesson, scene.step
    lesson, step = course.find(*here)
    builder.slot("readouts", "readouts" if "readouts" in step.controls else "")
    start = builder.cache.get("step", here, lambda: Analysis(course.as_fitted(course.step_scene(*here))))
    builder.slot(
        "lesson",
        "lesson",
        course=course.course(),
        lesson=lesson,
        step=step,
        prose=Prose(builder.analysis, start),
        changed=any(getattr(scene, name) != getattr(start.scene, name) for name in ATTEMPTS),
        before=course.neighbour(*here, -1),
        after=course.neighbour(*here, 1),
    )
    builder.controls(*step.controls)
    show_panel(builder, dict.fromkeys(CURVED_PANELS if lesson.kernels else PANELS, ""), with_tabs=False)
