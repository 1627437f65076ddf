"""The Lessons page."""

from playground.lessons import course
from playground.lessons.prose import Prose
from playground.scene.facts import Facts
from playground.scene.scene import PANELS, Scene
from playground.ui.screens.panels import show_panel
from playground.ui.screens.screen import Screen

# A change to one of these is an attempt at the task, and earns a hint.
ATTEMPTS = ("points", "line", "times", "probe", "margin", "C", "standardise", "gamma", "degree", "nu")
CURVED_PANELS = ("points", "probe", "lift", "tune")


def uses_kernels(scene: Scene) -> bool:
    return course.find(scene.lesson, scene.step)[0].kernels


def compose(screen: Screen) -> None:
    scene = screen.scene
    here = scene.lesson, scene.step
    lesson, step = course.find(*here)
    screen.slot("readouts", "readouts" if "readouts" in step.controls else "")
    start = screen.desk.memo.recall("step", here, lambda: _opening(*here, lesson.kernels))
    screen.slot(
        "lesson",
        "lesson",
        course=course.course(),
        lesson=lesson,
        step=step,
        prose=Prose(screen.facts, start),
        changed=any(getattr(scene, name) != getattr(start.scene, name) for name in ATTEMPTS),
        before=course.neighbour(*here, -1),
        after=course.neighbour(*here, 1),
    )
    screen.controls(*step.controls)
    show_panel(screen, dict.fromkeys(CURVED_PANELS if lesson.kernels else PANELS, ""), with_tabs=False)


def _opening(name: str, number: int, curved: bool) -> Facts:
    scene = course.step_scene(name, number)
    return Facts(scene, scene.kernel if curved else "linear")
