"""The exercise that a lecturer is writing, and the sheet so far. The browser keeps a copy of both."""

from dataclasses import asdict, dataclass, field

from playground.lessons import sheet
from playground.lessons.exercise import MAX_LETTERS, Exercise, read_exercise, scene_to_give
from playground.scene.edits import Edit
from playground.scene.scene import Scene
from playground.scene.values import SceneError

OPS = ("draft", "add_exercise", "drop_exercise", "take_up_sheet", "recall_draft")
_BLANK = {"title": "", "prompt": "", "task": "line", "choices": "", "w": "on", "b": "on", "width": "on"}
_BLANK |= {"alpha": "", "slack": "", "level": "1", "seed": "1"}


@dataclass
class Draft:
    form: dict[str, str] = field(default_factory=_BLANK.copy)
    exercises: list[Exercise] = field(default_factory=list)
    opened: list[Exercise] = field(default_factory=list)
    """Those of the last sheet file."""
    is_touched: bool = False

    def exercise(self, scene: Scene) -> Exercise:
        """Raises `SceneError` with what it lacks."""
        form, task = self.form, self.form["task"]
        asks = [name for name in ("w", "b", "width") if form[name] == "on"]
        asks += [f"{name} {form[name]}" for name in ("alpha", "slack") if form[name]]
        choices = [line.strip() for line in form["choices"].splitlines() if line.strip()]
        texts = {name: form[name].strip() for name in ("title", "prompt", "task")} | {
            "scene": scene_to_give(scene)
        }
        made = read_exercise(
            texts | {"asks": asks * (task == "numbers"), "choices": choices * (task == "choice")}
        )
        made.check()
        return made

    @property
    def copy(self) -> dict[str, object] | None:
        """None until this visit has changed it, so that another tab's work is left alone."""
        return (
            {"form": self.form, "exercises": list(map(asdict, self.exercises))} if self.is_touched else None
        )

    def apply(self, scene: Scene, edit: Edit) -> None:
        match edit:
            case {"op": "recall_draft", "value": {"form": dict(form), "exercises": list(exercises)}}:
                if not self.is_touched:
                    self.form |= {name: _cut(form[name]) for name in _BLANK if name in form}
                    self.exercises = sheet.read_exercises(exercises) if exercises else []
                return
            case {"op": "draft", "name": str(name), "value": text} if name in _BLANK:
                self.form[name] = _cut(text)
            case {"op": "add_exercise"}:
                self._extend([self.exercise(scene)])
            case {"op": "take_up_sheet"}:
                self._extend(self.opened)
            case {"op": "drop_exercise", "value": int(at)}:
                del self.exercises[at : at + 1]
            case _:
                raise SceneError("The exercise could not be changed in that way.")
        self.is_touched = True

    def _extend(self, more: list[Exercise]) -> None:
        longer = list(dict.fromkeys([*self.exercises, *more]))
        sheet.name_of(longer)
        self.exercises = longer


def _cut(text: object) -> str:
    """Generously, so that what is too long can be refused with its cause."""
    return str(text)[: 4 * MAX_LETTERS["prompt"]].encode(errors="replace").decode()
