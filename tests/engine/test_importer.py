import re

import pytest

from playground.scene.file import write_file
from playground.scene.link import read_link
from tests.visitor import Visitor

PETS = b"weight,height,age,kind,home\n4,24,1,cat,a\n30,58,2.5,dog,b\n3,25,7,cat,b\n12,41,3,dog,a\n1,9,4,owl,a"
PIECE = {"op": "file", "name": "", "size": 6, "offset": 0, "data": "YWJj", "more": True}


def importing(data=PETS, **options):
    return Visitor(page="data").upload(data, **options)


@pytest.mark.parametrize("piece", [1, 7, len(PETS)])
def test_a_file_in_any_pieces_is_one_private_undo_step(piece):
    visitor = importing(piece=piece).pick(label="kind")
    assert "4 points read: 2 “cat” as class +1 and 2 “dog”" in visitor.text("importer")
    assert visitor.part("link") is None
    assert importing(piece=piece).send({"op": "undo"}).head["fit"]["n"] == 8


def test_picks_change_the_points():
    visitor = importing().pick(label="kind", y="age", positive="dog")
    assert (visitor.scene.y, visitor.scene.plus, visitor.scene.minus) == ("age", "dog", "cat")
    assert visitor.pick(negative="").scene.points.y.tolist() == [-1, 1, -1, 1, -1]
    assert visitor.pick(label="home").scene.plus == "a"


def test_another_reading_forgets_columns_that_it_may_not_have():
    visitor = importing(b"7,8,9\n1.5,2,0\n2.5,3,1\n4,1,0\n6,0,1").pick(header="names")
    assert (visitor.scene.x, visitor.pick(header="data").scene.x) == ("7", "Column 1")


def test_ambiguous_numbers_wait_for_the_decimal_mark():
    visitor = importing(b"a;b;class\n1,234;1;x\n5,678;2;y\n2,345;4;x")
    assert "Say whether the decimal mark" in visitor.text("importer")
    assert visitor.pick(decimal=",").scene.points.X[0, 0] == 1.234


def test_a_scene_file_opens_whole():
    scene = read_link("dataset=loans&C=3&probe=50,0.5")
    visitor = importing(write_file(scene).encode())
    assert (visitor.scene.points, visitor.scene.C, visitor.scene.probe) == (scene.points, 3, (50, 0.5))


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ([PIECE | {"size": 10**9, "data": ""}], "larger than the limit of 20 MB"),
        ([PIECE | {"offset": 3, "more": False}], "did not arrive whole"),
        ([PIECE | {"more": False}], "did not arrive whole"),
        ([PIECE | {"data": "?"}], "did not arrive whole"),
        ([PIECE | {"size": 0, "data": "", "more": False}], "no rows of data"),
    ],
)
def test_a_file_that_cannot_be_used_leaves_the_scene(edits, says):
    visitor = Visitor(page="data").send(*edits)
    assert says in visitor.text("importer")
    assert visitor.head["fit"]["n"] == 8


def test_a_bad_pick_leaves_the_points_and_can_be_mended():
    visitor = importing().pick(label="kind")
    points = visitor.scene.points
    assert "not a number in “home”" in visitor.pick(x="home").text("importer")
    assert visitor.scene.points == points
    assert "4 points read" in visitor.pick(x="weight").text("importer")


def test_picking_the_other_axis_swaps_the_two():
    visitor = importing().pick(label="kind")
    points = visitor.scene.points
    assert visitor.pick(x="height").scene.points.X.tolist() == points.X[:, ::-1].tolist()


def test_a_pick_without_a_file_asks_for_it():
    assert "Choose it again" in Visitor(page="data").pick(x="weight").text("notice")


def test_a_bad_file_that_arrives_after_its_page_was_left_is_reported():
    assert "no rows of data" in Visitor().upload(b"").text("notice")


def test_the_panel_is_not_sent_again_with_every_edit():
    assert "slot:importer" not in importing().set(C=2).frame["parts"]


ADD = {"op": "add", "points": [[9, 9]], "label": 1}


def chosen(visitor):
    return dict(
        re.findall(
            r'(?s)"name":"(\w+)"}\'>(?:(?!</select).)*?value="([^"]*)" selected',
            visitor.part("slot:importer"),
        )
    )


def test_a_pick_keeps_the_settings_and_says_what_it_drops():
    visitor = importing().pick(label="kind").set(C=7, standardise="on", gamma=3).send(ADD)
    assert "You have edited or held out some of these points" in visitor.text("importer")
    assert len(visitor.pick(decimal=".").scene.points) == 5
    scene = visitor.pick(y="age").scene
    assert (scene.C, scene.standardise, scene.gamma, len(scene.points)) == (7, True, 3, 4)
    assert "without your edits to the points. Undo brings them back" in visitor.text("importer")
    assert len(visitor.send({"op": "undo"}).scene.points) == 5


