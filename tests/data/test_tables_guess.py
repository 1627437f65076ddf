"""The guess of columns and classes, and the points that a choice gives."""

import numpy as np
import pytest

from playground.data.tables import REST, TableError, read_table
from playground.data.tables.points import Selection
from tests.data.helpers import chosen

PETS = read_table(b"a,b,kind\n1.5,2,dog\n3,4,cat\n5,1,Dog\n2,8,fox\n0,3,cat\n7,7,dog\n")


def sizes(table):
    names, codes = table.labels(2)
    return [(name, (codes == code).sum()) for code, name in enumerate(names)]


def table_of(header, *columns):
    rows = [",".join(map(str, row)) for row in zip(*columns, strict=True)]
    return read_table("\n".join([header, *rows]).encode())


A = [0.5, 3.1, 2.2, 9.4, 1.5, 6.6, 4.7, 8.8]
B = A[::-1]
BITS = [0, 1] * 4
CODES = [842302, 84517, 9300903, 5348301, 43786, 844359, 71202, 98100]


@pytest.mark.parametrize(
    ("header", "first"),
    [
        *[(f"{name},a,b,c", CODES) for name in ("ID", "PassengerId", "sample_no", "#", "", "Unnamed: 0")],
        ("n,a,b,c", range(1, 9)),
        ("", range(8)),
        ("", CODES),
    ],
)
def test_an_id_is_not_the_guess(header, first):
    assert chosen(table_of(header, first, A, B, BITS)) == (1, 2, 3, "1", "0")


def test_a_named_id_is_not_even_the_last_resort():
    table = table_of("id,a,c", range(8), A, BITS)
    with pytest.raises(TableError, match="two columns of numbers"):
        chosen(table)
    assert chosen(table, x="id") == (0, 1, 2, "1", "0")


def test_a_coordinate_may_count_up():
    assert chosen(table_of("hours,score,c", range(8), A, BITS)) == (0, 1, 2, "1", "0")


@pytest.mark.parametrize(
    ("header", "columns", "expected"),
    [
        ("Class,a,b,sex", (BITS, A, B, "mf" * 4), (1, 2, 0)),
        ("y,x1,x2,flag", (BITS, A, B, BITS), (1, 2, 0)),
        ("x,y,z", (BITS, [0, 0, 1, 1] * 2, [0, 1, 1, 0] * 2), (0, 1, 2)),
        ("name,a,b,won", ("abcdefgh", A, B, BITS), (1, 2, 3)),
        ("", (BITS, A, B), (1, 2, 0)),
        ("k,a,b,c", ([7] * 8, A, B, BITS), (1, 2, 3)),
    ],
)
def test_columns(header, columns, expected):
    selection = chosen(table_of(header, *columns))
    assert (selection.x, selection.y, selection.label) == expected


@pytest.mark.parametrize(
    "pair", [("1", "0"), ("1", "-1"), ("yes", "no"), ("TRUE", "FALSE"), ("+", "-"), ("spam", "not spam")]
)
def test_natural_class_is_positive(pair):
    for labels in (pair, pair[::-1]):
        selection = chosen(table_of("a,b,c", A, B, labels * 4))
        assert (selection.positive, selection.negative) == pair


def test_classes_merge_spellings_and_are_sorted():
    assert sizes(PETS) == [("cat", 2), ("dog", 3), ("fox", 1)]
    table = table_of("a,b,c", A, B, ["10", "+1", "1.0", "1", "2", "NA", "-0", "0"])
    assert sizes(table) == [("0", 2), ("1", 3), ("2", 1), ("10", 1)]
    assert chosen(table, positive=1.0, negative=np.int64(10)) == (0, 1, 2, "1", "10")


def test_two_largest_classes_or_the_rest():
    assert chosen(PETS) == (0, 1, 2, "cat", "dog")
    assert chosen(PETS, negative=REST).negative is None
    assert chosen(PETS, negative="cat").positive == "dog"
    found = Selection(PETS).points(positive="fox")
    assert (found.y.tolist(), found.negative_name) == ([-1, -1, -1, 1, -1, -1], "the rest")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"x": "z"}, "no column “z”. Choose from “a”, “b”, “kind”"),
        ({"x": 3}, "from 0 to 2"),
        ({"x": 0, "y": 0}, "chosen twice"),
        ({"positive": "cow"}, "no class “cow”"),
        ({"positive": "cat", "negative": "CAT"}, "both sides"),
        ({"x": "kind", "y": "a", "label": "b"}, "not a number in “kind”"),
    ],
)
def test_bad_choice(given, message):
    with pytest.raises(TableError, match=message):
        Selection(PETS, *map(given.get, ("x", "y", "label"))).points(
            given.get("positive"), given.get("negative")
        )


def test_names_are_unique():
    assert table_of("a,a,,c", A, B, A, BITS).columns == ["a", "a (2)", "Column 3", "c"]


@pytest.mark.parametrize(("scale", "expected"), [(1, False), (5, False), (50, True), (1e307, True)])
def test_standardising_is_suggested_for_unlike_ranges(scale, expected):
    table = table_of("a,b,c", A, [scale * b for b in B], BITS)
    assert Selection(table).points().suggest_standardising is expected


def exported(names, X, y):
    classes = {1: "up", -1: "'=down"}
    rows = [f"{a!r},{b!r},{s},{classes[s]},0.5,0.0,0.0,free" for (a, b), s in zip(X, y, strict=True)]
    return read_table("\n".join([f"{names},label,class,score,slack,alpha,role", *rows]).encode("utf-8-sig"))


@pytest.mark.parametrize("names", ["x,y", "id,label", "1,2", "'=a,class", "# n,b"])
def test_export_loads_back_exactly(names):
    rng = np.random.default_rng(0)
    X = (rng.normal(size=(200, 2)) * 10.0 ** rng.integers(-300, 300, (200, 2))).tolist()
    X += [[1.234, 5e-324], [1.7976931348623157e308, -1.7976931348623157e308]]
    y = [1, -1] * 101
    table = exported(names, X, y)
    assert chosen(table) == (0, 1, 2, "1", "-1")
    found = Selection(table).points()
    assert (found.X.tolist(), found.y.tolist()) == (X, y)
    assert [found.x_name, found.y_name] == names.lstrip("'").split(",")
    assert (found.positive_name, found.negative_name) == ("up", "=down")


def test_export_of_one_class_loads_back():
    table = exported("x,y", [[1.0, 2.0]], [-1])
    assert Selection(table).points().y.tolist() == [-1]
