"""A lecturer's own lesson files."""

import shutil
from functools import cache

import pytest

from playground.lessons import course
from playground.lessons.lesson import try_out
from tests.visitor import Visitor

STEP = (
    """[[steps]]\ntitle = "One"\nscene = "dataset=outlier"\ntext = "w·x + b, for $5 or $6 <sup>2</sup>"\n"""
)
GOOD = f'title = "Mine"\n{STEP}'


@pytest.fixture
def install(tmp_path, monkeypatch):
    shutil.copy(course.CONTENT / "06-outlier.toml", tmp_path)
    monkeypatch.setattr(course, "CONTENT", tmp_path)
    monkeypatch.setattr(course, "course", cache(course.course.__wrapped__))
    return lambda text, name="13-mine.toml": (tmp_path / name).write_text(text, encoding="utf-8-sig")


def test_the_built_in_lessons_have_no_mistakes():
    assert course.course().mistakes == []
    assert {path.stem for path in course.CONTENT.glob("*.toml")} >= course.BUILT_IN
    for lesson in course.course().lessons.values():
        try_out(lesson)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("title = ", "it cannot be read: Invalid value"),
        (STEP, "field “title” is missing"),
        ('title = "a"\nsteps = []', "it has no steps"),
        ('title = "a"\nsteps = [1]', "step 1: it is not a table"),
        (GOOD + STEP + 'formla = "x"', "step 2: field “formla”: there is no such field"),
        (GOOD + STEP.replace("outlier", "outlyer"), "step 2: field “scene”: For dataset, “outlyer”"),
        (GOOD + 'reveal = "C=-1"', "step 1: field “reveal”: For C"),
        (GOOD + 'controls = "margin"', "step 1: field “controls”: it must be a list"),
        (GOOD + 'tools = ["pen"]', "step 1: field “tools”: it must list some of move"),
        (GOOD + 'goal = "fit.errors =="', "step 1: field “goal”"),
        (
            GOOD + 'hint = "{% if own %}{{ fit.w|vector }}{% endif %}"',
            "step 1: field “hint”: No filter named 'vector'",
        ),
        (GOOD + r"formula = '\(\fraq{1}{2}\)'", "step 1: field “formula”: the formula"),
        (GOOD + r"formula = '\(x^2'", "step 1: field “formula”: a formula that opens"),
        (GOOD + '[[steps.choices]]\ntext = "a"', "step 1: field “choices”: field “why” is missing"),
    ],
)
def test_a_file_with_a_mistake_is_skipped_and_named(install, text, named):
    install(text)
    shown = Visitor("", "lessons").text("lesson")
    assert f"13-mine.toml was skipped: {named}" in shown
    assert "Task: break the hard margin" in shown


def test_a_clashing_name_does_not_replace_a_built_in_lesson(install):
    install(GOOD, "00-outlier.toml")
    shown = Visitor("lesson=outlier", "lessons").text("lesson")
    assert "00-outlier.toml was skipped: 06-outlier.toml already has the name" in shown
    assert "Task: break the hard margin" in shown


def test_a_lesson_in_plain_text_keeps_its_words_and_all_the_tools(install):
    install(GOOD + 'goal = "now.n > 9"\ncontrols = ["margin", "shape", "jiggle"]')
    visitor = Visitor("lesson=mine", "lessons")
    assert "w·x + b, for $5 or $6 <sup>2</sup>" in visitor.part("slot:lesson")
    assert "Show me" not in visitor.text("lesson")
    assert (visitor.head["tool"], "Erase" in visitor.text("toolbar")) == ("add", True)
