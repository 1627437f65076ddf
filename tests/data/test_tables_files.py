"""Workbooks, the limits, and damaged files."""

import io
import random
import time
import tracemalloc
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pytest

from playground.data.tables import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    AmbiguousNumbers,
    TableError,
    guess_selection,
    read_table,
    select_points,
    sheet_names,
)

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
    return select_points(table, guess_selection(table))


def test_first_sheet_with_a_table_is_the_default():
    data = workbook(empty=[], notes=[["Read me"]], data=ROWS, more=ROWS[:3])
    assert sheet_names(data) == ["empty", "notes", "data", "more"]
    assert sheet_names(b"1,2,a") == []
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
    assert table.preview(1) == [["2020-03-01", "1.234", "2", "TRUE"]]
    assert table.numeric_columns == [1, 2]


def test_decimal_mark_applies_only_to_text_cells():
    data = workbook(data=[*ROWS, ["1,500", 1, False]])
    with pytest.raises(AmbiguousNumbers):
        points(data)
    assert points(data, decimal=",").X[:, 0].tolist() == [1.234, -3, 5, 1.5]


def test_shared_and_rich_strings():
    parts = unpacked(
        with_xml('<row><c><f>1+1</f><v>2</v></c><c t="e"><v>#N/A</v></c><c t="s"><v>1</v></c></row>')
    )
    parts["xl/texts.xml"] = (
        '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        "<si><t/></si><si><r><t>ca</t></r><r><t>t</t></r><rPh sb='0' eb='1'><t>x</t></rPh></si></sst>"
    )
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = b'<Override PartName="/xl/texts.xml" ContentType="%s"/></Types>' % kind
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", entry)
    assert read_table(packed(parts)).preview(9)[-1] == ["2", "#N/A", "cat"]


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
    assert read_table(data).preview(1) == [["2020-03-01", "1"]]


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
    "xlsx row": (lambda: cell_at("A", MAX_ROWS + 2), "200,000 rows"),
    "xlsx last row": (lambda: cell_at("A", 1_048_576), "200,000 rows"),
    "xlsx impossible row": (lambda: with_xml('<row r="99999999999"/>'), "200,000 rows"),
    "xlsx unpacked": (zip_bomb, "200 MB"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit(case):
    make, limit = PAST_A_LIMIT[case]
    data = make()
    start = time.process_time()
    with pytest.raises(TableError, match=f"limit of {limit}"):
        read_table(data)
    assert time.process_time() - start < 1


def test_at_the_limits():
    assert read_table(b"x,y,c\n" + b"1,2,a\n" * MAX_ROWS).row_count == MAX_ROWS
    assert len(read_table(b"1," * MAX_COLUMNS).columns) == MAX_COLUMNS
    assert len(read_table(cell_at("ALL", MAX_ROWS + 1)).columns) == MAX_COLUMNS


@pytest.mark.parametrize("kind", ["libsvm", "xlsx"])
def test_sparse_tables_stay_sparse(kind):
    count = 5_000
    rows = (f'<row r="{row}"><c r="ALL{row}"><v>1</v></c></row>' for row in range(5, count + 2))
    data = b"1 1:2 1000:3\n" * count if kind == "libsvm" else with_xml("".join(rows))
    tracemalloc.start()
    try:
        table = read_table(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert table.row_count == count
    assert peak < 2 * count * MAX_COLUMNS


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
            assert all(len(row) == len(table.columns) for row in table.preview(3))
            found = select_points(table, guess_selection(table))
        except TableError:
            refused += 1
            continue
        loaded += 1
        assert np.isfinite(found.X).all()
        assert set(found.y) == {1, -1}
        assert len(found.y) + sum(found.dropped.values()) == table.row_count + sum(table.dropped.values())
    assert min(loaded, refused) > 100
