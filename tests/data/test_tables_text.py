"""Text as people save it gives the same points as a clean file."""

import io
import subprocess
import sys

import numpy as np
import pytest
from scipy.io import arff

from playground.data.tables import AmbiguousNumbers, TableError, read_points, read_table
from playground.data.tables.points import Selection
from tests.data.helpers import preview

BODY = "1.5,2000.25,yes\n-3,4.5,no\n5.25,6,yes\n7,-8.5,no\n"
CLEAN = "width,height,ok\n" + BODY
X = [[1.5, 2000.25], [-3, 4.5], [5.25, 6], [7, -8.5]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def points(text, **options):
    table = read_table(text if isinstance(text, bytes) else text.encode(), **options)
    return Selection(table).points()


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", " \t  "),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "stray spaces": CLEAN.replace(",", " , "),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("2000", "2.000"),
    "thousands spaces": GERMAN.replace("2000", "2\xa0000"),
    "thousands commas": CLEAN.replace("2000.25", '"2,000.25"'),
    "typographic minus": CLEAN.replace("-", "−").replace(",", "\t"),
    "accounting minus": CLEAN.replace("-3", "(3)").replace("-8.5", "8.5-"),
    "units": "width,height,ok\n1.5 cm,$2000.25,yes\n-3 cm,$4.5,no\n5.25 cm,$6,yes\n7 cm,-$8.5,no\n",
    "label spellings": CLEAN.replace("yes", "YES.", 1).replace("no", " No", 1),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "mac lines": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "title": "Survey, spring 2020\n\n" + CLEAN,
    "three-word title": "My own data\n" + CLEAN.replace(",", " "),
    "notes with numbers": "Rows,4,\n12,2020,\n" + CLEAN,
    "group headings": "size,size,result\n" + CLEAN,
    "comments": "# made by: me\n" + CLEAN + "# 9,9,yes\n",
    "numpy header": "# " + CLEAN.replace(",", " "),
    "separator hint": "sep=;\n" + GERMAN,
    "markdown": "```\n|width|height|ok|\n|---|---|---|\n"
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.split())
    + "```",
    "r row names": '"width" "height" "ok"\n'
    + "".join(f'"{n}" {line.replace(",", " ")}\n' for n, line in enumerate(BODY.split(), 1)),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
}


@pytest.mark.parametrize("quirk", SAME_AS_CLEAN)
def test_same_points_as_the_clean_file(quirk):
    found = points(SAME_AS_CLEAN[quirk])
    assert found.X.tolist() == X
    assert found.y.tolist() == [1, -1, 1, -1]
    assert (found.x_name, found.y_name, found.dropped) == ("width", "height", {})


@pytest.mark.parametrize("above", ["", "Survey\n", "Survey,,\n"])
def test_no_header(above):
    found = points(above + BODY)
    assert (found.X.tolist(), found.x_name, found.y_name) == (X, "Column 1", "Column 2")


def test_first_row_without_numbers_is_not_a_header():
    assert points("NA,NA,yes\n" + BODY).dropped == {"no value in “Column 1”": 1}


@pytest.mark.parametrize("header", ["2019,2020,class", "0,1,2", "2019,2020,ok"])
def test_header_of_numbers(header):
    found = points(f"{header}\n{BODY}")
    assert (found.X.tolist(), found.x_name) == (X, header.split(",")[0])


def test_whole_numbers_in_the_first_row_are_data():
    assert len(points("0,1,1\n1,1,1\n0,0,-1\n1,0,-1\n").y) == 4
    assert len(points("0,1,yes\n1,1,no\n0,0,no\n1,0,no\n").y) == 4


