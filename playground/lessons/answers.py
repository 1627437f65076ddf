"""Exercises as a handout's questions, and the answer that stands above a worked solution."""

from itertools import islice, product

from playground.export.handout import Question
from playground.export.notation import Notation
from playground.lessons.exercise import Exercise, is_right, unmarked
from playground.lessons.marking import judge
from playground.lessons.replies import boxes
from playground.results.analysis import Analysis
from playground.scene.points import PointSet

_INSTRUCTIONS = {
    "line": "Give $w$ and $b$ of the optimal line.",
    "support": "Name the support vectors.",
    "move": "Give one more point, with its class, that moves the optimal line.",
    "break": "Give one more point, with its class, after which no hard margin exists.",
}
_RULES = {
    "move": "a new point can move the line only if it has $y f(x) < 1$ under the present one.",
    "break": "the new point must make the convex hulls of the two classes meet.",
}
MAX_EXAMPLES_TRIED = 100


def question(exercise: Exercise) -> Question:
    say = Notation(exercise.given.names, fractions=True)
    if exercise.task == "choice":
        lettered = zip("abcdef", exercise.choices, strict=False)
        asked = "\n\n".join(f"({letter}) {unmarked(text)}" for letter, text in lettered)
    else:
        asked = (
            _INSTRUCTIONS.get(exercise.task)
            or f"Give {', '.join(f'${symbol(box, say)}$' for box in boxes(exercise))}."
        )
    return Question(
        exercise.title or "Exercise",
        f"{exercise.prompt}\n\n{asked}",
        Analysis(exercise.given),
        answer(exercise),
    )


def symbol(box: str, say: Notation) -> str:
    kind, _, row = box.partition(" ")
    if row:
        return say.of("\\alpha" if kind == "alpha" else "\\xi", int(row) - 1)
    return {"w1": "w_1", "w2": "w_2", "b": "b", "width": "2/\\|w\\|"}[box]


def answer(exercise: Exercise) -> str:
    """One right answer, in Markdown."""
    say, best = Notation(exercise.given.names, fractions=True), exercise.optimum
    if exercise.task == "choice" or best is None:
        return "**Answer:** " + " Or: ".join(unmarked(text) for text in exercise.choices if is_right(text))
    values = {"w1": best.w[0], "w2": best.w[1], "b": best.b}
    for kind in ("alpha", "slack"):
        values |= {f"{kind} {row + 1}": value for row, value in enumerate(getattr(best, kind))}
    written = {box: say.number(value) for box, value in values.items()} | {
        "width": say.root(best.squared_width or best.b)
    }
    asked = boxes(exercise) if exercise.task == "numbers" else ["w1", "w2", "b"]
    if exercise.task == "support":
        return f"**Answer:** {say.points(row for row, alpha in enumerate(best.alpha) if alpha)}."
    if exercise.task in _RULES:
        return f"**Answer:** {_RULES[exercise.task]}{_example(exercise, say)}"
    return "**Answer:** " + ", ".join(f"${symbol(box, say)} = {written[box]}$" for box in asked) + "."


def _example(exercise: Exercise, say: Notation) -> str:
    """The first point that the check accepts, among those halfway between two others."""
    given = exercise.given
    halfway = dict.fromkeys(
        given.view.snapped((first + second) / 2) for first, second in product(given.points.X, repeat=2)
    )
    for at, label in islice(product(halfway, (-1, 1)), MAX_EXAMPLES_TRIED):
        if judge(exercise, given.with_points(given.points.plus(PointSet([at], [label])))).is_right:
            return f" One that will do is $({say.given(at[0])}, {say.given(at[1])})$ in class ${label:+d}$."
    return ""
