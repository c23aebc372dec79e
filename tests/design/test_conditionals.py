"""Gaps, conditions and dates in expressions. R's answers are made by conditionals.R."""

import json
from pathlib import Path

import pandas as pd
import pytest

import logitreport
from logitreport import LogitReportError
from logitreport.render import render
from tests.made_up import analyze, spec, table

FROM_R = json.loads(Path(__file__).with_name("conditionals.json").read_text())
FRAME = pd.DataFrame(FROM_R["data"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("fit", FROM_R["fits"], ids=lambda fit: fit["right"])
def test_the_rows_and_the_fit_are_those_of_r(fit):
    found = analyze(FRAME, f"y ~ {fit['right']}")
    assert (found["n"], found["rows_dropped"]) == (fit["n"], 60 - fit["n"])
    assert found["log_likelihood"] == pytest.approx(fit["log_likelihood"])
    assert (
        b"nan" not in render(found, ["html"])["report.html"].split(b"<body")[1].split(b"<script")[0]
    )


def test_a_column_whose_gaps_are_kept_is_described_by_its_filled_cells():
    (variable,) = analyze(FRAME, "y ~ ifelse(is.na(x), 0, x) + is.na(x)")["variables"]
    summary, filled = variable["summary"], FRAME["x"].dropna()
    assert [summary["mean"], summary["sd"]] == pytest.approx([filled.mean(), filled.std()])
    assert summary["quartiles"] == pytest.approx(filled.quantile([0.25, 0.5, 0.75]).tolist())


def test_a_gap_that_the_model_bears_gets_a_chance():
    fitted = logitreport.fit(spec("y ~ ifelse(is.na(x), 0, x) + is.na(x)"), data=FRAME)
    gaps = FRAME[FRAME["x"].isna()]
    assert fitted.predict(gaps)["p_1"].tolist() == pytest.approx([gaps["y"].mean()] * len(gaps))


@pytest.mark.parametrize(
    ("condition", "kept", "unknown"),
    [
        ("is.na(x) | x > 0", "not x <= 0", "x != x and x == x"),
        ("TRUE | x > 0", "y == y", "y != y"),
        ("x %in% c(NA)", "x != x", "y != y"),
        ("!x %in% c(99, NA)", "x == x", "y != y"),
        ("x > 0 | NA", "x > 0", "not x > 0"),
        ("ifelse(is.na(z), x, z) > 2", "z > 2 or (z != z and x > 2)", "z != z and x != x"),
    ],
)
def test_a_filter_judges_a_gap_where_it_can(condition, kept, unknown):
    found = analyze(FRAME, "y ~ k", filter=condition)
    assert (found["n"], found["rows_dropped"]) == (
        len(FRAME.query(kept)),
        len(FRAME.query(unknown)),
    )


def test_as_numeric_scores_declared_levels_and_never_the_alphabet():
    frame = table()
    found = analyze(frame, "y ~ as.numeric(g)", variables={"g": {"levels": ["c", "a", "b"]}})
    scored = analyze(frame.assign(g=frame["g"].map({"c": 1, "a": 2, "b": 3})), "y ~ g")
    assert found["log_likelihood"] == pytest.approx(scored["log_likelihood"])
    with pytest.raises(LogitReportError, match="no order"):
        analyze(frame, "y ~ as.numeric(g)")


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ('k >= "2023-01-01"', "holds numbers"),
        ('"2023-01-01" < k + 1', "holds numbers"),
        ('k %in% c("2023-01-01")', "holds numbers"),
        ("1 <= k <= 4", "Write `1 <= k & k <= 4`"),
        ("k == 1 | 2", "must be a condition"),
        ('k == "1" | "2"', "must be a condition"),
        ("day >= 2023-01-01", "holds dates"),
        ('day >= "20230101"', "holds dates"),
        ("log(ifelse(is.na(x), 0, 1)) < 1 & sqrt(z - 9) > 0", "no finite result"),
    ],
)
def test_a_comparison_that_would_pass_every_row_is_refused(condition, cause):
    with pytest.raises(LogitReportError, match=cause):
        analyze(FRAME.assign(day=pd.Timestamp("2022-05-01")), "y ~ k", filter=condition)


def test_a_comparison_with_na_points_to_is_na():
    with pytest.raises(LogitReportError, match=r"Use is\.na"):
        analyze(FRAME, "y ~ k", filter="x != NA")


def test_a_level_with_an_underscore_spells_no_number():
    frame, bands = table(), {"a": "18_24", "b": "25_64", "c": "65_100"}
    variables = {"g": {"levels": list(bands.values())}}
    found = analyze(frame.replace({"g": bands}), "y ~ as.numeric(g)", variables=variables)
    scored = analyze(frame.assign(g=frame["g"].map({"a": 1, "b": 2, "c": 3})), "y ~ g")
    assert found["log_likelihood"] == pytest.approx(scored["log_likelihood"])


@pytest.mark.parametrize("term", ["offset(g)", "offset(poly(x, 2))", "scale(x, center = c(1, 2))"])
def test_what_must_be_one_number_is_refused_with_its_place(term):
    with pytest.raises(LogitReportError, match="`formula`"):
        analyze(table(), f"y ~ t + {term}")


def test_a_group_counts_only_its_own_missing_cells(tmp_path):
    frame = table(rows=90).astype({"x": object, "dose": object}).assign(g=list("abc") * 30)
    frame.loc[[0, 3, 1], "x"], frame.loc[[0, 1, 4], "dose"] = "NA", ["NA", "NA", ""]
    frame.to_csv(tmp_path / "a.csv", index=False)
    by_group = spec("y ~ x + dose", by="g")
    groups = {one: logitreport.analyze(by_group, tmp_path / "a.csv", group=one) for one in "abc"}
    counted = {
        group: {note["column"]: note["cells"] for note in found["data"]["reading"]}
        for group, found in groups.items()
    }
    assert counted == {"a": {"x": 2, "dose": None}, "b": {"x": 1, "dose": None}, "c": {}}


def test_a_row_is_averaged_only_if_it_has_a_chance_at_every_compared_value():
    frame = table().assign(x=lambda rows: rows["x"].where((rows["t"] == 1) | (rows["site"] < 20)))
    formula = "y ~ t + ifelse(t == 1, x, 0)"
    found, fitted = analyze(frame, formula), logitreport.fit(spec(formula), data=frame)
    chances = [one["estimate"] for one in found["probabilities"] if one["variable"] == "t"]
    each = [fitted.predict(frame.dropna().assign(t=t))["p_1"].mean() for t in (0, 1)]
    assert (found["n"], chances) == (300, pytest.approx(each))


def test_a_column_of_nothing_but_gaps_is_refused():
    with pytest.raises(LogitReportError, match="e is missing in every row used"):
        analyze(FRAME.assign(e=None), "y ~ ifelse(is.na(e), k, e)")
