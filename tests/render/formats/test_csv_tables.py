import csv
import io

import pytest

from logitreport.render.formats.csv_tables import csv_tables, spreadsheet_text
from logitreport.render.formats.sheets import estimates
from tests.render.formats.pages import document, table
from tests.render.text import models


def rows(content, **dialect):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), **dialect))


def written(text):
    html = document(table([text, "n"], [[text, text]]))
    return csv_tables(html, {})["tables/numbers.csv"]


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1", " =1", "＝1", "-A1"])
def test_text_cannot_become_a_formula(text):
    safe = "'" + text.strip()
    assert rows(written(text)) == [[safe, "n"], [safe, safe]]


@pytest.mark.parametrize("text", ["7 / 12", "3/4", "10-19", "2024-03", "1:2", "007"])
def test_text_cannot_become_a_date_a_time_or_another_number(text):
    assert rows(written(text))[1] == ["'" + text] * 2


@pytest.mark.parametrize("text", ["7 of 12", "2024-03-25", "0", "0.5", "10 to 19"])
def test_a_cell_that_a_spreadsheet_reads_rightly_gets_no_mark(text):
    assert rows(written(text))[1] == [text] * 2


def test_text_is_no_formula_where_a_spreadsheet_splits_at_semicolons():
    cells = [cell for row in rows(written("a;=1+1"), delimiter=";") for cell in row]
    assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize(
    ("printed", "cell"),
    [("−0.67", "-0.67"), ("-2", "-2"), ("−1,234.5", "-1234.5"), ("1,5", "1,5"), ("é, ü", "é, ü")],
)
def test_numbers_are_written_for_a_spreadsheet_and_the_rest_as_printed(printed, cell):
    assert rows(written(printed))[1][1] == cell


def test_a_table_id_cannot_leave_the_folder():
    assert list(csv_tables(table(["a"], [["b"]], "../x"), {})) == ["tables/---x.csv"]


def test_a_report_gives_each_table_and_the_estimates_unrounded():
    results = models.case("no-labels")
    html = models.page(results)
    files = csv_tables(html, estimates(results))
    assert len(files) == html.count("<table") + 2
    head, *lines = rows(files["tables/coefficients-unrounded.csv"])
    found = [float(line[head.index("estimate")]) for line in lines]
    assert found == [coefficient["estimate"] for coefficient in results["coefficients"]]
    assert min(found) < 0


@pytest.mark.parametrize("number", ["-0.5", "-.5", "+3", "-1E5", "-1e-05", " -2"])
def test_a_signed_number_stays_a_number(number):
    assert spreadsheet_text(number) == number
