"""The table of points that can be typed into: which page it shows, and what became of the last typing."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from playground.scene import edits
from playground.scene.edits import Edit
from playground.scene.scene import Scene
from playground.scene.values import SceneError

ROWS_PER_PAGE = 20
MAX_REMEMBERED = 20


@dataclass
class Editor:
    page: int = 0
    rejected: dict[str, Any] = field(default_factory=dict)
    """The edit that could not be used, with its `error`. Its text stays in the cell, to be corrected."""
    _retyped: list[tuple[int, list[float], list[float]]] = field(default_factory=list)

    def apply(self, scene: Scene, edit: Edit) -> Scene:
        """What is typed is the user's own data, so it stays out of the address."""
        edit = self.follow(scene, edit)
        try:
            typed = edits.apply(scene, edit)
        except SceneError as error:
            if edit["op"] == "type" and not _names_a_point(scene, edit):
                raise
            self.rejected = {**edit, "error": str(error)}
            return scene
        if edit["op"] == "append":
            self.page = len(scene.points) // ROWS_PER_PAGE
        else:
            row = edits.find_row(scene, edit)
            move = row, scene.points.X[row].tolist(), typed.points.X[row].tolist()
            self._retyped = [*self._retyped, move][-MAX_REMEMBERED:]
        return typed if typed.points == scene.points else replace(typed, private=True)

    def follow(self, scene: Scene, edit: Edit) -> Edit:
        """A row's controls name its point as it was when they were drawn. It may have been retyped since."""
        index, at = edit.get("index"), edit.get("at")
        rows = scene.points.X[index : index + 1].tolist() if type(index) is int else []
        if not rows or rows == [at]:
            return edit
        places = [at]
        for row, before, after in self._retyped:
            places += [after] * (row == index and before in places)
        return {**edit, "at": rows[0]} if rows[0] in places else edit


def _names_a_point(scene: Scene, edit: Edit) -> bool:
    with suppress(SceneError):
        return bool(edits.find_row(scene, edit) == edit["index"])
    return False
