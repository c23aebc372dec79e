"""Tables laid out as textbooks, survey tools and statistics offices publish them."""

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from logitreport.data import records
from tests.data.reading import cells, lines, notes, quick, read, refusal, source

CELLS = {"dose": [0.5, 12, None], "town": ["Oslo", "New York", "Oslo"], "y": [1, 0, 1]}
ALIGNED = '  dose  town        y\n   0.5  Oslo        1\n    12  "New York"  0 \n    NA  Oslo  1\n'
WRITE_TABLE = '"dose" "town" "y"\n"1" 0.5 "Oslo" 1\n"2" 12 "New York" 0\n"3" NA "Oslo" 1\n'
SPACED = {
    "aligned": ALIGNED,
    "tabs and spaces": ALIGNED.replace("  ", "\t", 7),
    "Windows": ALIGNED.replace("\n", "\r\n"),
    "decimal comma": ALIGNED.replace("0.5", "0,5"),
    "titled": "Data from a trial, by A. Smith and others\n\n" + ALIGNED,
    "with a source": ALIGNED + "\nSource: a book\nCollected in the spring of that year\n",
    "NumPy": "#" + ALIGNED,
    "write.table": WRITE_TABLE,
    "write.table with tabs": WRITE_TABLE.replace(" ", "\t").replace("w\tY", "w Y"),
    "write.table with commas": WRITE_TABLE.replace(" ", ",").replace("w,Y", "w Y"),
}


@pytest.mark.parametrize("how", SPACED)
def test_columns_lined_up_with_spaces_are_found_unasked(saved, how):
    assert cells(read(saved(SPACED[how], "data.txt"))) == CELLS


@settings(quick, max_examples=40)
@given(st.lists(st.text(" \t", min_size=1, max_size=3), min_size=12, max_size=12))
def test_any_run_of_spaces_and_tabs_is_one_separator(saved, gaps):
    words = ["x", "g", "y\n", "1", "a", "0\n", "2", '"b  \\"c\\""', "1\n", "3", "a", "1\n"]
    path = saved("".join(gap + word for gap, word in zip(gaps, words, strict=True)))
    found = cells(read(path, options={"separator": "space"}))
    assert found == {"x": [1, 2, 3], "g": ["a", 'b  "c"', "a"], "y": [0, 1, 1]}


def test_a_blank_among_spaces_never_shifts_the_cells_after_it(saved):
    path = saved("x   z   y\n1   5   0\n2       1\n3   6   1\n4   6   0\n5   7\n")
    assert "line 3: spaces divide this row into 2 cells" in (message := refusal(path))
    assert "line 6" in message


@pytest.mark.parametrize(
    "text",
    [
        "y\nvery good\nvery bad\nvery good\n",
        "x,y\na b,c d\ne f,g h\n",
        "x\tz\ty\n\ta b\t1\n2\t\t0\n",
    ],
)
def test_spaces_within_cells_divide_nothing(saved, text):
    assert source(saved(text))[0].names == text.split("\n")[0].replace("\t", ",").split(",")


@pytest.fixture(params=["csv", "xlsx"])
def table_file(request, saved, tmp_path):
    def save(text):
        if request.param == "csv":
            return saved(text)
        book = openpyxl.Workbook()
        for line in text.splitlines():
            book.active.append(
                [int(one) if one.isdigit() else one or None for one in line.split(",")]
            )
        book.save(tmp_path / "data.xlsx")
        return tmp_path / "data.xlsx"

    return save


def test_keys_place_the_header_and_the_data(table_file):
    above = 'x,y\n"old,one\n' + "note,\n" * 150
    path = table_file(above + '\nx,y\nmg,\n1,0\n\n2,1\n3,0\n"Source,us\n')
    table = read(path, options={"header": 154, "first_row": 156, "last_row": 158})
    assert (cells(table), lines(table)) == ({"x": [1, 2], "y": [0, 1]}, [156, 158])
    skipped = {code: note["rows"] for code, note in notes(table).items()}
    assert skipped == {"title-rows": 152, "heading-rows": 1, "later-rows": 2}


@pytest.mark.parametrize("last", [2, 997, 998, 999, 2500, 3001, 9000])
def test_the_last_row_may_lie_in_any_block(saved, monkeypatch, last):
    monkeypatch.setattr(records, "FRAME_ROWS", 997)
    path = saved("x,g\n" + "".join(f"{row},{'a' * 60}\n" for row in range(2, 3002)))
    table = read(path, options={"last_row": last})
    assert cells(table)["x"] == list(range(2, min(last, 3001) + 1))
    assert sum(note["rows"] for note in table.reading) == max(3001 - last, 0)


