"""Exercises as a handout's questions, and the answer that stands above a worked solution."""

from playground.export.handout import Question
from playground.export.notation import Notation
from playground.lessons.exercise import Exercise, is_right
from playground.lessons.replies import boxes
from playground.results.analysis import Analysis

_INSTRUCTIONS = {
    "line": "Give $w$ and $b$ of the optimal line.",
    "support": "Name the support vectors.",
    "move": "Give one more point, with its class, that moves the optimal line.",
    "break": "Give one more point, with its class, after which no hard margin exists.",
}


def question(exercise: Exercise) -> Question:
    say = Notation(exercise.given.names, fractions=True)
    if exercise.task == "choice":
        asked = "\n".join(f"{at}. {text[is_right(text) :]}" for at, text in enumerate(exercise.choices, 1))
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
        return "**Answer:** " + " Or: ".join(text[1:].strip() for text in exercise.choices if is_right(text))
    values = {"w1": best.w[0], "w2": best.w[1], "b": best.b}
    for kind in ("alpha", "slack"):
        values |= {f"{kind} {row + 1}": value for row, value in enumerate(getattr(best, kind))}
    written = {box: say.number(value) for box, value in values.items()} | {
        "width": say.root(best.squared_width or best.b)
    }
    asked = boxes(exercise) if exercise.task == "numbers" else ["w1", "w2", "b"]
    texts = {
        "support": f"{say.points(row for row, alpha in enumerate(best.alpha) if alpha)}.",
        "move": "a new point can move the line only if it has $y f(x) < 1$ under the present one.",
        "break": "any point of one class inside the other class's convex hull will do.",
    }
    return "**Answer:** " + texts.get(
        exercise.task, ", ".join(f"${symbol(box, say)} = {written[box]}$" for box in asked) + "."
    )
