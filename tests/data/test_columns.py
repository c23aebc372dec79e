"""Numbers, dates and levels from the text of cells."""

from datetime import date

import pytest

from tests.data.reading import PicklingEngine, cells, notes, read, refusal, source

DAY = (date(2024, 3, 25) - date(1970, 1, 1)).days


@pytest.fixture
def column(saved):
    """A file whose column x has these cells, from line 2."""
    return lambda *texts: saved("x\trow\n" + "".join(f"{text}\t1\n" for text in texts))


def described(**keys):
    return {"variables": {"x": keys}}


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1", "1.0", "+2", "-.5", "1e3", "010"], [1, 1, 2, -0.5, 1000, 10]),
        (["0,5", "2,063"], [0.5, 2.063]),
        (["0.5", "2,063"], [0.5, 2063]),
        (["1,234,567", "2,063"], [1234567, 2063]),
        (["1.234,5", "2.063"], [1234.5, 2063]),
        (["1.234", "2.063"], [1.234, 2.063]),
        (["1 234", "1\u202f234,5", "1'234", "−3"], [1234, 1234.5, 1234, -3]),
        (["1", "", "#N/A", "NA", "N/A", "NaN", "NULL", ".", "nan"], [1] + [None] * 8),
    ],
)
def test_numbers(column, texts, values):
    assert cells(read(column(*texts)))["x"] == values


def test_three_digits_after_every_comma_need_decimal(column):
    path = column("950", "2,063")
    assert 'line 3: column "x" has "2,063"' in (message := refusal(path))
    assert "`decimal" in message
    assert cells(read(path, options={"decimal": "."}))["x"] == [950, 2063]
    assert cells(read(path, options={"decimal": ","}))["x"] == [950, 2.063]


@pytest.mark.parametrize(
    ("row", "value"), [("2,063;0,5", 2.063), ("2,063;0.5", 2063), ("2.063;0,5", 2063)]
)
def test_a_column_that_is_not_used_can_show_the_decimal_mark(saved, row, value):
    assert cells(read(saved(f"x;other\n{row}\n"), {"x": None})) == {"x": [value]}


def test_three_digits_after_every_point_need_decimal_among_semicolons(saved):
    path = saved("x;y\n950;a\n2.063;b\n")
    assert 'line 3: column "x" has "2.063"' in refusal(path)
    assert cells(read(path, options={"decimal": ","}))["x"] == [950, 2063]


def test_two_decimal_marks_in_a_column_are_an_error(column):
    assert 'line 3: column "x" has "1,5", but data.csv, line 2' in refusal(column("0.5", "1,5"))
    assert '"0.5", but `decimal` is ","' in refusal(column("0.5"), options={"decimal": ","})


@pytest.mark.parametrize(
    "text", ["about 2", "<5", "Inf", "-inf", "1e999", "1_0", "0x10", "5%", "١"]
)
def test_anything_else_among_numbers_has_its_line(column, text):
    assert f'line 4: column "x" has "{text}"' in refusal(column("1", "2", text))


def test_a_long_column_reads_as_a_short_one_does(column):
    assert cells(read(column(*["1,234"] * 99, "1,5")))["x"] == [1.234] * 99 + [1.5]
    assert "`decimal" in refusal(column(*["7"] * 99, "1,234"))
    assert cells(read(column(*["2024-03-25 12:00:00"] * 99, "")))["x"] == [DAY + 0.5] * 99 + [None]
    assert "line 101" in refusal(column(*["2024-03-25"] * 99, "2024-02-30"))


def test_amounts_are_never_a_silent_category(column):
    path = column("$1,200.50", "$30", "$30")
    assert "`type: number`" in refusal(path)
    assert cells(read(path, **described(type="number")))["x"] == [1200.5, 30, 30]


def test_declared_missing_values_apply_to_numbers_and_words(saved):
    path = saved("x,g,h\n-99.0,Unknown,1\n1,a,-99\nunknown,-99,2\n")
    wanted = {"x": None, "g": None, "h": "category"}
    table = read(path, wanted, {"missing": [-99, "unknown"]})
    assert cells(table) == {"x": [None, 1, None], "g": [None, "a", None], "h": ["1", None, "2"]}
    note = {"code": "missing-marks", "column": "x", "marks": ["-99", "unknown"], "cells": 2}
    assert note in table.reading


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("2024-03-25", 0),
        ("2024/3/25", 0),
        ("25.03.2024", 0),
        ("3/25/2024", 0),
        ("25 March 2024", 0),
        ("Mar 25, 2024", 0),
        ("25MAR2024", 0),
        ("2024-03-25 12:00:00", 0.5),
        ("2024-03-25T08:00:00+02:00", 0.25),
        ("3/25/2024 6:00 PM", 0.75),
    ],
)
def test_dates_count_in_days(column, text, days):
    table = read(column(text, "NA"))
    assert table.columns["x"].kind == "date"
    assert cells(table)["x"] == [DAY + days, None]


