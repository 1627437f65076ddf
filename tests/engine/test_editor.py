from tests.visitor import Visitor

FIRST = {"index": 0, "at": [2, 2]}


def typing(axis, value):
    return FIRST | {"op": "type", "axis": axis, "value": value}


def test_a_rows_stale_controls_still_reach_its_point():
    visitor = Visitor(page="data").send(typing(0, "2.5"), typing(1, "7"), FIRST | {"op": "flip"})
    assert (visitor.scene.points.X[0].tolist(), visitor.scene.points.y[0], visitor.text("notice")) == (
        [2.5, 7],
        -1,
        "",
    )
    assert len(visitor.send(FIRST | {"op": "erase"}).scene.points) == 7
    assert "no longer there" in visitor.send(FIRST | {"op": "erase"}).text("notice")


def test_a_mistyped_cell_keeps_its_text_beside_its_error():
    panel = Visitor(page="data").send(typing(1, "2,5")).part("slot:panel")
    assert (
        'value="2,5"><small class="error" role="alert" data-bring-into-view="“2,5” is not a number' in panel
    )


def test_a_new_row_is_shown():
    visitor = Visitor("dataset=overlap&n=40", "data").send({"op": "append", "x": "1", "y": "2", "label": "1"})
    assert "Rows 41–41 of 41" in visitor.text("panel")


def test_typed_points_stay_out_of_the_address():
    for edit in (typing(0, "2.5"), {"op": "append", "x": "1", "y": "2", "label": "1"}):
        assert Visitor(page="data").send(edit).part("link") is None


def test_the_table_uses_the_class_names():
    assert Visitor("dataset=loans", "data").text("panel").count("repaid") == 5
