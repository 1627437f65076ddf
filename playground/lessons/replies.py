"""A student's attempt at an exercise: what they have typed and picked, and what they may not change."""

import re
from dataclasses import replace
from fractions import Fraction
from urllib.parse import urlencode

from playground.lessons.exercise import Exercise
from playground.ratio import as_float, as_typed
from playground.scene.edits import Edit, find_row
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.values import SceneError, printable

MAX_LETTERS = 30
_NUMBER = r"(?:\d{1,15}(?:\.\d{0,15})?|\.\d{1,15})(?:e[-+]?\d{1,2})?"
_FACTOR = re.compile(rf"([*/]?)(?:√\(({_NUMBER}(?:/{_NUMBER})?)\)|√({_NUMBER})|({_NUMBER}))", re.ASCII)


def boxes(exercise: Exercise) -> list[str]:
    return [box for ask in exercise.asks for box in (("w1", "w2") if ask == "w" else (ask,))]


def with_reply(scene: Scene, name: str, text: str) -> Scene:
    given = scene.replies | {name: printable(text).strip()[:MAX_LETTERS]}
    return replace(scene, reply=urlencode(sorted((name, text) for name, text in given.items() if text)))


def apply(exercise: Exercise, scene: Scene, edit: Edit) -> Scene:
    match edit:
        case {"op": "reply", "name": str(name), "value": str(text)} if name in boxes(exercise):
            return with_reply(scene, name, text)
        case {"op": "choose"} if exercise.task == "support":
            row = find_row(scene, edit)
            return with_reply(scene, str(row), "" if row in scene.picked else "on")
    raise SceneError("This exercise does not ask for that.")


def kept_to_the_task(exercise: Exercise, scene: Scene, edit: Edit) -> Scene:
    """The scene after an ordinary edit. A second new point takes the place of the first."""
    given, (X, y) = exercise.given, (scene.points.X, scene.points.y)
    count, may_add = len(given.points), exercise.task in ("move", "break")
    own = replace(scene, points=PointSet(X[:count], y[:count]), exactly=given.exactly).straight()
    if own.problem != given.problem or (len(y) > count and not may_add):
        raise SceneError("The points and the settings are part of the question, so they stay as they are.")
    if edit["op"] in ("match_optimum", "place_line", "pin"):
        raise SceneError("That would give the answer away.")
    if len(y) > count + 1:
        return scene.with_points(given.points.plus(PointSet(X[-1:], y[-1:])))
    if edit["op"] == "handle" or edit.get("name") == "line":
        return with_reply(scene, "placed", "by hand" * (edit["op"] == "handle"))
    return scene


def signed_square(text: str) -> Fraction | None:
    """x·|x| for a number such as −2/3, 0.5, 3√2/2 or 2/sqrt(5). None if it is not one."""
    if re.search(r"\d\s+\d", text):  # 2 1/3 is not 21/3
        return None
    text = re.sub(r"\s", "", text).lower().replace("sqrt", "√").replace("−", "-").replace("×", "*")
    text = re.sub(r"^([-+]?)\(((?:[^()]|\([^()]*\))*)\)(?=/|$)", r"\1\2", text)
    square, rest = Fraction(-1 if text.startswith("-") else 1), text.removeprefix("-").removeprefix("+")
    factors = list(_FACTOR.finditer(rest))
    if not factors or factors[0][1] or "".join(factor[0] for factor in factors) != rest:
        return None
    try:
        for at, (sign, bracketed, rooted, plain) in enumerate(factor.groups("") for factor in factors):
            # 3/2√2 could be read in two ways.
            if at and not sign and (plain or factors[at - 1][1] == "/"):
                return None
            value = as_typed(as_float(bracketed or rooted)) if not plain else Fraction(plain) ** 2
            square *= 1 / value if sign == "/" else value
    except (ValueError, ZeroDivisionError):
        return None
    return square