def test_header_can_be_dictated():
    assert points("7,3,yes\n" + BODY, header=True).x_name == "7"
    assert preview(read_table(CLEAN.encode(), header=False), 1) == [["width", "height", "ok"]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_names_survive_the_encoding(encoding):
    found = points(GERMAN.replace("width", "Größe").replace("yes", "Käfer").encode(encoding))
    assert (found.x_name, found.positive_name) == ("Größe", "Käfer")


@pytest.mark.parametrize("name", ["año", "µm", "€", "Ação", "blå", "espèce"])
def test_a_few_western_accents(name):
    assert points(CLEAN.replace("width", name).encode("cp1252")).x_name == name


@pytest.mark.parametrize(
    ("encoding", "name", "label"),
    [("cp1250", "šířka", "síť"), ("cp1251", "длина", "кот"), ("cp932", "長さ", "猫"), ("gbk", "长度", "猫")],
)
def test_other_code_pages_give_the_same_points(encoding, name, label):
    found = points(GERMAN.replace("width", name).replace("yes", label).encode(encoding))
    assert (found.X.tolist(), found.y.tolist()) == (X, [1, -1, 1, -1])


def test_short_utf8_is_not_taken_for_a_code_page():
    assert points("3.5\t1.9\t−1\n7.5\t−1.5\t1\n2.1\t−0.4\t−1\n").X[:, 1].tolist() == [1.9, -1.5, -0.4]


def test_dropped_rows_are_counted_by_reason():
    found = points(CLEAN + "NA,1,yes\n1,,no\n1,abc,no\ninf,1,no\n1,1,\n1,5,2,no\n1,1,maybe\nTotal,9,no\n")
    assert found.X.tolist() == X
    assert found.dropped == {
        "no value in “width”": 1,
        "no value in “height”": 1,
        "not a number in “height”": 1,
        "infinite value in “width”": 1,
        "no label in “ok”": 1,
        "more cells than the table has columns": 1,
        "in another class": 1,
        "a total or average below the table": 1,
    }


def test_a_class_called_average_is_not_a_total():
    assert points("grade,a,b\nAverage,1,5\nGood,4,2\nGood,2,2\nAverage,3,3\n").dropped == {}


def test_short_row_of_spaced_text_does_not_shift():
    found = points("1 2 3 0\n4 5 6 1\n7 8 1\n2 2 2 0\n")
    assert found.dropped == {"fewer cells than the table has columns": 1}


def test_mixed_units_are_not_merged():
    assert points("a,b,c\n5 cm,1,u\n7 cm,4,v\n6 mm,2,v\n").dropped == {"not a number in “a”": 1}


AMBIGUOUS = b"a\tb\tc\tlabel\n1,234\t5\t9\tu\n2,500\t3\t2\tv\n"


def test_ambiguous_numbers_are_refused_only_when_chosen():
    with pytest.raises(AmbiguousNumbers, match=r"“1,234” in column “a”, line 2, could be 1234 or 1\.234"):
        points(AMBIGUOUS)
    table = read_table(AMBIGUOUS)
    assert Selection(table, "b", "c").points().X.tolist() == [[5, 9], [3, 2]]


@pytest.mark.parametrize(("mark", "expected"), [(".", [1234, 2500]), (",", [1.234, 2.5])])
def test_decimal_mark_comes_from_the_user_or_another_column(mark, expected):
    assert points(AMBIGUOUS, decimal=mark).X[:, 0].tolist() == expected
    assert points(AMBIGUOUS.replace(b"\t9", f"\t9{mark}5".encode())).X[:, 0].tolist() == expected


def test_three_decimals_are_ambiguous_only_beside_semicolons():
    text = "1.234,5,u\n2.500,3,v\n"
    assert points(text).X[:, 0].tolist() == [1.234, 2.5]
    with pytest.raises(AmbiguousNumbers):
        points(text.replace(",", ";"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no rows"),
        (b"x,y,label\n", "no rows"),
        (CLEAN.replace("no", '"no', 1), "line 3 does not end"),
        ("x,y,label\n1,5,2,5,a\n3,5,4,5,b\n", "header on line 1 has 3 cells, but line 3 has 5"),
        pytest.param(bytes(range(256)) * 9, "neither text", id="binary"),
        (b"\xd0\xcf\x11\xe0abc", "damaged or has a password"),
        ("1 1:2 2:3\n-1 1:2 2:3\n1 1:2 oops\n", "Line 3"),
        ("1 1:2 1:3\n", "index twice"),
    ],
)
def test_refusal_names_the_cause(data, message):
    with pytest.raises(TableError, match=message):
        points(data)


def test_libsvm_entries_left_out_are_zero():
    table = read_table(b"Title\n+1 1:0.5 3:2 # note\n-1 qid:4 3:-1\n-1\n")
    assert table.columns == ["label", "1", "2", "3"]
    assert preview(table, 2) == [["+1", "0.5", "0", "2"], ["-1", "0", "0", "-1"]]
    found = Selection(table).points()
    assert (found.X.tolist(), found.y.tolist()) == ([[0.5, 2], [0, -1], [0, 0]], [1, -1, -1])


def test_libsvm_may_count_from_zero():
    assert read_table(b"1 0:1 1:2\n0 1:3\n").columns == ["label", "0", "1"]


def test_read_points_takes_any_file_name(tmp_path):
    path = tmp_path / "data.xlsx"
    path.write_text(CLEAN)
    found = read_points(path, x="Height", y=0, positive="NO")
    assert (found.X[:, ::-1].tolist(), found.y.tolist()) == (X, [-1, 1, -1, 1])
    assert (found.X.dtype, found.y.dtype) == (np.float64, np.int64)
    with pytest.raises(TableError, match="Cannot open"):
        read_points(tmp_path / "absent.csv")


def test_import_is_light():
    heavy = "{'pandas', 'sklearn', 'streamlit', 'chardet', 'python_calamine', 'scipy'}"
    code = f"import sys, playground.data.tables; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_ids_in_the_first_row_are_data():
    assert points("ID_1,1.5,2,u\nID_2,3,7,v\nID_3,0,1,v\n").X.tolist() == [[1.5, 2], [3, 7], [0, 1]]


def lines(text):
    return text.replace(" / ", "\n")


PETS_ARFF = lines(
    "% weight 3.5 30.5 kg / @relation pets / @attribute weight numeric / @attribute height numeric / "
    "@attribute class {cat,dog} / @data / 4.5,24,cat / 30.5,58,dog"
)
KEEL = lines(
    "@relation pets / @attribute weight real[4.5,30.5] / @attribute kind{cat, dog} / @attribute sex {0,1} / "
    "@attribute height integer [24, 58] / @inputs weight, sex, height / @outputs kind / @data / "
    "4.5, cat, 1, 24 / 30.5, dog, 0, 58"
)


@pytest.mark.parametrize(
    "text",
    [
        PETS_ARFF,
        KEEL,
        PETS_ARFF.replace("@attribute ", "@ATTRIBUTE\t").replace("24,cat", "24 , 'cat', {2} % a note"),
        PETS_ARFF.replace("4.5,24,cat", "{0 4.5, 1 24}").replace("30.5,58,dog", "{0 30.5,1 58,2 dog}"),
        lines('"weight" "height" "kind" / "12" 4.5 24 "cat" / "3" 30.5 58 "dog"'),
        lines('"weight","height","kind" / "12",4.5,24,"cat" / "3",30.5,58,"dog"'),
        lines("weight height kind / 12 4.5 24 cat / 3 30.5 58 dog"),
    ],
)
def test_arff_keel_and_r(text):
    found = points(text)
    assert (found.X.tolist(), found.y.tolist()) == ([[4.5, 24], [30.5, 58]], [1, -1])
    assert (found.x_name, found.y_name, found.positive_name) == ("weight", "height", "cat")


@pytest.mark.parametrize("seed", range(10))
def test_arff_agrees_with_scipy(seed):
    random = np.random.default_rng(seed)
    names = ["'big cat'", "'a, b'"] if seed % 2 else ["0", "1"]
    rows = [
        f"{a:.3f},{'?' if b > 1 else f'{b:.2e}'},{names[row % 2]}"
        for row, (a, b) in enumerate(random.normal(size=(40, 2)))
    ]
    text = "% 1 2 3\n@relation r\n@attribute 'a b' real\n@attribute c real\n"
    text += f"@attribute k {{{','.join(names)}}}\n@data\n"
    text += "\n".join(rows)
    expected = np.array([[a, b] for a, b, _ in arff.loadarff(io.StringIO(text))[0]])
    found = points(text)
    assert found.X.tolist() == expected[np.isfinite(expected).all(axis=1)].tolist()
    assert (found.x_name, {found.positive_name, found.negative_name}) == (
        "a b",
        {name.strip("'") for name in names},
    )


@pytest.mark.parametrize("types", ["c d c d", "continuous discrete continuous discrete"])
def test_orange_names_its_label(types):
    found = points(
        lines(f"age sex pulse ill / {types} /    class / 60 m 150 0 / 67 f 108 1").replace(" ", "\t")
    )
    assert (found.X.tolist(), found.y.tolist(), found.dropped) == ([[60, 150], [67, 108]], [-1, 1], {})
    assert found.positive_name == "1"


def test_text_that_is_not_unicode_names_its_encoding_and_takes_another():
    data = lines("a,b,class / 1,2,合格 / 2,3,不合格 / 3,5,合格 / 4,1,不合格").encode("cp932")
    guessed, told = points(data), points(data, encoding="cp932")
    assert (guessed.encoding, abs(guessed.y.sum()), guessed.X.tolist()) == (
        "Windows-1252",
        0,
        told.X.tolist(),
    )
    assert {told.positive_name, told.negative_name} == {"合格", "不合格"}
    assert points(CLEAN).encoding == points(CLEAN.encode("utf-16")).encoding == ""
    with pytest.raises(TableError, match="cannot be read as “klingon”"):
        points(data, encoding="klingon")


def test_a_late_accent_in_a_long_file_is_read():
    assert points(CLEAN + "1,1,no\n" * 40_000 + "2,2,sí\n" * 3).positive_name == "sí"


@pytest.mark.parametrize(
    "text",
    [
        "1,2,a\n3,4,b\n" * 60 + "5,6,7,8,9,a\n" * 700,
        "1 2 1\n3 4 0\n" * 60 + "5\n" * 700,
        "1,2,a\n3,4,b\n" * 60 + "5;6;a\n" * 700,
        PETS_ARFF + "\n1,2\n3,4\n5,6",
        "# name: X\n 1.5 2\n 3 4\n 5 6\n\n# name: y\n 1\n 0\n 1\n",
    ],
)
def test_a_reading_that_throws_away_most_rows_is_refused(text):
    with pytest.raises(TableError, match="does not read as one table"):
        points(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [("a,b\n1,5\n2,3\n4,4", ""), ("1 5\n2 3\n4 4", ""), ("a,b,kind\n1,5,u\n2,3,u\n4,4,u", "u")],
)
def test_points_without_labels_or_of_one_class_are_all_positive(text, name):
    found = points(text)
    assert (found.X.tolist(), found.y.tolist()) == ([[1, 5], [2, 3], [4, 4]], [1, 1, 1])
    assert (found.positive_name, found.negative_name) == (name, "")


def test_a_class_that_loses_all_its_rows_is_not_passed_over():
    with pytest.raises(TableError, match="no value in “b”: 1"):
        points("a,b,kind\n1,5,u\n2,NA,v\n4,4,u")


@pytest.mark.parametrize("rows", ["950,20,no\n1,200,35,yes\n2,400,50,yes\n3,100,70,no", "1,5,2,u\n2,5,3,v"])
def test_commas_inside_numbers_are_not_taken_for_row_names(rows):
    with pytest.raises(TableError, match="quote values such as 1,5"):
        points(f"a,b,class\n{rows}")


def test_a_column_of_names_is_no_label():
    found = points(
        "name,h,w\n" + "".join(f"p{letter},{at}.5,2{at}\n" for at, letter in enumerate("abcdefgh"))
    )
    assert found.y.tolist() == [1] * 8


def test_files_that_only_look_like_another_format():
    assert len(points("MATLAB export of run 3\na,b,class\n1,2,u\n3,4,v").y) == 2
    assert points("w,h,label,class\n1,2,1,A\n3,4,-1,B\n5,1,1,C\n2,2,-1,D").positive_name == "1"
    header = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {u,v}\n@data\n"
    assert points(header + "{0 1,1 2}\n{0 3,1 4,2 v}\n{").X.tolist() == [[1, 2], [3, 4]]


def test_row_numbers_called_X_and_a_closing_deviation_are_no_points():
    found = points('"X","a","b"\n1,4.5,2.5\n2,1.5,7\n3,2.5,3\n4,6,1\nAverage,3.6,3.25\nStd dev,2,2.6')
    assert (found.x_name, found.y_name, len(found.y)) == ("a", "b", 4)
