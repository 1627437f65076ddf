"""Workbooks, the limits, and damaged files."""

import io
import random
import tracemalloc
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest
import python_calamine
import xlwt
from scipy import sparse
from scipy.io import savemat

from playground.data.tables import AmbiguousNumbers, TableError, read_table
from playground.data.tables.errors import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from playground.data.tables.points import Selection
from tests.data.helpers import preview

ROWS = [["a", "b", "ok"], [1.234, 2, True], [-3, 0.1, False], [5, 6e-9, True]]
X = [[1.234, 2], [-3, 0.1], [5, 6e-9]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def unpacked(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def with_xml(rows):
    parts = unpacked(workbook(data=ROWS))
    return packed(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", rows.encode() + b"</sheetData>")})


def points(data, **options):
    table = read_table(data, **options)
    return Selection(table).points()


def test_first_sheet_with_a_table_is_the_default():
    data = workbook(empty=[], notes=[["Read me"]], data=ROWS, more=ROWS[:3])
    assert read_table(data).sheets == ["empty", "notes", "data", "more"]
    assert read_table(b"1,2,a").sheets == []
    assert read_table(data).sheet == "data"
    assert (points(data).X.tolist(), points(data).y.tolist()) == (X, [1, -1, 1])
    assert read_table(data, sheet="more").row_count == read_table(data, sheet=3).row_count == 2
    with pytest.raises(TableError, match="no sheet “other”"):
        read_table(data, sheet="other")


def test_table_away_from_the_corner():
    data = workbook(data=[["Title"], [], *([None, None, *row] for row in ROWS)])
    assert read_table(data).columns == ROWS[0]
    assert points(data).X.tolist() == X


def test_dates_are_not_features():
    days = ["day", *(date(2020, 3, day) for day in (1, 9, 4))]
    table = read_table(workbook(data=[[day, *row] for day, row in zip(days, ROWS, strict=True)]))
    assert preview(table, 1) == [["2020-03-01", "1.234", "2", "TRUE"]]
    assert [profile.is_numeric for profile in table.profiles] == [False, True, True, False]


def test_decimal_mark_applies_only_to_text_cells():
    data = workbook(data=[*ROWS, ["1,500", 1, False]])
    with pytest.raises(AmbiguousNumbers):
        points(data)
    assert points(data, decimal=",").X[:, 0].tolist() == [1.234, -3, 5, 1.5]


def test_shared_and_rich_strings():
    parts = unpacked(
        with_xml('<row><c><f>1+1</f><v>2</v></c><c t="e"><v>#N/A</v></c><c t="s"><v>1</v></c></row>')
    )
    parts["xl/sharedStrings.xml"] = (
        '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        "<si><t/></si><si><r><t>ca</t></r><r><t>t</t></r><rPh sb='0' eb='1'><t>x</t></rPh></si></sst>"
    )
    assert preview(read_table(packed(parts)), 9)[-1] == ["2", "", "cat"]


def test_styled_empty_cells_far_out_do_no_harm():
    assert points(with_xml('<row r="1048576"><c r="XFD1048576" s="0"/></row>')).X.tolist() == X


def edited(data, part, old, new):
    parts = unpacked(data)
    assert old in parts[part]
    return packed(parts | {part: parts[part].replace(old, new)})


@pytest.mark.parametrize("declared", [b"A1", b"A1:B2", b"A1:XFD1048576"])
def test_declared_size_is_ignored(declared):
    assert points(edited(workbook(data=ROWS), SHEET, b"A1:C4", declared)).X.tolist() == X


def test_zero_is_not_an_empty_cell():
    assert points(workbook(data=[*ROWS, [0, 0, False]])).X.tolist() == [*X, [0, 0]]


def test_east_asian_dates_are_not_features():
    data = workbook(data=[["day", "a"], [date(2020, 3, 1), 1]])
    data = edited(data, "xl/styles.xml", b'<xf numFmtId="164"', b'<xf numFmtId="31"')
    assert preview(read_table(data), 1) == [["2020-03-01", "1"]]


def test_impossible_date_gives_no_warning(recwarn):
    data = workbook(data=[*ROWS, [1, 2, date(2020, 3, 1)]])
    assert read_table(edited(data, SHEET, b"43891", b"99999999")).row_count == 4
    assert not recwarn


def test_hidden_sheet_is_the_last_choice():
    data = workbook(old=ROWS, new=ROWS)
    data = edited(data, "xl/workbook.xml", b'sheetId="1" state="visible"', b'sheetId="1" state="hidden"')
    assert read_table(data).sheet == "new"


def test_sheet_past_a_limit_does_not_block_the_others():
    data = workbook(wide=[[1] * (MAX_COLUMNS + 1)], data=ROWS)
    assert points(data, sheet="data").X.tolist() == X


def cell_at(column, row):
    return with_xml(f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>')


def zip_bomb():
    data = bytearray(workbook(data=ROWS))
    size_field = data.index(b"PK\x01\x02") + 24
    data[size_field : size_field + 4] = (201 * 2**20).to_bytes(4, "little")
    return bytes(data)


PAST_A_LIMIT = {
    "bytes": (lambda: b"1" * (MAX_BYTES + 1), "20 MB"),
    "rows": (lambda: b"1,2,a\n" * (MAX_ROWS + 1), "200,000 rows"),
    "blank lines": (lambda: b"\n" * 3_000_000, "200,000 rows"),
    "columns": (lambda: b"1," * MAX_COLUMNS + b"1", "1,000 columns"),
    "one long line": (lambda: b"1," * 2_000_000, "1,000 columns"),
    "libsvm rows": (lambda: b"1 1:1\n" * (MAX_ROWS + 1), "200,000 rows"),
    "libsvm index": (lambda: b"1 1:1 1001:1\n", "1,000 columns"),
    "libsvm huge index": (lambda: b"1 1:1 " + b"9" * 5000 + b":1\n", "1,000 columns"),
    "xlsx column": (lambda: cell_at("ALM", 5), "1,000 columns"),
    "xlsx row": (lambda: cell_at("A", MAX_ROWS + 200), "200,000 rows"),
    "xlsx last row": (lambda: cell_at("A", 1_048_576), "200,000 rows"),
    "xlsx unpacked": (zip_bomb, "200 MB"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit(case):
    make, limit = PAST_A_LIMIT[case]
    data = make()
    with pytest.raises(TableError, match=f"limit of {limit}"):
        read_table(data)


def test_at_the_limits():
    assert read_table(b"x,y,c\n" + b"1,2,a\n" * MAX_ROWS).row_count == MAX_ROWS
    assert len(read_table(b"1," * MAX_COLUMNS).columns) == MAX_COLUMNS
    assert len(read_table(cell_at("ALL", 5)).columns) == MAX_COLUMNS


def test_sparse_tables_stay_sparse():
    count = 5_000
    data = b"1 1:2 1000:3\n" * count
    tracemalloc.start()
    try:
        table = read_table(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert table.row_count == count
    assert peak < 2 * count * MAX_COLUMNS


def saved_as(kind, **sheets):
    file = io.BytesIO()
    if kind == "ods":
        with pd.ExcelWriter(file, engine="odf") as writer:
            for name, rows in sheets.items():
                pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
        return file.getvalue()
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for (row, column), value in np.ndenumerate(np.array(rows, dtype=object)):
            sheet.write(row, column, value)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_other_workbooks_read_as_xlsx_does(kind):
    data = saved_as(kind, notes=[["Read me"]], data=ROWS)
    assert (points(data).X.tolist(), points(data).y.tolist()) == (X, [1, -1, 1])
    assert read_table(data).sheets == ["notes", "data"]


def far_in_xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    sheet.write(0, 0, 1)
    sheet.write(65_535, 255, 1)
    book.save(file)
    return file.getvalue()


def ending_in_ods(last_cell):
    gap = '<table:table-row table:number-rows-repeated="100000"><table:table-cell/></table:table-row>'
    cells = f'<table:table-cell table:number-columns-repeated="900"/>{last_cell}'
    row = f"<table:table-row>{cells}</table:table-row>"
    end = b"</table:table>"
    return edited(saved_as("ods", data=ROWS), "content.xml", end, (gap + row).encode() + end)


FAR_CELLS = {
    "xlsx": lambda: cell_at("ALL", 90_000),
    "xlsx without addresses": lambda: with_xml(f'<row r="90000">{"<c/>" * 900}<c><v>1</v></c></row>'),
    "xls": far_in_xls,
    "ods": lambda: ending_in_ods('<table:table-cell office:value-type="float" office:value="1"/>'),
}


@pytest.mark.parametrize("kind", FAR_CELLS)
def test_one_far_cell_is_refused_before_calamine_fills_gigabytes(kind, monkeypatch):
    data = FAR_CELLS[kind]()
    monkeypatch.delattr(
        python_calamine.CalamineWorkbook, "get_sheet_by_name" if "xlsx" in kind else "from_filelike"
    )
    with pytest.raises(TableError, match="stray cell far from the table"):
        read_table(data)


def test_the_empty_cells_that_end_an_ods_sheet_do_no_harm():
    assert points(ending_in_ods("<table:table-cell/>")).X.tolist() == X


def matlab(**variables):
    savemat(file := io.BytesIO(), variables, do_compression=True)
    return file.getvalue()


@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "y": np.array([[1], [0], [1]], dtype=np.uint8), "Xval": [[9, 9]]},
        {"X": np.transpose(X), "Y": [1, -1, 1]},
        {"X": sparse.csc_matrix(X), "y": np.array(["yes", "no", "yes"], dtype=object)},
    ],
)
def test_matlab(variables):
    found = points(matlab(**variables))
    assert (found.X.tolist(), found.y.tolist()) == (X, [1, -1, 1])


@pytest.mark.parametrize("variables", [{"A": X}, {"X": X, "y": [1, 0, 1, 1]}, {"X": "text"}])
def test_a_matlab_file_without_the_two_variables_says_so(variables):
    with pytest.raises(TableError, match="must hold a matrix X"):
        read_table(matlab(**variables))


SCRAPS = [
    *(bytes([byte]) for byte in b"\",;\t \n\r:#|.-<>/\0\xff'"),
    *(b"NA", b"1e999", b"1,234", b"9" * 30, b"\xef\xbb\xbf", "²٣１\u2028".encode(), b"", b"nan", b' t="s"'),
]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 0, 1, 1, 3, 30])] = rng.choice(SCRAPS)
    return bytes(data)


def fuzzed_files(rng, rounds):
    book = workbook(data=[*ROWS, [date(2020, 1, 1), "1,5", "no"]])
    parts = unpacked(book)
    texts = [
        b"id,x,y,label\n1,1.5,2,a\n2,3,4.5,b\n3,5,6,a\n",
        b"Title\n1,5;2.000,5;ja\n3;4;nein\n",
        b"1 2 1\n3 4 -1\n",
        b"+1 1:0.5 2:1\n-1 2:3\n",
        b"@relation r\n@attribute a real\n@attribute b real\n@attribute c {u,v}\n@data\n1,2,u\n{0 3, 2 v}\n",
        b"a\tb\tk\nc\tc\td\n\t\tclass\n1\t2\tu\n3\t5\tv\n",
        matlab(X=X, y=[1, 0, 1]),
        saved_as("xls", data=ROWS),
    ]
    for _ in range(rounds):
        yield from (mutated(text, rng) for text in texts)
        yield rng.randbytes(rng.randrange(40))
        yield mutated(book, rng)
        part = rng.choice([SHEET, *parts])
        yield packed(parts | {part: mutated(parts[part], rng)})


def test_any_bytes_give_points_or_a_refusal():
    rng = random.Random(0)
    loaded = refused = 0
    for data in fuzzed_files(rng, 200):
        try:
            table = read_table(data, header=rng.choice([None, None, True, False]))
            assert all(len(row) == len(table.columns) for row in preview(table, 3))
            found = Selection(table).points()
        except TableError:
            refused += 1
            continue
        loaded += 1
        assert np.isfinite(found.X).all()
        assert set(found.y) <= {1, -1}
        assert len(found.y) + sum(found.dropped.values()) == table.row_count + sum(
            table.schema.dropped.values()
        )
    assert min(loaded, refused) > 100
