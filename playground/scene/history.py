"""Undo and redo. A step holds only what its edit changed, so undoing it changes nothing else."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.view import View

MAX_BYTES = 8_000_000
# Also caps the number of steps on small scenes, at about 500.
BYTES_PER_STEP = 16_000
FIELDS = {field.name for field in fields(Scene)}
# These say how the scene is looked at, or where it came from. A change to them alone is no edit.
OUTLOOK = {"view", "snap", "fractions", "names", "show", "panel", "present", "morph", "resample", "against"}
OUTLOOK |= {"method", "iteration", "iterations", "slow"}
BOOKKEEPING = {"origin", "edited"}


class UndoStep(NamedTuple):
    values: dict[str, Any]
    """The fields that the step puts back."""
    view: View
    """What was on screen at the time."""


@dataclass(frozen=True)
class History:
    scene: Scene
    past: tuple[UndoStep, ...] = ()
    future: tuple[UndoStep, ...] = ()
    gesture: str | None = None
    future_before_gesture: tuple[UndoStep, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.past or self.future)

    def adjust(self, scene: Scene) -> "History":
        """A change that is no edit: there is nothing to undo, and Redo stays."""
        return replace(self, scene=scene)

    def record(self, scene: Scene, gesture: str | None = None) -> "History":
        """Changes that share a gesture, such as the moves of a drag, make one step."""
        old = {name: getattr(self.scene, name) for name in FIELDS}
        changed = _differing(old, scene)
        if not changed - OUTLOOK - BOOKKEEPING:
            return self.adjust(replace(scene, edited=scene.edited and self.scene.edited))
        if "origin" in changed and len(scene.points):
            # Other data brings its own view, and a tool opened on it means nothing among the old points.
            changed |= FIELDS - OUTLOOK | {"view"}
        step = UndoStep({name: old[name] for name in changed}, self.scene.view)
        if gesture is None or gesture != self.gesture:
            return History(scene, _newest_that_fit((*self.past, step)), (), gesture, self.future)
        *earlier, begun = self.past
        values = step.values | begun.values
        if _differing(values, scene) - OUTLOOK - BOOKKEEPING:
            return replace(self, scene=scene, past=(*earlier, UndoStep(values, begun.view)))
        return History(replace(scene, **values), tuple(earlier), self.future_before_gesture)

    def show(self, scene: Scene) -> "History":
        """Undo stops at the start of a lesson's step."""
        is_same_step = (scene.lesson, scene.step) == (self.scene.lesson, self.scene.step)
        return self.record(scene) if is_same_step else History(scene)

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
        now, scene = self.scene, replace(self.scene, **step.values)
        if not scene.view.contains(_appearing(now.points.X, scene.points.X)).all():
            scene = replace(scene, view=step.view)
        return scene, UndoStep({name: getattr(now, name) for name in step.values}, now.view)


def _differing(values: dict[str, Any], scene: Scene) -> set[str]:
    return {name for name, value in values.items() if value != getattr(scene, name)}


def _appearing(before: Floats, after: Floats) -> Floats:
    return after[:0] if after is before else after[~np.isin(after @ (1, 1j), before @ (1, 1j))]


def _newest_that_fit(steps: tuple[UndoStep, ...]) -> tuple[UndoStep, ...]:
    """The last step always stays, so that anything can be undone."""
    size = 0
    for age, step in enumerate(reversed(steps)):
        size += BYTES_PER_STEP + sum(
            value.nbytes for value in step.values.values() if isinstance(value, PointSet)
        )
        if size > MAX_BYTES and age:
            return steps[-age:]
    return steps