def test_day_and_month_are_settled_by_the_data_or_the_format(column):
    table = read(column("01/04/2024", "25/03/2024"))
    assert cells(table)["x"] == [DAY + 7, DAY]
    assert notes(table)["day-first"]["columns"] == ["x"]
    assert "`format`" in refusal(column("01/04/2024"))
    assert cells(read(column("04/01/24"), **described(format="%m/%d/%y")))["x"] == [DAY + 7]
    assert cells(read(column("20240325"), **described(format="%Y%m%d")))["x"] == [DAY]


@pytest.mark.parametrize("text", ["2024-02-30", "03/25/2024", "25/03/24", "soon", "45376"])
def test_a_bad_date_has_its_line(column, text):
    assert f'line 4: column "x" has "{text}"' in refusal(column("25/03/2024", "26/03/2024", text))


@pytest.mark.parametrize(
    ("texts", "levels", "ordered"),
    [
        (["b", "C", "a", "None"], ("a", "b", "C", "None"), False),
        (["10", "9", "1.0", "1", "NA", "-2"], ("-2", "1", "9", "10"), True),
        (["010", "10", "9"], ("9", "010", "10"), True),
        (["0,50", "10", "2"], ("0.5", "2", "10"), True),
        (["TRUE", "false", "True", "NA"], ("false", "TRUE"), False),
        (
            ["12345678901234567", "12345678901234568"],
            ("12345678901234567", "12345678901234568"),
            True,
        ),
        (["1E3", "1000", "b", "1.0", "1"], ("1", "1E3", "1000", "b"), False),
        (["Na", "K"], ("K", "Na"), False),
    ],
)
def test_levels_and_their_order(column, texts, levels, ordered):
    found = read(column(*texts), {"x": "category"}).columns["x"]
    assert (found.levels, found.ordered) == (levels, ordered)


@pytest.mark.parametrize("mark", ["NA", "N/A", "NaN", "NULL", "."])
def test_a_mark_among_words_must_be_settled(column, mark):
    path = column("EU", mark, "#N/A")
    assert f'line 3: column "x" has "{mark}"' in refusal(path)
    assert cells(read(path, options={"missing": mark}))["x"] == ["EU", None, None]
    assert cells(read(path, options={"missing": []}))["x"] == ["EU", mark, None]
    assert cells(read(path, **described(levels=["EU", mark])))["x"] == ["EU", mark, None]
    assert "missing" in refusal(path, **described(levels=["EU", "US"]))


def test_only_a_bare_mark_in_a_file_that_quotes_its_text_is_missing(saved):
    text = '"","x"\n"1","EU"\n"2",NA\n"3","NA"\n'
    assert "line 4" in refusal(saved(text))
    assert cells(read(saved(text), options={"missing": []}))["x"] == ["EU", None, "NA"]
    assert "line 3" in refusal(saved('x,y\n"a, b",1\nNA,2\n'))


@pytest.mark.parametrize("twin", ["cured", "Cured.", "Ｃured"])
def test_near_twins_must_be_merged_or_kept_apart(column, twin):
    path = column("Cured", "Died", "Cured", twin)
    assert f'line 5: column "x" has "{twin}"' in refusal(path)
    assert "line 5" in refusal(path, **described(levels=["Cured", "Died"]))
    apart = read(path, **described(levels=["Died", twin, "Cured"]))
    assert apart.columns["x"].levels == ("Died", twin, "Cured")
    merged = read(path, **described(labels={twin: "Cured"}))
    assert cells(merged)["x"] == ["Cured", "Died", "Cured", "Cured"]
    assert merged.columns["x"].merged == {twin: "Cured"}


def test_a_saved_models_levels_need_no_settling(column):
    opened, _ = source(column("NA", "a", "A", "new"))
    table = opened.read({"x": "category"}, {}, PicklingEngine(), {"x": ["NA", "a", "A"]})
    assert cells(table)["x"] == ["NA", "a", "A", "new"]


def test_declared_levels_match_loosely_and_may_have_no_rows(column):
    found = read(column("High", "Low"), **described(levels=["low ", "Medium", "HIGH"])).columns["x"]
    assert (found.levels, found.ordered) == (("Low", "Medium", "High"), True)


@pytest.mark.parametrize("levels", [["many", "few"], [3, 2, 1]])
def test_labels_merge_and_levels_may_name_either(column, levels):
    labels = {1: "few", 2: "few", 3: "many"}
    table = read(column(1, 2, 3), **described(labels=labels, levels=levels))
    assert (table.columns["x"].levels, table.columns["x"].labels) == (("3", "few"), {"3": "many"})
    assert cells(table)["x"] == ["few", "few", "3"]
    assert notes(table)["merged-levels"]["levels"] == ["1", "2"]


