"""Dates and times, however a format stores them."""

from datetime import date, datetime, time

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pyreadstat
import pytest

from tests.data.reading import cells, notes, read, refusal


def days(*moment):
    return (datetime(*moment) - datetime(1970, 1, 1)).total_seconds() / 86_400


SINCE_1960 = (date(2024, 7, 1) - date(1960, 1, 1)).days
SINCE_1582 = (date(2024, 7, 1) - date(1582, 10, 14)).days * 86_400


@pytest.mark.parametrize(
    ("kind", "shown", "stored"),
    [
        ("dta", "%tdDD/NN/CCYY", SINCE_1960),
        ("dta", "%-td", SINCE_1960),
        ("dta", "%dD_m_Y", SINCE_1960),
        ("dta", "%tcCCYY-NN-DD_HH:MM", SINCE_1960 * 86_400_000),
        ("dta", "%tm", 64 * 12 + 6),
        ("dta", "%tq", 64 * 4 + 2),
        ("dta", "%th", 64 * 2 + 1),
        ("dta", "%tw", 64 * 52 + 26),  # 182 days into a leap year
        ("sav", "SDATE10", SINCE_1582),
        ("sav", "MOYR8", SINCE_1582),
        ("sav", "DATETIME17", SINCE_1582),
        ("xport", "DDMMYYS10.", SINCE_1960),
        ("xport", "WORDDATE18.", SINCE_1960),
        ("xport", "DATEAMPM22.", SINCE_1960 * 86_400),
        ("xport", "E8601DT19.", SINCE_1960 * 86_400),
    ],
)
def test_a_declared_format_makes_a_date(tmp_path, kind, shown, stored):
    path = tmp_path / f"a.{kind.replace('xport', 'xpt')}"
    frame = pd.DataFrame({"x": [stored, None], "y": [1.0, 2]})
    getattr(pyreadstat, f"write_{kind}")(frame, path, variable_format={"x": shown})
    table = read(path)
    assert cells(table) == {"x": [days(2024, 7, 1), None], "y": [1, 2]}
    assert [column.kind for column in table.columns.values()] == ["date", "number"]


def test_sparks_times_reach_the_year_9999(tmp_path):
    moments = pa.array([datetime(2024, 7, 1), datetime(9999, 12, 31)], pa.timestamp("us"))
    path = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(
        pa.table({"x": moments}), path, use_deprecated_int96_timestamps=True
    )
    assert cells(read(path)) == {"x": [days(2024, 7, 1), days(9999, 12, 31)]}


@pytest.mark.parametrize("kind", ["xlsx", "sav", "parquet"])
def test_a_time_of_day_is_a_number_of_hours(tmp_path, kind):
    times, path = [time(8, 15), time(14, 30)], tmp_path / f"a.{kind}"
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for cell in ["x", *times]:
            book.active.append([cell])
        book.save(path)
    elif kind == "sav":
        frame = pd.DataFrame({"x": [29_700.0, 52_200]})
        pyreadstat.write_sav(frame, path, variable_format={"x": "TIME5"})
    else:
        pyarrow.parquet.write_table(pa.table({"x": times}), path)
    assert cells(table := read(path)) == {"x": [8.25, 14.5]}
    assert notes(table)["hours"]["columns"] == ["x"]
    assert cells(read(path, {"x": "category"})) == {"x": ["08:15:00", "14:30:00"]}


def test_text_that_looks_like_a_time_needs_a_type(saved):
    path = saved("x,y\n8:15,1:40\n2:30 PM,1:80\n")
    assert 'column "x" has "8:15", which looks like a time of day' in refusal(path)
    found = cells(read(path, variables={"x": {"type": "number"}}))
    assert found == {"x": [8.25, 14.5], "y": ["1:40", "1:80"]}