def test_the_panel_follows_undo_and_redo():
    visitor = importing().pick(label="kind").pick(y="age")
    assert (chosen(visitor)["y"], chosen(visitor.send({"op": "undo"}))["y"]) == ("age", "height")
    while visitor.workspace.history.past:
        visitor.send({"op": "undo"})
    assert "no longer shows this file's points" in visitor.text("importer")
    assert ("points read" in visitor.text("importer"), chosen(visitor)) == (False, {})
    assert "points read" in visitor.send({"op": "redo"}).text("importer")
    assert visitor.send({"op": "load", "value": "xor"}, {"op": "reread_file"}).scene.y == "age"


def test_the_file_and_its_pickers_outlast_another_page():
    visitor = importing().pick(label="kind")
    for visitor.page in ("play", "data"):
        visitor.send()
    assert (chosen(visitor)["label"], visitor.pick(y="age").scene.y) == ("kind", "age")


def test_rows_pasted_again_are_read_as_before():
    visitor = (
        importing(name="").pick(label="kind", y="age").set(C=7).upload(PETS + b"\n5,20,9,cat,a", name="")
    )
    assert (visitor.scene.y, visitor.scene.C, len(visitor.scene.points)) == ("age", 7, 5)


def test_the_preview_marks_the_chosen_columns_wherever_they_are():
    header = ",".join(f"c{at}" for at in range(60))
    rows = [",".join(str(row * at + 0.5) for at in range(59)) + f",{row % 2}" for row in range(4)]
    panel = importing("\n".join([header, *rows]).encode()).pick(y="c45").part("slot:importer")
    assert re.findall(r'"chosen"><small>(\w+)</small>(\w+)', panel) == [
        ("Across", "c1"),
        ("Up", "c45"),
        ("Label", "c59"),
    ]


@pytest.mark.parametrize("data", [b"a,b\n1,5\n2,3\n4,4", b"a,b,kind\n1,5,u\n2,3,u\n4,4,u"])
def test_points_without_two_classes_lead_to_the_one_class_svm(data):
    visitor = importing(data)
    assert "The one-class SVM needs none" in visitor.text("importer")
    visitor.send({"op": "go", "value": "kernels", "kernel": "one-class"}).page = "kernels"
    assert "Labels are ignored" in visitor.send().text("caption")


def test_the_report_names_an_encoding_that_is_not_unicode():
    visitor = importing("a,b,class\n1,2,合格\n2,3,不合格\n3,5,合格".encode("cp932"))
    assert "read as Windows-1252" in visitor.text("importer")
    assert {visitor.pick(encoding="cp932").scene.plus, visitor.scene.minus} == {"合格", "不合格"}


@pytest.mark.parametrize("margin", ["soft", "hard"])
@pytest.mark.parametrize(
    "names", [("1", "0"), ("yes", "no"), ("positive", "negative"), ("می\u200cرود", "نه")]
)
def test_a_saved_csv_brings_its_class_names_back(names, margin):
    rows = zip([(0, 0), (2, 2), (0, 2), (2, 0)], [names[0]] * 2 + [names[1]] * 2, strict=True)
    visitor = importing("\n".join(["a,b,class", *(f"{a},{b},{name}" for (a, b), name in rows)]).encode())
    saved = visitor.set(margin=margin).send({"op": "download", "value": "csv"}).head["download"]["text"]
    again = importing(saved.encode()).scene
    assert (again.plus, again.minus) == (visitor.scene.plus, visitor.scene.minus) == names
    assert again.points == visitor.scene.points


def test_other_pasted_rows_are_guessed_afresh():
    visitor = importing(b"a,b\n1,2.5\n3,4.5\n6,1.5", name="").pick(header="names")
    assert visitor.upload(b"1,2,u\n3,4,v\n5,1,u", name="").scene.points.y.tolist() == [1, -1, 1]


def test_another_encoding_keeps_the_classes_on_their_sides():
    visitor = importing("a,b,class\n1,2,合格\n2,3,不合格\n3,5,合格".encode("cp932"))
    labels = visitor.send({"op": "add", "points": [[9, 9]], "label": 1}).scene.points.y.tolist()
    assert visitor.pick(encoding="cp932").scene.points.y.tolist() == labels
    assert {visitor.scene.plus, visitor.scene.minus} == {"合格", "不合格"}


def test_all_the_rest_stays_when_class_plus_one_changes():
    assert importing().pick(label="kind", negative="", positive="owl").scene.points.class_sizes == (1, 4)
