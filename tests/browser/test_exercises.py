import pytest


def set_exercise(app, title, task):
    app.press("Share").press("Set an exercise…").type("Title", title)
    app.page.get_by_role("textbox", name="Prompt").fill("Find $w$, **exactly**.")
    app.page.get_by_label("Task").select_option(task)
    return app.press("Add to the sheet")


def test_a_lecturer_sets_a_sheet_and_a_student_does_it(tab, tmp_path):
    lecturer = set_exercise(tab().open("/?dataset=outlier"), "The line", "line").press("Close")
    lecturer.page.reload()
    set_exercise(lecturer.ready(), "Who holds it?", "support")
    assert "The line" in lecturer.text("sheet")
    (tmp_path / "sheet.json").write_bytes(lecturer.download("Sheet file"))

    student = tab().open(lecturer.page.get_by_test_id("link").input_value().removeprefix(lecturer.url))
    assert student.fit["w"] is None
    assert "cheaper one exists" in student.press("Check").text("verdict")
    student.type("Your w₁", "2/3").type("Your w₂", "2/3").type("Your b", "-7/3")
    assert "Right" in student.press("Check").text("verdict")
    assert "The active constraints" in student.press("Show the worked solution").text("solution")
    assert "reply" not in student.address
    student.page.reload()
    assert "Answer" in student.ready().text("answer")

    student.go("Your data", "data").page.locator("input[type=file]").set_input_files(tmp_path / "sheet.json")
    student.page.wait_for_selector(".svm[data-page=lessons]")
    student.settle().press("Next ›")
    for at in ((2, 2), (2, 3), (3, 2), (1, 1), (0, 0), (0, 0), (2.5, 2.5)):
        student.click(*at)
    assert "Right" in student.press("Check").text("verdict")


def test_the_solution_follows_a_drag(app):
    before = app.open("/?dataset=outlier").press("Solution").text("solution")
    app.drag((2.5, 2.5), (1.8, 1.8), release=False)
    app.page.wait_for_function(
        "document.querySelector('[data-testid=solution]').textContent.includes('6.48')"
    )
    app.page.mouse.up()
    assert app.press("Undo").text("solution") == before


def test_a_presented_solution_is_larger_than_on_a_desk(app):
    def text_size():
        equation = app.page.get_by_test_id("solution").get_by_role("listitem").first
        return equation.evaluate("it => parseFloat(getComputedStyle(it).fontSize)")

    app.open("/?dataset=outlier").press("Solution")
    on_a_desk = text_size()
    app.press("Present")
    assert text_size() > on_a_desk


@pytest.mark.parametrize("press", [0, 120])
def test_a_copied_link_has_what_was_just_typed(tab, press):
    app = tab(permissions=["clipboard-read", "clipboard-write"]).open().press("Share")
    app.page.get_by_role("textbox", name="App address").fill("my-svm.example")
    app.page.get_by_role("button", name="Copy the link").click(delay=press)
    app.page.get_by_role("button", name="Copied").wait_for()
    assert app.page.evaluate("navigator.clipboard.readText()").startswith("https://my-svm.example/?v=1")
