"""Long tables are read a batch at a time, and what is odd in them may lie anywhere."""

import numpy as np
import pytest

from playground.data.tables import AmbiguousNumbers, TableError, read_points
from playground.data.tables.store import BATCH_ROWS

PLACES = [BATCH_ROWS - 2, BATCH_ROWS - 1, BATCH_ROWS, 3 * BATCH_ROWS - 1, 4_000]


@pytest.fixture
def read(tmp_path):
    def read(at, *odd, row="{0}.25,{0}.5,{1}", header="a,b,label"):
        rows = [row.format(number % 997, "xy"[number % 2]) for number in range(4_000)]
        (path := tmp_path / "long.csv").write_text("\n".join([header, *rows[:at], *odd, *rows[at:]]))
        return read_points(path)

    return read


@pytest.mark.parametrize("at", PLACES)
@pytest.mark.parametrize("odd", ["", " , , ", "# a remark, 1, 2", "-----"])
def test_what_is_no_row_changes_nothing(read, at, odd):
    points = read(at, odd)
    assert (points.X.tolist(), points.dropped) == (read(0).X.tolist(), {})


@pytest.mark.parametrize("at", PLACES)
@pytest.mark.parametrize(
    ("cell", "value"),
    [(" 7 ", 7), ("(7)", -7), ("−7.5", -7.5), (".5", 0.5), ("1e3", 1e3), ('"1,234.5"', 1234.5)],
)
def test_one_cell_in_another_style(read, at, cell, value):
    assert read(at, f"{cell},1,x").X[at].tolist() == [value, 1]


@pytest.mark.parametrize("at", PLACES)
@pytest.mark.parametrize(
    ("odd", "reason"),
    [
        ("NA,1,x", "no value in “a”"),
        ("1_000,1,x", "not a number in “a”"),
        ("5 kg,1,x", "not a number in “a”"),
        ("1e999,1,x", "infinite value in “a”"),
        ("1,2,x,4", "more cells than the table has columns"),
    ],
)
def test_one_bad_row(read, at, odd, reason):
    points = read(at, odd)
    assert (len(points.y), points.dropped) == (4_000, {reason: 1})


@pytest.mark.parametrize("at", PLACES)
def test_messages_count_lines_past_blank_ones_and_cells_of_two(read, at):
    with pytest.raises(TableError, match=f"line {at + 5:,} does not end"):
        read(at, '1,2,"x', 'x"', "", '1,2,"x')
    with pytest.raises(AmbiguousNumbers, match=f"line {at + 3:,},"):
        read(at, "", "1.234;1;x", row="{0};{0};{1}", header="a;b;label")


def test_a_second_decimal_mark_that_the_sample_missed_is_still_noticed(read):
    with pytest.raises(AmbiguousNumbers, match=r"1\.234"):
        read(3_001, '"2,5",1,x', "1.234,1,x")


def test_decimal_commas(read):
    assert np.array_equal(read(0, row="{0},25;{0},5;{1}", header="a;b;label").X, read(0).X)


def test_totals_across_the_end_of_a_batch(tmp_path):
    rows = [f"r{number},{number}.5,1.5,{number % 2}" for number in range(BATCH_ROWS - 1)]
    (path := tmp_path / "a.csv").write_text("\n".join(["name,a,b,label", *rows, "Total,9,9,1", "Mean,9,9,1"]))
    assert read_points(path).dropped == {"a total or average below the table": 2}
