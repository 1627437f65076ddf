"""Undo and redo: a list of scenes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from playground.scene.scene import Scene

MAX_BYTES = 8_000_000
# Also caps the number of steps on small scenes, at about 500.
BYTES_PER_STEP = 16_000
# These say how the scene is looked at. They are no steps, and undo leaves them alone.
OUTLOOK = ("view", "snap", "show", "panel", "present")


class UndoStep(NamedTuple):
    scene: Scene
    moves_view: bool
    """The step brought its own view, as a new data set does."""


@dataclass(frozen=True)
class History:
    scene: Scene
    past: tuple[UndoStep, ...] = ()
    future: tuple[UndoStep, ...] = ()
    gesture: str | None = None

    def record(self, scene: Scene, gesture: str | None = None) -> "History":
        """Changes that share a gesture, such as the moves of a drag, make one step."""
        if _seen_as(scene, self.scene, OUTLOOK) == self.scene:
            return replace(self, scene=scene)
        if gesture is not None and gesture == self.gesture:
            return History(scene, self.past, (), gesture)
        step = UndoStep(self.scene, moves_view=scene.view != self.scene.view)
        return History(scene, _newest_that_fit((*self.past, step)), (), gesture)

    def undo(self) -> "History":
        if not self.past:
            return self
        scene, back = self._take(self.past[-1])
        return History(scene, self.past[:-1], (*self.future, back))

    def redo(self) -> "History":
        if not self.future:
            return self
        scene, back = self._take(self.future[-1])
        return History(scene, (*self.past, back), self.future[:-1])

    def _take(self, step: UndoStep) -> tuple[Scene, UndoStep]:
        kept = tuple(name for name in OUTLOOK if not (name == "view" and step.moves_view))
        return _seen_as(step.scene, self.scene, kept), UndoStep(self.scene, step.moves_view)


def _seen_as(scene: Scene, other: Scene, names: tuple[str, ...]) -> Scene:
    return replace(scene, **{name: getattr(other, name) for name in names})


def _newest_that_fit(steps: tuple[UndoStep, ...]) -> tuple[UndoStep, ...]:
    """The last step always stays, so that anything can be undone."""
    size, counted = 0, set()
    for age, step in enumerate(reversed(steps)):
        points = step.scene.points
        size += BYTES_PER_STEP + (0 if id(points) in counted else points.nbytes)
        counted.add(id(points))
        if size > MAX_BYTES and age:
            return steps[-age:]
    return steps
