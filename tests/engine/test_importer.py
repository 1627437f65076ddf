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
    assert "Pick the decimal mark below" in visitor.text("importer")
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
    assert "One column is chosen twice" in visitor.pick(x="height").text("importer")
    assert visitor.scene.points == points
    assert visitor.pick(y="weight").scene.points.X.tolist() == points.X[:, ::-1].tolist()


def test_a_pick_without_a_file_asks_for_it():
    assert "Choose it again" in Visitor(page="data").pick(x="weight").text("notice")


def test_a_bad_file_that_arrives_after_its_page_was_left_is_reported():
    assert "no rows of data" in Visitor().upload(b"").text("notice")


def test_the_panel_is_not_sent_again_with_every_edit():
    assert "slot:importer" not in importing().set(C=2).frame["parts"]
