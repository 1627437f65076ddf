"""Whether an attempt at an exercise is right, in exact arithmetic, and if not then why."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from playground.lessons.exercise import Exercise
from playground.lessons.replies import boxes, signed_square
from playground.ratio import as_typed
from playground.scene.names import name_of
from playground.scene.scene import Scene
from playground.scene.values import SceneError, quoted
from playground.svm.exact_fit import ExactFit
from playground.svm.linear import solve_linear
from playground.svm.rational import dot
from playground.svm.separation import NotSeparable
from playground.text import fraction, in_words, is_plain, root, surd

STEADY_HAND = 0.015
"""As a share of the view: how far from the optimal street's edges those of a dragged line may be."""
ROUNDED = Fraction(5, 10_000)
"""An answer that is no short fraction may be off by this: it is rounded to three decimals, or digits."""
HAIR = Fraction(1, 10**60)


class Verdict(NamedTuple):
    is_right: bool
    text: str


def judge(exercise: Exercise, scene: Scene) -> Verdict:
    """Raises `SceneError` if there is no attempt to mark yet."""
    assert exercise.optimum is not None
    return _MARKERS[exercise.task](exercise, exercise.optimum, scene)


def label_of(box: str, scene: Scene) -> str:
    symbol, _, row = box.partition(" ")
    if row:
        return f"{'α' if symbol == 'alpha' else 'ξ'} of {name_of(int(row) - 1, scene.names)}"
    return {"w1": "w₁", "w2": "w₂"}.get(box, box)


def _line(_: Exercise, best: ExactFit, scene: Scene) -> Verdict:
    if scene.line is None or not any(scene.line[:2]):
        raise SceneError("Your w is 0, so there is no line to check.")
    *w, b = map(as_typed, scene.line)
    if all(map(_agree, w, best.w)) and _agree(b, _nearest(b, best.b_range)):
        return Verdict(
            True, "That is the optimum." + " So is any b in a whole interval." * (best.b != best.b_range[0])
        )
    is_placed, factor = "placed" in scene.replies, Fraction(dot(w, best.w), dot(best.w, best.w))
    off_line, off_width = _distances(scene, w, b, best)
    if is_placed and max(off_line, off_width) <= 1:
        exactly = f"w = ({fraction(best.w[0])}, {fraction(best.w[1])}) and b = {fraction(best.b)}"
        return Verdict(True, f"That is as near as a hand can place it. The optimum has {exactly}.")
    wanted = (*best.w, _nearest(b, best.b_range))
    if all(map(_is_close, (*w, b), wanted)):
        return Verdict(False, f"Very close, but {_how_to_be_exact(*wanted)}.")
    scaled = [part / (factor or 1) for part in (*w, b)]
    is_same = all(map(_agree, scaled, (*best.w, _nearest(scaled[2], best.b_range))))
    if factor and (is_same or (is_placed and _distances(scene, scaled[:2], scaled[2], best)[0] <= 1)):
        if factor < 0:
            return Verdict(
                False, "Right line, but the wrong way round: class +1 must get the positive scores."
            )
        return Verdict(
            False, "Right line, but not scaled to ±1: the points on the street's edges must score ±1."
        )
    margins = [label * (dot(w, x) + b) for x, label in zip(best.X, best.y, strict=True)]
    if best.C is not None:
        cost = Fraction(dot(w, w), 2) + best.C * sum(1 - margin for margin in margins if margin < 1)
        better = "w is right, but another b costs less" if tuple(w) == best.w else "a cheaper one exists"
        return Verdict(
            False, f"Your line costs {fraction(cost)}{': ' if tuple(w) == best.w else ', and '}{better}."
        )
    if wrong := [row for row, margin in enumerate(margins) if margin < 0]:
        return Verdict(False, f"Your line has {_names(wrong, scene)} on the wrong side.")
    if inside := [row for row, margin in enumerate(margins) if margin < 1]:
        return Verdict(False, f"Your street is not empty: it holds {_names(inside, scene)}.")
    return Verdict(False, "Your street is empty, but a wider one exists.")


