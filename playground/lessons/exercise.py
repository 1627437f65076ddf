"""An exercise: a scene, some words and one kind of task. It may come from a stranger, so it is only data."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from playground.results.analysis import MAX_NAMED
from playground.scene.link import link_fields, scene_from_fields, write_link
from playground.scene.scene import Scene
from playground.scene.values import SceneError, quoted
from playground.svm.exact_fit import MAX_ON_MARGIN_SEARCHED, ExactFit
from playground.svm.linear import solve_linear
from playground.svm.separation import NotSeparable

TASKS = {
    "line": "Place or type the optimal line",
    "support": "Pick the support vectors",
    "numbers": "Give numbers",
    "move": "Add a point that moves the line",
    "break": "Add a point that breaks the hard margin",
    "choice": "Multiple choice",
}
MAX_LETTERS = {"title": 80, "prompt": 1_500, "scene": 1_900, "task": 10}
MAX_ITEMS, MAX_ITEM_LETTERS = 6, 200
_GIVEN = ("margin", "C", "view", "x", "y", "plus", "minus", "names", "exactly")
_ASK = re.compile(r"w|b|width|(?:alpha|slack) ([1-9]\d?)", re.ASCII)


@dataclass(frozen=True)
class Exercise:
    title: str
    prompt: str
    """Markdown."""
    task: str
    scene: str
    """A link's query."""
    asks: tuple[str, ...] = ()
    """For "numbers": any of w, b, width, and "alpha 3" or "slack 3" for the third point."""
    choices: tuple[str, ...] = ()
    """A right one starts with *."""

    @cached_property
    def given(self) -> Scene:
        fields = link_fields(self.scene)
        if unknown := fields.keys() - {"v", "points", *_GIVEN}:
            raise SceneError(f"An exercise's scene cannot set {quoted(min(unknown))}.")
        return scene_from_fields({"names": "numbers"} | fields).straight()

    @cached_property
    def optimum(self) -> ExactFit | None:
        """None if there is no hard margin."""
        try:
            return solve_linear(self.given.problem).exact
        except NotSeparable:
            return None
        except ValueError as error:
            raise SceneError(str(error)) from None

    def check(self) -> None:
        """Raises `SceneError` unless it can be done."""
        scene, is_marked = self.given, [is_right(choice) for choice in self.choices]
        rows = [int(found[1] or 1) if (found := _ASK.fullmatch(ask)) else MAX_NAMED + 1 for ask in self.asks]
        _refuse_if(self.task not in TASKS, f"There is no kind of task called {quoted(self.task)}.")
        _check_points(scene)
        _refuse_if(
            max(rows, default=0) > len(scene.points), "It asks for a number that this scene does not have."
        )
        if self.task == "choice":
            _refuse_if(len(is_marked) < 2, "Give at least two choices, one on each line.")
            _refuse_if(not any(is_marked), "Put * at the start of the right choice.")
            return
        if self.optimum is None:
            raise SceneError(
                "These points have no hard margin. Use a soft one, or ask a multiple-choice question."
            )
        _refuse_if(
            not any(self.optimum.w),
            "The best w is 0 here, so there is no line. Ask a multiple-choice question.",
        )
        _refuse_if(self.task == "break" and scene.margin == "soft", "Only a hard margin can be broken.")
        _refuse_if(self.task == "numbers" and not rows, "Choose at least one number to ask for.")
        _refuse_if(
            self.task in ("support", "numbers") and len(self.optimum.on_margin) > MAX_ON_MARGIN_SEARCHED,
            f"More than {MAX_ON_MARGIN_SEARCHED} points lie on the margin. Choose another task.",
        )


def unmarked(choice: str) -> str:
    return choice[is_right(choice) :].strip()


def is_right(choice: str) -> bool:
    """**Bold** at the start is no mark."""
    return choice.startswith("*") and (not choice.startswith("**") or choice.startswith("***"))


def scene_to_give(scene: Scene) -> str:
    """Only the problem: no line of the author's, and no data set's name."""
    _check_points(scene)
    _refuse_if(
        scene.standardise,
        "Answers are checked exactly, which standardised points do not allow. Turn Standardise off.",
    )
    given = replace(Scene(scene.points, edited=True), **{name: getattr(scene, name) for name in _GIVEN})
    if (link := write_link(given)) is None:
        raise SceneError(
            "The points and names are too long for an exercise. Use fewer points, or rounder ones."
        )
    return link


def read_exercise(raw: object) -> Exercise:
    """From parsed JSON. Only its shape and size are checked."""
    if not isinstance(raw, dict):
        raise SceneError("An exercise must be a table of fields.")
    texts, lists = (
        {name: raw.get(name, "") for name in MAX_LETTERS},
        {name: raw.get(name, []) for name in ("asks", "choices")},
    )
    for name, text in texts.items():
        _refuse_if(
            not _is_text(text, MAX_LETTERS[name]),
            f"The {name} must be text of at most {MAX_LETTERS[name]:,} letters.",
        )
    for name, items in lists.items():
        fits = isinstance(items, list | tuple) and len(items) <= MAX_ITEMS
        _refuse_if(
            not (fits and all(_is_text(item, MAX_ITEM_LETTERS) for item in items)),
            f"There can be up to {MAX_ITEMS} {name}, of at most {MAX_ITEM_LETTERS} letters each.",
        )
    return Exercise(asks=tuple(dict.fromkeys(lists["asks"])), choices=tuple(lists["choices"]), **texts)


def _is_text(text: object, most: int) -> bool:
    """Half of a surrogate pair could not be saved."""
    return isinstance(text, str) and len(text) <= most and not re.search("[\ud800-\udfff]", text)


def _check_points(scene: Scene) -> None:
    _refuse_if(not all(scene.points.class_sizes), "An exercise needs points of both classes.")
    _refuse_if(
        len(scene.points) > MAX_NAMED,
        f"An exercise takes at most {MAX_NAMED} points, not {len(scene.points):,}.",
    )


def _refuse_if(is_wrong: bool, message: str) -> None:
    if is_wrong:
        raise SceneError(message)
