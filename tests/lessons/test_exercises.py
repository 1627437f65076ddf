import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from playground.lessons import answers, course, practice, sheet
from playground.lessons.exercise import Exercise
from playground.lessons.replies import signed_square
from tests.export.test_solution import compiled
from tests.visitor import Visitor

SAVED = Path(__file__).parents[1] / "scene" / "saved"
HARD, SOFT, LOOSE_B = "dataset=worked-example", "dataset=outlier", "dataset=outlier&C=0.01"
SQUARE = "dataset=empty&margin=hard&add=0,0,1;1,0,1;0,2,-1;1,2,-1"
TOUCHING = "dataset=empty&margin=hard&add=0,0,1;1,0,1;0,2,-1"


def write(lecturer, **form):
    edits = ({"op": "draft", "name": name, "value": text} for name, text in form.items())
    return lecturer.send({"op": "dialog", "value": "exercise"}, *edits, address="http://hall")


def link_in(lecturer):
    return re.search(r"http://hall/lessons\?([^<]*)<", lecturer.part("slot:dialog"))[1]


def student(scene, **form):
    return Visitor(link_in(write(Visitor(scene), **form)), "lessons")


def verdict(visitor):
    text = visitor.send({"op": "check"}).text("lesson")
    return visitor.text("notice") or re.search("[✓✗] (Right|Not yet).*", text)[0]


def type_line(visitor, *parts):
    return visitor.send(
        *({"op": "set", "name": "line", "part": at, "value": str(text)} for at, text in enumerate(parts))
    )


@pytest.mark.parametrize(
    ("scene", "line", "words"),
    [
        (HARD, (1, 1, -3), "✓"),
        (HARD, (2, 2, -6), "Right line, but not scaled to ±1"),
        (HARD, (-1, -1, 3), "the wrong way round"),
        (HARD, (2, 0, -3), "Your street is empty, but a wider one exists"),
        (HARD, (1, 0, -1.5), "not empty: it holds x₁, x₂, x₇ and x₈"),
        (HARD, (1, 0, -2.5), "x₁ and x₂ on the wrong side"),
        (HARD, (0, 0, 1), "no line to check"),
        (SOFT, ("2/3", "2/3", "-7/3"), "✓"),
        (SOFT, (0.667, 0.667, -2.333), "Very close, but not exact"),
        (SOFT, (1, 1, -3), "costs 4, and a cheaper one exists"),
        (SOFT, ("2/3", "2/3", -2), "w is right, but another b"),
        (LOOSE_B, (0.055, 0.055, -1), "✓"),
        (LOOSE_B, (0.055, 0.055, -1.055), "✓"),
        (LOOSE_B, (0.055, 0.055, -0.9), "✗"),
        ("dataset=loans", (0.1333, 0.000889, -8.334), "✓"),
    ],
)
def test_a_typed_line(scene, line, words):
    assert words in verdict(type_line(student(scene), *line))


def test_a_line_that_is_placed_by_hand_may_be_a_hair_off():
    visitor = type_line(student(HARD), 1.01, 0.99, -3)
    assert "✗" in verdict(visitor)
    visitor.send({"op": "handle", "name": "shift", "to": [1.5, 1.51]})
    assert "✓ Right. That is as near as a hand can place it" in verdict(visitor)
    assert "Right" not in visitor.send({"op": "handle", "name": "shift", "to": [1.5, 1.8]}).text("lesson")
    assert "✗" in verdict(visitor)


@pytest.mark.parametrize(
    ("scene", "rows", "words"),
    [
        (HARD, [0, 7], "✓"),
        (HARD, [0, 7, 3], "does not reach x₄"),
        (HARD, [0], "would not hold"),
        (HARD, [], "Pick some points first"),
        (SOFT, [1, 2, 7, 8], "violates the margin"),
        (SOFT, [0, 1, 2, 7, 8], "✓"),
        (SQUARE, [0, 2], "✓"),
        (SQUARE, [0, 1, 2, 3], "✓"),
        (SQUARE, [0, 3], "✗"),
        (TOUCHING, [0, 1, 2], "touches x₂, but α is 0"),
    ],
)
def test_picked_support_vectors(scene, rows, words):
    visitor = student(scene, task="support")
    visitor.send(
        *({"op": "choose", "index": row, "at": visitor.scene.points.X[row].tolist()} for row in rows)
    )
    assert words in verdict(visitor)