def _distances(scene: Scene, w: Sequence[Fraction], b: Fraction, best: ExactFit) -> tuple[float, float]:
    """How far the line, and its half width, are from the optimum's on screen, over what a hand is allowed."""
    view, (own, slope) = scene.view, np.array([w, best.w], dtype=float)
    own_half, half = (1 / max(np.hypot(*(part * view.reach)), 1e-300) for part in (own, slope))
    heights = (view.corners @ own + float(b)) * own_half - view.corners @ slope * half
    level = np.clip(heights.mean(), float(best.b_range[0]) * half, float(best.b_range[1]) * half)
    allowed = min(STEADY_HAND, half / 2)
    return float(np.abs(heights - level).max() / allowed), float(abs(own_half - half) / allowed)


def _how_to_be_exact(*wanted: Fraction) -> str:
    if all(map(is_plain, wanted)):
        return "not exact: you can type a fraction, such as 2/3"
    return "not close enough: give three decimals, and at least three digits"


def _support(_: Exercise, best: ExactFit, scene: Scene) -> Verdict:
    if not (rows := scene.picked):
        raise SceneError("Pick some points first.")
    others = dict.fromkeys(set(range(len(best.y))) - set(rows), Fraction(0))
    if beyond := [row for row in rows if best.functional_margin[row] > 1]:
        return Verdict(
            False, f"The street does not reach {_names(beyond, scene)}. A point beyond it has α = 0."
        )
    if any(best.slack[row] for row in others):
        return Verdict(
            False, "Every point that violates the margin is a support vector, and you have left one out."
        )
    if not best.allows(others):
        return Verdict(False, "Those alone would not hold the street in place: more points touch its edges.")
    zero = (row for row in rows if best.allows(others | {row: Fraction(0)}))
    if idle := [row for row in zero if not best.allows(others | {row: HAIR})]:
        return Verdict(
            False, f"The street touches {_names(idle, scene)}, but α is 0 there: touching is not holding."
        )
    return Verdict(
        True,
        "Those have α > 0." + " α is not unique here, so other sets do too." * (not best.is_alpha_unique),
    )


def _numbers(exercise: Exercise, best: ExactFit, scene: Scene) -> Verdict:
    squares = {box: _read(box, scene) for box in boxes(exercise)}
    values = {box: _value(square) for box, square in squares.items()}
    faults = [_fault_in_w([values["w1"], values["w2"]], best)] if "w1" in values else []
    faults += [_fault_in_width(squares["width"], best)] if "width" in values else []
    # Where b or α is not unique, the answers must belong to one and the same optimum.
    ends, alphas = best.b_range, dict[int, Fraction]()
    for box, value in values.items():
        kind, row = box.partition(" ")[0], int(box.partition(" ")[2] or 1) - 1
        if kind == "alpha":
            meant = best.alpha[row] if _agree(value, best.alpha[row]) else value
            if best.allows(alphas | {row: meant}):
                alphas[row] = meant
            elif _is_close(value, best.alpha[row]):
                faults.append(
                    f"{label_of(box, scene)} is very close, but {_how_to_be_exact(best.alpha[row])}."
                )
            else:
                is_within = 0 <= value <= (best.C or value)
                bounds = "it must lie from 0 to C" if best.C else "it is never negative"
                rule = "w must be Σαyx, with Σαy = 0" if is_within else bounds
                faults.append(f"{label_of(box, scene)} is not right: {rule}.")
        elif kind in ("b", "slack") and (narrowed := _fitting_b(kind, row, value, best, ends)):
            ends = narrowed
        elif kind in ("b", "slack") and _is_close(value, usual := best.b if kind == "b" else best.slack[row]):
            faults.append(f"{label_of(box, scene)} is very close, but {_how_to_be_exact(usual)}.")
        elif kind == "b":
            rule = "a point on the edge must score ±1" if best.on_margin else "another costs less"
            faults.append(f"b is not right: {rule}.")
        elif kind == "slack":
            faults.append(f"{label_of(box, scene)} is not right: it is max(0, 1 − y·f(x)), and no distance.")
    text = " ".join(filter(None, faults))
    return Verdict(not text, text or "That is the optimum.")


def _fitting_b(
    kind: str, row: int, value: Fraction, best: ExactFit, ends: tuple[Fraction, Fraction]
) -> tuple[Fraction, Fraction] | None:
    """Those optimal b between the ends for which this b or ξ is right."""
    label, on_edge = best.y[row], best.y[row] - dot(best.w, best.X[row])
    b = _nearest(value if kind == "b" else on_edge - label * value, ends)
    if not _agree(value, b if kind == "b" else max(label * (on_edge - b), Fraction(0))):
        return None
    return (b, b) if kind == "b" or value else (b, ends[1]) if label > 0 else (ends[0], b)


