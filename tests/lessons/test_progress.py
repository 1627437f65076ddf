from tests.visitor import Visitor

NEXT, BACK = ({"op": "turn", "value": by} for by in (1, -1))


def reading(link):
    return Visitor(link, "lessons")


def test_answers_and_solved_tasks_are_kept_between_steps():
    visitor = reading("lesson=outlier").send({"op": "add", "points": [[2.5, 2.5]], "label": -1})
    visitor.send({"op": "lesson", "value": "outlier", "step": 6}, {"op": "answer", "value": 1}, BACK, NEXT)
    assert "✗ Not quite" in visitor.text("lesson")
    assert "6. One outlier (1/2)" in visitor.text("lesson")
    assert "✓ Done" in visitor.send({"op": "lesson", "value": "outlier"}).text("lesson")
    assert visitor.part("progress") == {"outlier 1": 1, "outlier 6": 1}


def test_being_shown_is_not_solving():
    assert reading("lesson=outlier").send({"op": "answer", "value": 1}).part("progress") == {}


def test_recalled_answers_come_back_but_not_in_front_of_a_hall():
    recall = {"op": "recall", "value": {"outlier 6": 2, "outlier 1": "x", "gone 3": 1}}
    assert "✓ Right" in reading("lesson=outlier&step=5").send(recall, NEXT).text("lesson")
    assert "✓ Right" not in reading("lesson=outlier&step=5&present=on").send(recall, NEXT).text("lesson")
    forgotten = reading("lesson=outlier&step=5").send(recall, {"op": "forget"}, NEXT)
    assert (forgotten.scene.answer, forgotten.part("progress")) == (0, {"outlier 6": 0, "gone 3": 0})


def test_reset_asks_the_question_again():
    visitor = reading("lesson=outlier&step=6").send({"op": "answer", "value": 2}, {"op": "reset"}, BACK, NEXT)
    assert (visitor.scene.answer, visitor.part("progress")) == (0, {"outlier 6": 0})


def test_a_rehearsed_or_forgotten_answer_stays_away():
    visitor = reading("lesson=outlier&step=6").send({"op": "answer", "value": 1})
    answered = visitor.part("link")
    assert visitor.send(BACK).set(present="on").send(NEXT).scene.answer == 0
    visitor.set(present="off").send(BACK, {"op": "forget"}, {"op": "open", "link": answered})
    assert (visitor.scene.step, visitor.scene.answer) == (6, 0)
