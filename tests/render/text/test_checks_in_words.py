"""Every check, and every way of reading a file, has words."""

import copy
import re
from pathlib import Path
from typing import get_args

import pytest

from logitreport.render import summary
from logitreport.render.sections.checks import cautions, checks, overturning, reassurance
from logitreport.render.wording import Wording
from logitreport.results.checks import Inapplicable, WarningCode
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
        "All 7 records with arm “treated” had the outcome “y”.",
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
        "In the control group, the outcome was “y” for only 2 of 30.",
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
        "there are only 8",
    ),
    "outside-data": ({"values": [FAR]}, "age 95, but for the treated group the data run from 20"),
    "proportional-odds": (
        {"p_value": 0.004, "variables": ["arm"], "largest_ratio": 2},
        "disagree for arm (Brant’s test, p = 0.004)",
    ),
    "crossing-curves": ({"count": 14}, "for 14 of the records"),
    "no-overlap": (
        {"variables": [{"variable": "arm", "among": {}, "tied_to": ["age"]}]},
        "Nobody differs in arm while alike in age",
    ),
    "no-intercept": ({"p_value": 0.002, "size": 1}, "The data contradict that (p = 0.002)"),
    "shared-link": (
        {"sets": [{"variables": ["arm", "age"], "p_value": 0.001}]},
        "Taken together, arm and age",
    ),
    "far-value": (
        {
            "variables": [
                {"variable": "age", "values": [998, 999], "count": 8, "minimum": 20, "maximum": 79}
            ]
        },
        "age is 998 or 999, while the rest run from 20 to 79",
    ),
    "repeated-rows": (
        {
            "column": "id",
            "groups": 50,
            "rows": 200,
            "is_whole": True,
            "inflation": 2,
            "p_value": 0.001,
        },
        "has 50 values in 200 rows",
    ),
    "matched-sets": (
        {"variable": "arm", "groups": 83, "size": 2.99, "term": "strata(arm)"},
        "write strata(arm) in place",
    ),
}


def with_checks(made):
    results = copy.deepcopy(case("experiment"))
    results["about"]["cluster"] = "ward"
    results["checks"] = [{"reason": None, "facts": {}, **check} for check in made]
    return results


def test_the_checks_with_words_are_those_that_are_documented():
    assert set(get_args(WarningCode)) == set(DOCUMENTED) == set(PROBLEMS)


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


def passed(code, **facts):
    return {"code": code, "status": "none", "facts": PROBLEMS[code][0] | facts}


def test_checks_that_find_nothing_share_one_short_paragraph():
    results = with_checks([passed(code, p_value=0.4, largest=2) for code in PROBLEMS])
    *_, heading, text = section(page(results), "checks").splitlines()
    assert heading.endswith("None found")
    assert text.count(". ") == len(PROBLEMS) - 1
    assert len(text.split()) < 300
    assert not SLOPPY.search(text)
    assert summary(results)[1] == []


@pytest.mark.parametrize(
    "check",
    [
        *(passed(code, p_value=1e-5) for code in PROBLEMS if "p_value" in PROBLEMS[code][0]),
        passed("nonlinearity", variables=[], slight=[BEND]),
        passed("collinearity", variables=[], largest=866),
    ],
    ids=lambda check: check["code"],
)
def test_none_found_never_stands_beside_a_clear_sign(check):
    text = section(page(with_checks([check])), "checks")
    assert "Slight or doubtful" in text
    assert "None found" not in text


def test_a_check_that_could_not_run_is_named_unless_its_fault_cannot_arise():
    for code, reasons in DOCUMENTED.items():
        for reason in re.findall(r"`([a-z-]+)`", reasons):
            results = with_checks([{"code": code, "status": "not-checked", "reason": reason}])
            is_told = "There is no check here" in " ".join(
                text for part in checks(Wording(results))[1] for text in part.paragraphs
            )
            assert is_told == (reason not in get_args(Inapplicable))
            assert "that were run" in reassurance(Wording(results))


@pytest.mark.parametrize("verdict", ["apart", "allowed-for", "holds", "touches", "overturns"])
def test_only_a_problem_that_touches_the_answer_is_on_page_one(verdict):
    bearing = {"verdict": verdict, "variables": [], "overturned": [], "refitted": []}
    problem = passed("nonlinearity") | {"status": "problem", "bearing": bearing}
    words = Wording(with_checks([problem]))
    assert len(cautions(words)) == (verdict == "touches")
    assert len(overturning(words)) == (verdict == "overturns")
    assert re.search("answer|figures less sure|cannot settle", checks(words)[1][0].paragraphs[0])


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