def _fault_in_w(w: Sequence[Fraction], best: ExactFit) -> str:
    if all(map(_agree, w, best.w)):
        return ""
    if all(map(_is_close, w, best.w)):
        return f"w is very close, but {_how_to_be_exact(*best.w)}."
    if not any(w) or not _is_close(w[0] * best.w[1], w[1] * best.w[0]) or not dot(w, best.w):
        return "w points the wrong way: it must be at right angles to the boundary."
    return (
        "w must point towards class +1."
        if dot(w, best.w) < 0
        else "w has the right direction, but is not scaled to ±1."
    )


def _fault_in_width(square: Fraction, best: ExactFit) -> str:
    assert best.squared_width is not None
    value, width = _value(square), _value(best.squared_width)
    is_fraction = (found := surd(best.squared_width)) and found[1] == 1 and is_plain(found[0])
    if square == best.squared_width or (not is_fraction and _is_close(value, width, ROUNDED)):
        return ""
    if _is_close(2 * value, width):
        return "That is the one-sided margin 1/‖w‖. The width is twice that."
    if _is_close(value, width):
        return "The width is very close, but not exact: you can type a root, such as 3*sqrt(2)/2."
    return "The width is not right: it is 2/‖w‖."


def _moved(exercise: Exercise, best: ExactFit, scene: Scene) -> Verdict:
    if len(scene.points) == len(best.y):
        raise SceneError("Add a point first.")
    try:
        now = solve_linear(scene.straight().problem).as_solved
    except NotSeparable:
        if exercise.task == "break":
            return Verdict(True, "The classes' convex hulls now meet, so no line separates them.")
        return Verdict(False, "That goes too far: now no line separates the classes at all.")
    width = root(now.squared_width) if now.squared_width else "∞"
    if exercise.task == "break":
        return Verdict(
            False, f"A line still separates the classes, with a street {width} wide. Their hulls must meet."
        )
    if (now.w, now.b) == (best.w, best.b):
        reason = "lies outside the street on its own side, so its α is 0"
        why = reason if now.functional_margin[-1] > 1 else "leaves the same line optimal"
        return Verdict(False, f"Nothing moved: your point {why}.")
    if not any(now.w):
        return Verdict(False, "That goes too far: the best w is now 0, so there is no line.")
    (w1, w2), (v1, v2) = best.w, now.w
    if (w1 * v2, w1 * now.b, w2 * now.b) == (w2 * v1, v1 * best.b, v2 * best.b):
        return Verdict(False, "The street's width changed, but the line down its middle stayed where it was.")
    return Verdict(True, f"The line moved, and the street is now {width} wide.")


def _read(box: str, scene: Scene) -> Fraction:
    if not (text := scene.replies.get(box)):
        raise SceneError(f"Fill in {label_of(box, scene)} first.")
    if (square := signed_square(text)) is None:
        raise SceneError(f"{quoted(text)} is not a number. Write it as 0.5, 2/3 or sqrt(2).")
    return square


def _value(square: Fraction) -> Fraction:
    """Exact unless it is a root."""
    top, over = abs(square).as_integer_ratio()
    return Fraction(math.isqrt(top * over * 10**40), over * 10**20) * (-1 if square < 0 else 1)


def _nearest(value: Fraction, ends: tuple[Fraction, Fraction]) -> Fraction:
    return min(max(value, ends[0]), ends[1])


def _agree(given: Fraction, wanted: Fraction) -> bool:
    return given == wanted or (not is_plain(wanted) and _is_close(given, wanted, ROUNDED))


def _is_close(given: Fraction, wanted: Fraction, within: Fraction = 20 * ROUNDED) -> bool:
    return abs(given - wanted) <= within * min(Fraction(1), 10 * abs(wanted))


def _names(rows: Iterable[int], scene: Scene) -> str:
    return in_words(name_of(row, scene.names) for row in rows)


_MARKERS: dict[str, Callable[[Exercise, ExactFit, Scene], Verdict]] = {
    "line": _line,
    "support": _support,
    "numbers": _numbers,
    "move": _moved,
    "break": _moved,
}
