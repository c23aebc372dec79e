import io
import re
import time

import openpyxl
import pytest

from logitreport.render import paper
from logitreport.render.formats.excel import excel_report
from logitreport.render.formats.sheets import estimates
from tests.render.formats.pages import document, table
from tests.render.text import models


def book(html, unrounded=None):
    return openpyxl.load_workbook(io.BytesIO(excel_report(html, unrounded or {})))


def filled(row):
    return [cell for cell in row if cell.value is not None]


@pytest.mark.parametrize(
    ("printed", "values", "first_format"),
    [
        ("1.50 (1.10 to 2.09)", [1.5, 1.1, 2.09], "0.00"),
        ("−25.2 (−31.5 to −18.9)", [-25.2, -31.5, -18.9], "0.0"),
        ("1,073 of 2,560 (29%)", [1073, 2560, 0.29], "#,##0"),
        ("12.5%", [0.125], "0.0%"),
        ("1.0e-13%", [1e-15], "0.0E+00%"),
        ("3 (<1%)", [3, "<1%"], "0"),
        ("0.5 (0.1 to no upper limit)", [0.5, 0.1, "to no upper limit"], "0.0"),
        ("< 0.001", ["< 0.001"], "@"),
        ("2024-03-25", ["2024-03-25"], "@"),
    ],
)
def test_a_cell_holds_one_number(printed, values, first_format):
    sheet = book(document(table(["Group", "Ratio"], [["a", printed]])))["numbers"]
    _, *cells = filled(sheet[4])
    assert [cell.value for cell in cells] == values
    assert cells[0].number_format == first_format


def test_a_heads_brackets_stand_over_the_numbers_that_were_in_brackets():
    html = table(["Group", "Ratio (95% interval)", "p"], [["a", "2 (1 to 4)", "0.04"]])
    assert list(book(document(html))["numbers"].values)[2:] == [
        ("Group", "Ratio", "95% interval", None, "p"),
        ("a", 2, 1, 4, 0.04),
    ]


@pytest.mark.parametrize("text", ["=1+1", "{=1}", "007", "10-19", "12", "https://example.org"])
def test_a_name_stays_text(text):
    made = book(document(table([text, "n"], [[text, 1]])), {"ratios": [{"to": text}]})
    for cell in (made["numbers"]["A3"], made["numbers"]["A4"], made["ratios-unrounded"]["A2"]):
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_sheets_get_names_that_excel_allows():
    names = ["x" * 40 + "1", "x" * 40 + "2", "a/b", "History"]
    found = book(document("".join(table(["a"], [["b"]], name) for name in names))).sheetnames
    assert len(set(found)) == 4
    assert all(re.fullmatch(r"[\w-]{1,31}", name) and name != "History" for name in found)


def test_a_report_keeps_every_number_of_every_table_and_the_same_bytes(monkeypatch):
    results = models.case("no-labels")
    html = models.page(results)
    made = book(html, estimates(results))
    for one in paper.printed_document(html).iterfind(".//table[@id]"):
        kept = {cell.value for row in made[one.get("id")].rows for cell in row}
        for cell in one.iterfind(".//td[@class='number']"):
            if "<" not in (text := paper.text_of(cell)):
                printed = re.findall(r"−?\d+\.\d+(?![\d%])", text)
                assert {float(number.replace("−", "-")) for number in printed} <= kept
    head, *rows = made["coefficients-unrounded"].values
    assert [row[head.index("estimate")] for row in rows] == [
        pytest.approx(one["estimate"], rel=1e-14) for one in results["coefficients"]
    ]
    first = excel_report(html, {})
    monkeypatch.setattr(time, "time", lambda: 1e9)
    assert excel_report(html, {}) == first
