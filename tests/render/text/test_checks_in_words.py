"""Every check, and every way of reading a file, has words."""

import copy
import re
from pathlib import Path

import pytest

from logitreport.render import summary
from logitreport.render.sections.checks import CODES
from tests.render.text.models import NEVER_WRITE, SLOPPY, case, page, section

DOCUMENTED = dict(
    re.findall(
        r"^\| `([a-z-]+)`[^|]*\|[^|]*\|([^|]*)\|$",
        (Path(__file__).parents[3] / "docs/results.md").read_text("utf-8"),
        re.MULTILINE,
    )
)
ROW = {"source": "a.csv", "line_word": "line", "line": 1056, "distance": 0.9}
BEND = {"variable": "age", "p_value": 0.001, "size": 1, "suggestion": "ns(age, df = 3)"}
FAR = {"variable": "age", "value": 95, "minimum": 20, "maximum": 79, "given": {"arm": "treated"}}
PROBLEMS = {
    "separation": (
        {"variables": ["arm"], "cells": [{"values": {"arm": "treated"}, "counts": [0, 7]}]},
        "All 7 observations with arm “treated” had the outcome “y”.",
    ),
    "aliased": ({"variables": ["age"], "terms": ["age"]}, "the coefficients of age"),
    "few-events": (
        {"outcome": "1", "events": 124, "coefficients": 25, "per_coefficient": 4.96, "limit": 5},
        "a count of 124. That is 4.9 for each coefficient",
    ),
    "sparse-cells": (
        {
            "cells": [{"values": {"arm": "control"}, "outcome": "1", "count": 2, "total": 30}],
            "number": 1,
            "limit": 3,
        },
        "With arm “control”, the outcome was “y” for 2 of 30.",
    ),
    "collinearity": (
        {"variables": [{"variable": "age", "inflation": 31.2}], "largest": 31.2, "limit": 10},
        "up to 31, against a limit of 10",
    ),
    "nonlinearity": ({"variables": [BEND], "checked": ["age"]}, "writing ns(age, df = 3) in"),
    "influence": ({"rows": [ROW], "number": 1, "limit": 0.5}, "estimates: line 1056."),
    "lack-of-fit": (
        {"groups": 12, "statistic": 40, "df": 9, "p_value": 1e-5, "size": 1},
        "Across 12 groups",
    ),
    "overdispersion": (
        {"rows": 20, "dispersion": 3.14, "df": 18, "p_value": 0.002},
        "vary 3.1 times as much",
    ),
    "dropped-rows": (
        {"share": 0.2, "many": True, "lopsided": True, "outcome": "1"}
        | {"share_dropped": 0.56, "share_used": 0.34},
        "“y” for 56% of those left out, against 34% of those used",
    ),
    "few-clusters": (
        {"clusters": 8, "limit": 30, "lone": [], "thin": []},
        "about 30 clusters, and there are 8",
    ),
    "outside-data": ({"values": [FAR]}, "age 95, but for “treated” the data run from 20"),
    "proportional-odds": (
        {"p_value": 0.004, "variables": ["arm"], "largest_ratio": 2},
        "disagree for arm (Brant’s test, p = 0.004)",
    ),
    "crossing-curves": ({"count": 14}, "for 14 of the observations"),
}


def with_checks(checks):
    results = copy.deepcopy(case("experiment"))
    results["about"]["cluster"] = "ward"
    results["checks"] = [{"reason": None, "facts": {}, **check} for check in checks]
    return results


def test_the_checks_with_words_are_those_that_are_documented():
    assert set(CODES) == set(DOCUMENTED) == set(PROBLEMS)


@pytest.mark.parametrize("code", PROBLEMS)
def test_a_problem_is_explained_and_is_a_caution_on_page_one(code):
    facts, expected = PROBLEMS[code]
    results = with_checks([{"code": code, "status": "problem", "facts": facts}])
    markup = page(results)
    text = section(markup, "checks")
    assert "Problem found" in text
    assert expected in text
    assert not NEVER_WRITE.search(text)
    assert not SLOPPY.search(text)
    (caution,) = summary(results)[1]
    assert caution in section(markup, "summary")