@pytest.mark.parametrize(
    ("scene", "replies", "words"),
    [
        (
            SOFT,
            {"w1": "2/3", "w2": "4/6", "b": "−7/3", "width": "3√2/2", "alpha 2": "7/18", "slack 1": "2/3"},
            "✓",
        ),
        (SOFT, {"width": "2.121"}, "✓"),
        (SOFT, {"width": "3/sqrt(2)"}, "✓"),
        (SOFT, {"width": "1.061"}, "one-sided margin"),
        (SOFT, {"w1": "1", "w2": "1"}, "right direction, but is not scaled"),
        (SOFT, {"alpha 2": "2"}, "from 0 to C"),
        (SOFT, {"slack 9": "2.121"}, "no distance"),
        (SOFT, {"b": "two"}, "is not a number"),
        (SOFT, {"b": "-2.333"}, "b is very close"),
        (SOFT, {"alpha 2": "0.389"}, "very close"),
        (SOFT, {"b": "-2 1/3"}, "is not a number"),
        (SOFT, {"b": "-(7/3)", "width": "(3√2)/2"}, "✓"),
        (SOFT, {"width": "3/2√2"}, "is not a number"),
        ("dataset=loans", {"w1": "0.1333", "w2": "8.89e-4"}, "✓"),
        ("dataset=loans", {"w1": "4/15", "w2": "0.00178"}, "right direction"),
        (SOFT, {"b": ""}, "Fill in b first"),
        (SQUARE, {"alpha 1": "0.1"}, "✓"),
        (SQUARE, {"alpha 1": "0.6"}, "✗"),
        (LOOSE_B, {"b": "-1", "slack 1": "1.78"}, "✓"),
        (LOOSE_B, {"b": "-1.055", "slack 1": "1.78"}, "✗"),
        (LOOSE_B, {"slack 1": "1.835"}, "✓"),
    ],
)
def test_numbers(scene, replies, words):
    form = {name: "on" if name in replies or name + "1" in replies else "off" for name in ("w", "b", "width")}
    visitor = student(scene, task="numbers", **form, **dict(name.split() for name in replies if " " in name))
    visitor.send(*({"op": "reply", "name": name, "value": text} for name, text in replies.items()))
    assert words in verdict(visitor)


@pytest.mark.parametrize(
    ("text", "square"),
    [("-2/3", "-4/9"), ("2√2", "8"), ("sqrt(1/2)", "1/2"), ("1/0", None), ("2 3x", None), ("/2", None)],
)
def test_how_numbers_are_read(text, square):
    assert signed_square(text) == (square and Fraction(square))


@pytest.mark.parametrize(
    ("task", "point", "label", "words"),
    [
        ("move", [1.2, 1.2], -1, "✓"),
        ("move", [0.5, 0.5], -1, "Nothing moved: your point lies outside"),
        ("move", [2.5, 2.5], -1, "goes too far"),
        ("break", [2.5, 2.5], -1, "✓"),
        ("break", [1.5, 1.5], -1, "still separates the classes, with a street √2/2 wide"),
    ],
)
def test_an_added_point_takes_the_place_of_the_last(task, point, label, words):
    visitor = student(HARD, task=task)
    visitor.send(*({"op": "add", "points": [at], "label": label} for at in ([9, 9], point)))
    assert "points" in visitor.frame["parts"]
    assert words in verdict(visitor)


@pytest.mark.parametrize("line", [(1, 0, -2.5), (0, -20, 41), (0, 10, -20.5), (5, 20, -53.5)])
def test_a_narrow_street_allows_a_hand_less(line):
    visitor = type_line(
        student("dataset=empty&margin=hard&add=0,0,-1;5,0,-1;2,2,-1;2,2.1,1;0,5,1;5,5,1"), *line
    )
    assert "✗" in verdict(visitor.send({"op": "handle", "name": "shift", "to": [2.5, 2.05]}))


