"""Fresh problems on small whole numbers, whose answers are short fractions and unique.

Links name them by level and seed, so the problems of a seed must never change.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.random import RandomState

from playground.lessons.exercise import Exercise, scene_to_give
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.view import View
from playground.svm.exact_fit import ExactFit
from playground.svm.linear import solve_linear
from playground.text import surd

LEVELS = {1: "two support vectors", 2: "three support vectors", 3: "a soft margin"}
PER_SET, VARIANTS, SIDE = 5, 30, 6
_DENOMINATORS = {1, 2, 3, 4, 5, 6, 8, 9}


@lru_cache(maxsize=64)
def practice_set(level: int, seed: int) -> tuple[Exercise, ...]:
    """One problem for each kind of task that suits the level."""
    made = []
    for at, (scene, optimum) in enumerate(islice(_problems(level, RandomState([level, seed])), PER_SET)):
        held, inside = optimum.on_margin[0] + 1, int(np.argmax(np.array(optimum.slack) > 0)) + 1
        title, prompt, task, asks = [
            ("Support vectors", "Which points hold the street in place?", "support", ()),
            (
                "The line",
                "Find the optimal line, scaled so that the street's edges are $f = \\pm 1$.",
                "line",
                (),
            ),
            ("w, b and the width", "Work out the optimum by hand.", "numbers", ("w", "b", "width")),
            (
                "A multiplier",
                r"Use $w = \sum_i \alpha_i y_i x_i$ and $\sum_i \alpha_i y_i = 0$.",
                "numbers",
                (f"alpha {held}",),
            ),
            [
                (
                    "Move the line",
                    "Add one point, of either class, that changes the optimal line.",
                    "move",
                    (),
                ),
                ("Break the margin", "Add one point after which no hard margin exists.", "break", ()),
                (
                    "Slack",
                    "How much slack does this point pay at the optimum?",
                    "numbers",
                    (f"slack {inside}",),
                ),
            ][level - 1],
        ][at]
        made.append(Exercise(title, prompt, task, scene_to_give(scene), asks))
    return tuple(made)


def variants(level: int, seed: int) -> list[Scene]:
    """For a handout. They are not the problems that the seed gives on screen."""
    return [scene for scene, _ in islice(_problems(level, RandomState([level, seed, VARIANTS])), VARIANTS)]


def _problems(level: int, chance: RandomState) -> Iterator[tuple[Scene, ExactFit]]:
    seen, frame = (
        set(),
        Scene(view=View(-1, SIDE, -1, SIDE), names="letters", margin="soft" if level == 3 else "hard"),
    )
    while True:
        cells = np.sort(chance.permutation(SIDE**2)[: 4 + min(level, 2)])
        X = np.column_stack(np.divmod(cells, SIDE))
        heights = X @ chance.randint(-2, 3, 2)
        y = np.where(heights > np.sort(heights)[chance.randint(1, len(X) - 2)], 1, -1)
        scene = replace(
            frame, points=PointSet(X, y), C=[0.5, 1.0, 2.0][chance.randint(3)] if level == 3 else 1.0
        )
        if min(scene.points.class_sizes) < 2 or scene.points in seen:
            continue
        if _is_neat(optimum := solve_linear(scene.problem).as_solved, level):
            seen.add(scene.points)
            yield scene, optimum


def _is_neat(optimum: ExactFit, level: int) -> bool:
    def are_short(*values: Fraction) -> bool:
        return {value.denominator for value in values} <= _DENOMINATORS

    if not (optimum.squared_width and are_short(*optimum.w, optimum.b) and surd(optimum.squared_width)):
        return False
    counts = len(optimum.on_margin), sum(map(bool, optimum.slack))
    if (
        counts not in [[(2, 0)], [(3, 0)], [(2, 1), (3, 1), (2, 2)]][level - 1]
        or not optimum.margin_fixes_alpha
    ):
        return False
    # With each α on the margin strictly between its bounds, b is unique and so are the support vectors.
    is_strict = all(optimum.alpha[row] not in (0, optimum.C) for row in optimum.on_margin)
    return is_strict and are_short(*optimum.alpha, *optimum.slack)