def test_every_check_can_find_nothing():
    checks = [{"code": code, "status": "none", "facts": PROBLEMS[code][0]} for code in PROBLEMS]
    results = with_checks(checks)
    assert section(page(results), "checks").count("None found") == len(PROBLEMS)
    assert summary(results)[1] == []


def test_every_documented_reason_for_not_checking_has_words():
    checks = [
        {"code": code, "status": "not-checked", "reason": reason}
        for code, reasons in DOCUMENTED.items()
        for reason in re.findall(r"`([a-z-]+)`", reasons)
    ]
    text = section(page(with_checks(checks)), "checks")
    apart, _, together = text.partition("Checks that do not apply")
    assert apart.count("Not checked") + together.count("(") == len(checks) > 15


def test_checks_that_cannot_apply_share_a_paragraph_and_those_that_could_not_run_do_not():
    reasons = {
        "overdispersion": "no-trials",
        "few-clusters": "no-clusters",
        "nonlinearity": "firth",
    }
    checks = [{"code": code, "status": "not-checked", "reason": reasons[code]} for code in reasons]
    assert section(page(with_checks(checks)), "checks").splitlines()[2:] == [
        "A pattern that bends Not checked",
        "The test does not hold for a model fitted by Firth’s method.",
        "Checks that do not apply Not checked",
        "There is no check here for more scatter than expected (no row counts a batch) or few "
        "clusters (the spec names none). The analysis takes the observations to be independent "
        "of each other.",
    ]


def test_page_one_names_every_problem_however_many_there_are():
    checks = [{"code": code, "status": "problem", "facts": PROBLEMS[code][0]} for code in PROBLEMS]
    results = with_checks(checks)
    text = section(page(results), "summary")
    assert len(summary(results)[1]) == len(PROBLEMS)
    assert "Firth’s method" in text
    assert re.search("Also flagged: .*few clusters.*thin groups", text)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"code": "title-rows", "rows": 1}, "The row above the header was skipped."),
        ({"code": "footer-rows", "rows": 2}, "The 2 rows of notes or totals below the table were"),
        ({"code": "short-rows", "rows": 3}, "3 rows ended before the last column"),
        ({"code": "decimal-comma", "columns": ["a", "b"]}, "In a and b, a comma was read as the"),
        ({"code": "thousands-marks", "columns": ["a"]}, "read as thousands separators"),
        ({"code": "day-first", "columns": ["a"]}, "the day before the month"),
        ({"code": "month-first", "columns": ["a"]}, "the month before the day"),
        (
            {"code": "missing-marks", "column": "a", "marks": ["NA", "-99"], "cells": 4},
            "In a, 4 cells counted as missing, marked by “NA” and “-99”.",
        ),
        (
            {"code": "merged-levels", "column": "a", "level": "M", "levels": ["m", "male"]},
            "the values “m” and “male” were merged as “M”",
        ),
        ({"code": "sheet", "name": "2024"}, "the sheet “2024”"),
        ({"code": "merged-cells", "cells": 5}, "5 cells took the value"),
        ({"code": "files", "files": 12}, "joined from 12 files"),
    ],
)
def test_the_report_says_how_the_file_was_read(facts, expected):
    results = copy.deepcopy(case("no-predictors"))
    results["data"]["reading"] = [facts]
    assert expected in section(page(results), "data")


def test_the_report_says_which_figures_are_approximate():
    results = copy.deepcopy(case("no-predictors"))
    results["data"]["approximations"] = [
        {"code": "binned-auc", "bound": 0.000123},
        {"code": "sampled-curves", "rows": 20000, "bound": 0.007},
    ]
    text = section(page(results), "appendix")
    assert "within 0.00012 of the exact value" in text
    assert "sample of 20,000 rows" in text