@pytest.mark.parametrize("task", ["move", "break"])
def test_the_key_gives_a_point_that_will_do(task):
    visitor = student(HARD, task=task)
    key = answers.answer(course.exercise_of(visitor.scene))
    x, y, label = re.search(r"will do is \$\((.+), (.+)\)\$ in class \$(.+)\$", key).groups()
    assert "✓" in verdict(visitor.send({"op": "add", "points": [[float(x), float(y)]], "label": int(label)}))


def test_only_an_attempt_opens_the_solution():
    visitor = Visitor(link_in(write(Visitor(SOFT))) + "&answer=1", "lessons").send(
        {"op": "answer", "value": 1}
    )
    assert visitor.set(panel="solution").head["fit"]["w"] is None


def test_a_bad_ask_is_refused_whatever_the_task():
    name = sheet.name_of([Exercise("", "", "line", practice.practice_set(1, 0)[0].scene, ("alpha x",))])
    assert "does not have" in Visitor(f"lesson={name}", "lessons").text("notice")


def test_multiple_choice():
    visitor = student("dataset=xor&margin=hard", task="choice", choices="**A** line\n* None: $w = 0$")
    assert "Not quite" in visitor.send({"op": "answer", "value": 1}).text("lesson")
    assert "✓ Right" in visitor.send({"op": "answer", "value": 2}).text("lesson")
    assert "There is no hard margin" in visitor.set(panel="solution").text("panel")


@pytest.mark.parametrize("task", ["line", "support", "numbers", "move", "choice"])
def test_nothing_gives_the_answer_away_before_an_attempt(task):
    visitor, seen = student(SOFT, task=task, choices="a\n*b"), []
    edits = [{"op": "download", "value": kind} for kind in ("csv", "script", "svg", "handout", "scene")]
    edits += [
        {"op": "set", "name": "panel", "value": name}
        for name in ("solution", "points", "line", "pin", "compare")
    ]
    edits += [
        {"op": "layer", "name": "fit", "value": "on"},
        {"op": "match_optimum"},
        {"op": "pin"},
        {"op": "dialog", "value": "share"},
    ]
    for edit in edits:
        seen.append(json.dumps(visitor.send(edit).frame, ensure_ascii=False))
    assert not re.search(r"0\.66[67]|2\.33|7/3|7%2F3|2\.121|0\.38[89]|Explore", " ".join(seen))


def test_the_solution_is_offered_after_an_attempt_and_a_reload_keeps_both():
    visitor = type_line(student(SOFT), 1, 0, "-1/3")
    assert "worked solution" not in visitor.text("lesson")
    verdict(visitor)
    again = Visitor(visitor.set(panel="solution").part("link"), "lessons")
    assert "Answer: w1 = 2/3" in again.text("lesson")
    assert "The active constraints" in again.text("panel")
    assert 'value="-1/3"' in again.set(panel="").part("slot:lesson")


@pytest.mark.parametrize(
    "edit",
    [
        {"op": "erase", "index": 0, "at": [2, 2]},
        {"op": "set", "name": "C", "value": "5"},
        {"op": "add", "points": [[5, 5]], "label": 1},
    ],
)
def test_the_question_cannot_be_changed(edit):
    visitor = student(SOFT)
    before = visitor.scene
    assert "part of the question" in visitor.send(edit).text("notice")
    assert visitor.scene == before


def test_a_prompt_is_never_run():
    visitor = student(HARD, title="<i>{{ 7 * 7 }}", prompt="{{ 7 * 7 }} <script>a</script> **bold** $w^2$")
    assert "<i>{{ 7 * 7 }} {{ 7 * 7 }} <script>a</script> bold".replace(" ", "") in visitor.text(
        "lesson"
    ).replace(" ", "")
    assert "<script>" not in visitor.part("slot:lesson")