@pytest.mark.parametrize(
    "text",
    [
        "30,64,1\n31,62,1\n33,58,2\n",
        "a,1\na,0\nb,1\n",
        "P01,34,yes\nP02,51,no\nP03,29,yes\n",
        "x,o,won\no,x,lost\nx,x,won\no,o,lost\n",
    ],
)
def test_a_file_with_no_header_keeps_its_first_row(table_file, text):
    path = table_file(text)
    assert "1: this looks like data" in (message := refusal(path))
    assert "`header: none`" in message
    table = read(path, options={"header": "None"})
    assert (next(iter(table.columns)), table.rows) == ("V1", text.count("\n"))
    assert read(path, options={"header": 1}).rows == table.rows - 1


def test_with_no_header_the_data_start_below_a_title_or_at_first_row(table_file):
    path = table_file("Trial\n1,2,3\n4,5,6\n7,8,9\n")
    assert cells(read(path, options={"header": "none"}))["V3"] == [3, 6, 9]
    assert cells(read(path, options={"header": "none", "first_row": 3}))["V3"] == [6, 9]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"header": 9}, "no column names where the spec says"),
        ({"header": 0}, "from 1, or `none`"),
        ({"header": 2, "first_row": 2}, "below the header"),
        ({"first_row": 3, "last_row": 2}, "above line 3"),
        ({"first_row": 1}, "no column names where the spec says"),
        ({"first_row": 9}, "no rows"),
    ],
)
def test_keys_that_miss_the_table_say_so(table_file, options, cause):
    assert cause in refusal(table_file("x,y\n1,0\n2,1\n"), options=options)


def test_the_questions_of_a_qualtrics_file_are_labels(saved):
    path = saved(
        'x,y\n"Which\nbranch?",Again?\n"{""ImportId"":""1""}","{""ImportId"":""2""}"\na,1\n'
    )
    table = read(path)
    assert (cells(table), lines(table)) == ({"x": ["a"], "y": [1]}, [5])
    assert table.columns["x"].label == "Which branch?"


@pytest.mark.parametrize(
    "second", [",Response,Response", ",Response,Yes", "Number,Which branch?,", "no.,,Again?"]
)
def test_a_second_header_row_is_no_respondent(table_file, second):
    path = table_file(f"id,x,y\n{second}\n" + "1,a,Yes\n2,b,No\n" * 4)
    assert "`first_row: 3`" in refusal(path, {"x": None})
    assert read(path, options={"first_row": 3}).rows == 8
    assert read(path, {"x": None}, options={"first_row": 2}).rows == 9


def test_a_total_above_long_notes_is_no_row(saved):
    table = 'Notes\tx\ty\n\ta\t10\n\tb\t14\n"Total"\t\t24\n'
    remarks = "".join(f'"---"\n"Note {n} was changed in"\n"2020."\n' for n in range(30))
    assert cells(read(saved(table + remarks)))["y"] == [10, 14]


def test_a_question_mark_is_a_mark(saved):
    assert cells(read(saved("x,y\n1,0\n?,1\n2,1\n")))["x"] == [1, None, 2]
    assert "could be a level or a missing cell" in refusal(saved("x,y\na,0\n?,1\nb,1\n"))


def by_openpyxl(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def by_xlsxwriter(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_a_formula_with_no_result_is_neither_zero_nor_missing(tmp_path, write):
    write(path := tmp_path / "a.xlsx", [["x", "y"], [1, 0], [2, "=A2*1"], [3, 1]])
    assert 'a.xlsx, row 3: column "y" has a formula that was never' in refusal(path)
    assert cells(read(path, {"x": None})) == {"x": [1, 2, 3]}


def test_a_formula_with_its_result_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["y"])
        sheet.write_formula("A2", "=1-1", value=0)
        sheet.write_formula("A3", "=2-1", value=1)
    assert cells(read(tmp_path / "a.xlsx")) == {"y": [0, 1]}


def test_boxes_to_tick_do_not_hide_a_second_header_row(table_file):
    path = table_file("id,x,y,z\nNumber,Which?,Tea,Coffee\n" + "1,a,Tea,\n2,b,,Coffee\n" * 4)
    assert "`first_row: 3`" in refusal(path, {"x": None})


def test_questions_that_span_columns_are_the_header_if_the_formula_names_them(saved):
    path = saved("x,y,,,\n,Response,Tea,Milk,Soup\n" + "1,a,5,4,3\n2,b,3,4,5\n" * 4)
    assert "`first_row: 3`" in refusal(path, {"x": None})