def test_labels_merge_declared_levels_that_have_no_rows(column):
    keys = described(labels={1: "few", 2: "few", 3: "many"}, levels=[1, 2, 3])
    found = read(column(1, 3), **keys).columns["x"]
    assert [found.labels.get(level, level) for level in found.levels] == ["few", "many"]


def test_swapped_labels_do_not_merge(column):
    found = read(column("a", "b"), **described(labels={"a": "b", "b": "a"})).columns["x"]
    assert (found.levels, found.labels) == (("a", "b"), {"a": "b", "b": "a"})


def test_a_label_for_no_level_gets_the_nearest(column):
    message = refusal(column("white", "black"), **described(labels={"wite": "White"}))
    assert "`variables.x.labels`" in message
    assert 'Did you mean "white"?' in message


@pytest.mark.parametrize(
    "order",
    [
        ("0-39g/day", "40-79", "80-119", "120+", "Unknown"),
        ("<5", "5-9", "10-14", "15", ">15"),
        ("$500 to $999", "$1,000 to $9,999", "$10,000 or more"),
        ("0.5 mg", "2 mg", "10 mg", "placebo"),
    ],
)
def test_levels_that_start_with_a_number_sort_by_it(saved, order):
    column = read(saved("x\ty\n" + "".join(f"{level}\t1\n" for level in order[::-1]))).columns["x"]
    assert (column.levels, column.ordered) == (order, False)


def test_missing_codes_of_one_column_leave_the_others_alone(saved):
    path = saved("x,y\n9,9\n-1,-1\n2,3\n")
    table = read(path, options={"missing": [-1]}, variables={"x": {"missing": [9]}})
    assert cells(table) == {"x": [None, None, 2], "y": [9, None, 3]}
    assert [column.missing for column in table.columns.values()] == [("-1", "9"), ("-1",)]


@pytest.mark.parametrize(
    ("text", "code", "kind", "expected"),
    [
        ("x,y\n1.000,a\n-9.000,b\n1.125,a\n", -9, None, [1, None, 1.125]),
        ("x;y\n1,000;a\n-9,000;b\n1,5;a\n", -9, None, [1, None, 1.5]),
        ("x;y\n1.000;a\n9.999;b\n9,999;a\n2,5;a\n", 9999, None, [1000, None, 9.999, 2.5]),
        ('x,y\n9.999,a\n"9,999",b\n2.5,a\n', 9999, None, [9.999, None, 2.5]),
        ("x,y\n1.000,a\n-9.000,b\n2.000,a\n", -9, "category", ["1", None, "2"]),
        ("x,y\n1970-01-02,a\n1900-01-01 00:00:00,b\n", "1900-01-01", None, [1, None]),
        ("x,y\n13/01/1970,a\n01/01/1900,b\n", "1900-01-01", None, [12, None]),
    ],
)
def test_a_missing_code_is_known_however_the_file_writes_it(saved, text, code, kind, expected):
    table = read(saved(text), {"x": kind}, {"missing": [code]})
    assert cells(table)["x"] == expected
    assert notes(table)["missing-marks"]["cells"] == 1


def test_a_date_or_a_time_is_not_taken_for_a_missing_number(saved):
    text = "day,hour\n1997-05-18,9:00\n1970-01-10,10:30\n9999,9\n"
    keys = {"options": {"missing": [9, 9999]}, "variables": {"hour": {"type": "number"}}}
    assert cells(read(saved(text), **keys)) == {"day": [9999, 9, None], "hour": [9, 10.5, None]}


@pytest.mark.parametrize(
    "order",
    [
        ("0", "1", "2", "3+"),
        ("0", "1", "2", ">2"),
        ("<1", "1", "2", "3 or more"),
        ("8", "9", "10", "11-15", "≥16"),
    ],
)
def test_a_count_in_bands_is_a_category_in_their_order(column, order):
    texts = [*order[::-1], *order[1:3] * 5]
    table = read(column(*texts))
    assert (table.columns["x"].levels, cells(table)["x"]) == (order, texts)


def test_the_top_band_may_be_in_another_file(saved, tmp_path):
    saved("x\n0\n1\n2\n", "a.csv")
    saved("x\n3+\n1\n", "b.csv")
    assert cells(read(tmp_path))["x"] == ["0", "1", "2", "3+", "1"]


@pytest.mark.parametrize("numbers", [[0, 1, 99], [0.5, 1, 2], range(90)])
def test_a_limit_among_measurements_is_no_band(column, numbers):
    assert 'has "90+", which is not a number' in refusal(column(*numbers, "90+"))