@pytest.mark.parametrize(
    ("scene", "form", "words"),
    [
        (SOFT + "&margin=hard", {}, "no hard margin"),
        ("dataset=xor", {}, "no line"),
        (SOFT + "&standardise=on", {}, "Turn Standardise off"),
        (SOFT, {"task": "break"}, "Only a hard margin"),
        (SOFT, {"task": "choice", "choices": "a\nb"}, "Put * at the start"),
        (SOFT, {"prompt": "a" * 1_501}, "at most 1,500 letters"),
        ("dataset=overlap&n=61", {}, "at most 60 points"),
        ("dataset=empty", {}, "both classes"),
    ],
)
def test_what_cannot_be_set(scene, form, words):
    lecturer = write(Visitor(scene), **form)
    assert words in lecturer.text("dialog")
    assert "lessons?" not in lecturer.text("dialog")


@pytest.mark.parametrize("scene", ["dataset=overlap&n=200000", "v=1&points=AAAA", "show=fit", ""])
def test_a_link_with_a_bad_exercise_gets_a_message(scene):
    name = sheet.name_of([Exercise("", "", "line" if scene else "dance", scene)])
    for link in (name, name[:-6]):
        assert "could not be opened" in Visitor(f"lesson={link}", "lessons").text("notice")


def test_a_sheet_goes_out_as_a_file_and_a_handout_and_comes_back(tmp_path):
    lecturer = Visitor(HARD)
    for task in ("line", "support", "numbers", "move", "break", "choice"):
        write(lecturer, title=f"On {task}", prompt="100% of $x_1$", task=task, choices="a\n*b").send(
            {"op": "add_exercise"}
        )
    saved, latex = (
        lecturer.send({"op": "download", "value": kind}).head["download"]["text"]
        for kind in ("sheet", "sheet_handout")
    )
    visitor = Visitor("", "data").upload(saved.encode("utf-16"))
    assert visitor.head["go"]["page"] == "lessons"
    visitor.page = "lessons"
    assert "On support" in visitor.send({"op": "turn", "value": 1}).text("lesson")
    assert visitor.scene.lesson == link_in(write(lecturer)).removeprefix("lesson=")
    after_a_restart = Visitor().send({"op": "recall_draft", "value": lecturer.part("draft")})
    assert after_a_restart.workspace.draft.exercises == lecturer.workspace.draft.exercises
    assert "cut off" in Visitor("", "data").upload(saved.encode()[:-9]).text("importer")
    assert "Output written" in compiled(latex, tmp_path)


@pytest.mark.parametrize("level", practice.LEVELS)
def test_practice_has_short_and_unique_answers_and_never_ends(level):
    visitor, seen = Visitor(f"lesson=practice{level}.7", "lessons"), set()
    for _ in range(12):
        seen.add(visitor.scene.points)
        assert not visitor.send({"op": "turn", "value": 1}).text("notice")
    assert len(seen) == 12
    for exercise in practice.practice_set(level, 7):
        best = exercise.optimum
        assert best.is_alpha_unique
        assert best.b_range[0] == best.b_range[1]
        assert max(value.denominator for value in (*best.w, best.b, *best.alpha, *best.slack)) < 10


def test_thirty_variants_are_one_handout(tmp_path):
    latex = write(Visitor(), level="3").send({"op": "download", "value": "variants"}).head["download"]["text"]
    assert len({scene.points for scene in practice.variants(3, 1)}) == latex.count(": solution") == 30
    assert "Output written" in compiled(latex, tmp_path)


def test_what_was_saved_at_version_1_still_opens():
    exercises = sheet.read_file((SAVED / "sheet-1.json").read_bytes())
    assert Visitor((SAVED / "sheet-1.link").read_text().strip(), "lessons").scene.lesson.startswith("sheet1.")
    assert sheet.named((SAVED / "sheet-1.link").read_text().strip().removeprefix("lesson=")) == exercises
    assert [one.task for one in exercises] == ["line", "numbers", "choice"]
    assert (exercises[1].given.C, exercises[1].optimum.X[-1]) == (Fraction(2, 3), (Fraction(1, 3), 0))
    for name, problems in json.loads((SAVED / "practice-1.json").read_text()).items():
        scenes = [Visitor(f"lesson={name}&step={step}", "lessons").scene for step in range(1, 6)]
        assert [[one.points.X.tolist(), one.points.y.tolist(), one.C] for one in scenes] == problems
