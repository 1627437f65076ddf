"""Every step of every lesson opens, says what is true, and can be finished."""

import html
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from playground.lessons import course
from playground.lessons.prose import OUT_OF_PLACE, Prose
from playground.results.analysis import Analysis
from playground.scene import edits
from playground.scene.link import write_link
from playground.scene.points import PointSet

MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"
MAX_WORDS = 80
LESSONS = course.course().lessons
STEPS = {(name, at + 1): step for name, lesson in LESSONS.items() for at, step in enumerate(lesson.steps)}


def steps(wanted=lambda step: True):
    places = [place for place, step in STEPS.items() if wanted(step)]
    return pytest.mark.parametrize("place", places, ids=[f"{name}-{number}" for name, number in places])


def analysis_of(scene):
    return Analysis(course.as_fitted(scene))


@cache
def opening(place):
    return analysis_of(course.step_scene(*place))


def prose_of(place, scene=None):
    return Prose(analysis_of(scene) if scene else opening(place), opening(place))


def revealed(place):
    return prose_of(place, course.step_scene(*place, answer=1))


def texts(step):
    answers = [text for choice in step.choices for text in (choice.text, choice.why)]
    return [step.text, step.formula, step.derivation, step.hint, *answers]


def plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", str(markup)))


def gaps(prose, sources):
    """The texts that have lost a number, or could not be filled in at all."""
    filled = map(prose.fill, sources)
    return [
        source for source, text in zip(sources, filled, strict=True) if "—" in text or text == OUT_OF_PLACE
    ]


def untrue(prose, claims):
    return [claim for claim in claims if not prose.holds(claim)]


def after(place, *actions):
    scene = opening(place).scene
    for action in actions:
        scene = edits.apply(scene, action)
    return scene


def drag(handle, *to):
    return {"op": "handle", "name": handle, "to": list(to)}


def click(*at, label):
    return {"op": "add", "points": [list(at)], "label": label}


def move(at, to):
    return {"op": "move", "index": -1, "at": list(at), "to": list(to)}


def slide(name, value):
    return {"op": "set", "name": name, "value": str(value)}


@steps()
def test_claims_hold(place):
    assert STEPS[place].claims
    assert untrue(prose_of(place), STEPS[place].claims) == []


@steps()
def test_opening_text_is_whole_and_short(place):
    step, prose = STEPS[place], prose_of(place)
    assert gaps(prose, texts(step)) == []
    assert len(plain(prose.fill(step.text)).split()) <= MAX_WORDS


@steps(lambda step: step.choices or step.goal)
def test_demonstration_shows_what_it_claims(place):
    step, prose = STEPS[place], revealed(place)
    assert step.reveal
    assert step.reveal_claims
    assert untrue(prose, step.reveal_claims) == []
    assert gaps(prose, [*texts(step), step.success]) == []


@steps(lambda step: step.choices)
def test_question_has_one_right_choice_and_reads_the_same_once_answered(place):
    step, before, answered = STEPS[place], prose_of(place), revealed(place)
    assert sum(choice.right for choice in step.choices) == 1
    assert all(choice.why for choice in step.choices)
    for text in (step.text, *(choice.text for choice in step.choices)):
        assert answered.fill(text) == before.fill(text)


@steps(lambda step: step.goal)
def test_task_is_open_at_first_and_met_by_its_solution(place):
    step = STEPS[place]
    assert step.hint
    assert step.success
    assert not prose_of(place).holds(step.goal)
    assert revealed(place).holds(step.goal)


BY_HAND = {
    ("hyperplane", 6): [drag("turn", 0.8, 2.4)],
    ("distance", 5): [drag("probe", 0.8, 0)],
    ("widest-street", 2): [drag("shift", 0.2, 0), drag("turn", -0.8, 1.8)],
    ("widest-street", 6): [click(1.5, 1.5, label=-1)],
    ("plus-minus-one", 3): [slide("times", 0.5)],
    ("worked-example", 6): [move((1, 1), (1.4, 2))],
    ("outlier", 1): [click(2.5, 2.5, label=-1)],
    ("hinge-loss", 3): [drag("shift", 1.7, 1.7), drag("turn", 0.7, 2.7), drag("widen", 2.4, 2.4)],
    ("novelty", 6): [slide("gamma", 0.5)],
}


@pytest.mark.parametrize("place", BY_HAND, ids=str)
def test_task_can_be_done_with_round_gestures(place):
    assert prose_of(place, after(place, *BY_HAND[place])).holds(STEPS[place].goal)


@steps(lambda step: step.goal)
def test_erasing_points_does_not_finish_a_task(place):
    scene = opening(place).scene
    X, y = scene.points.X, scene.points.y
    fewer = [np.arange(len(y)) != row for row in range(min(len(y), 9))]
    for kept in (*fewer, y > 0, y < 0, y == 0):
        assert not prose_of(place, scene.with_points(PointSet(X[kept], y[kept]))).holds(STEPS[place].goal)


@steps()
@pytest.mark.parametrize("upset", ["empty", "one class", "not separable"])
def test_text_survives_other_points(place, upset):
    scene = opening(place).scene
    points = {
        "empty": PointSet(),
        "one class": PointSet([(0, 0), (1, 2)], [1, 1]),
        "not separable": PointSet([(0, 0), (2, 2), (0, 2), (2, 0)], [1, 1, -1, -1]),
    }[upset]
    prose = prose_of(place, scene.with_points(points))
    assert [text for text in texts(STEPS[place]) if prose.fill(text) == OUT_OF_PLACE] == []


@steps()
def test_links_round_trip(place):
    name, number = place
    for answer in range(1 + bool(STEPS[place].reveal)):
        scene = course.read_lesson_link(f"lesson={name}&step={number}&answer={answer}")
        assert scene == course.step_scene(name, number, answer)
        assert course.read_lesson_link(write_link(scene)) == scene


@pytest.mark.parametrize("name", LESSONS)
def test_lesson_ends_in_a_question_or_a_task(name):
    last = LESSONS[name].steps[-1]
    assert last.choices or last.goal


def test_right_answers_are_not_always_in_one_place():
    places = [at for step in STEPS.values() for at, choice in enumerate(step.choices) if choice.right]
    assert np.bincount(places).max() <= len(places) / 2


def test_jiggling_defeats_the_grazing_line_first():
    jiggled = [
        analysis_of(after(("widest-street", 3), *[{"op": "jiggle"}] * presses)) for presses in (1, 2, 3)
    ]
    assert any(analysis.own.errors for analysis in jiggled)
    assert not any(analysis.pinned.errors for analysis in jiggled)


def test_a_nudge_turns_the_line_far_more_at_a_large_C():
    nudged = analysis_of(after(("what-c-does", 3), move((1.8, 1.8), (1.6, 1.8))))
    small, large = (abs(np.degrees(np.arctan2(*nudged.at(C=C).fit.w)) - 45) for C in (0.1, 100))
    assert small < 3
    assert large > 15


@pytest.mark.parametrize(
    ("place", "settings", "shares"),
    [
        (("what-c-does", 4), {}, [48, 50, 4, 12.1, 4, 15.3, 0, 16.1, 0, 20.2, 0, 20.2]),
        (("kernel-trick", 6), {}, [1.7, 5.1]),
        (("kernel-trick", 6), {"gamma": "100"}, [0, 38.5]),
        (("novelty", 4), {"gamma": "10"}, [0, 77.5]),
    ],
)
def test_fresh_points_expose_overfitting(place, settings, shares):
    """Each pair is the percentage wrong among the training points, then among fresh ones."""
    formula = prose_of(place, opening(place).scene.with_settings(settings)).fill(STEPS[place].formula)
    assert list(map(float, re.findall(r"([\d.]+)%", formula))) == pytest.approx(shares, abs=0.11)


def test_keeping_only_support_vectors_moves_nothing():
    kept = analysis_of(after(("dual", 3), {"op": "keep_support"}))
    assert (kept.n, kept.pin_verdict) == (2, "nothing")


def test_manual_links_to_every_lesson_and_only_to_real_steps():
    links = re.findall(r"/lessons\?(lesson=[^\s)\"`]+)", MANUAL.read_text(encoding="utf-8"))
    assert {course.read_lesson_link(link).lesson for link in links} == set(LESSONS)


def test_example_in_the_manual_is_a_working_lesson(tmp_path, monkeypatch):
    (example,) = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "13-example.toml").write_text(example, encoding="utf-8")
    monkeypatch.setattr(course, "CONTENT", tmp_path)
    monkeypatch.setattr(course, "course", course.course.__wrapped__)
    lesson = course.course().lessons["example"]
    assert lesson.steps[-1].choices
    for number, step in enumerate(lesson.steps, 1):
        start, shown = (analysis_of(course.step_scene("example", number, answer)) for answer in (0, 1))
        assert untrue(Prose(start, start), step.claims) == []
        assert untrue(Prose(shown, start), step.reveal_claims) == []
        assert gaps(Prose(start, start), texts(step)) == []
