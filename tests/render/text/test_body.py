"""What the sections after page one say, where the usual words would be untrue."""

import re
from pathlib import Path

import pandas as pd
import pytest

from tests.render.text.models import analyze, case, page, people, section, text_of
from tests.render.text.test_tables_agree import tables

ROOT = Path(__file__).parents[3]


def said(name, part):
    return section(page(case(name)), part)


def binary(formula, frame, **keys):
    return page(analyze({"formula": formula, "family": "binary", **keys}, frame))


def counted(rows, columns):
    return pd.DataFrame(rows, columns=[*columns.split(), "n"])


def test_penicillin_is_taught_with_its_own_numbers():
    text = text_of(page(analyze(ROOT / "specs/penicillin.yaml")))
    assert "the odds are about 6 to 5, or, as one number and less rounded, 1.16" in text  # 29 / 25
    assert "log odds(Cured rather than Died) = 2.6852 + 2.9096 × log(Dose)" in text
    assert "for log odds of Cured/Died" in text
    assert "the slope of “log(Dose)”, 2.9096, times 0.6931" in text


def test_the_log_odds_flip_with_the_target():
    frame = pd.read_csv(ROOT / "examples/data/penicillin.csv")
    text = text_of(binary("Response ~ log(Dose)", frame, target="Died"))
    assert "for log odds of Died/Cured" in text
    assert "= −2.6852 − 2.9096 × log(Dose)" in text


def test_the_equation_puts_only_conditions_in_brackets():
    frame = people().assign(box=lambda f: f.arm.map({"control": "1 × 2", "treated": "2 × 4"}))
    text = section(binary("y ~ ns(age, df = 2) + log(dose) * box", frame), "appendix")
    assert "× ns(age, df = 2) [1] " in text
    assert "× log(dose) × [box = 2 × 4]\n" in text


def test_rows_left_out_are_counted_and_compared_with_those_used():
    text = said("many-cautions", "data")
    assert "Of the 90 rows in the data, 65 were used. Missing values ruled out 25" in text
    assert "0 of the 25 left out whose outcome is known (0%), against 60 of the 65 used" in text
    assert "The 65 records fall into 8 clusters by ward" in text


def test_the_data_section_uses_labels_and_rounds_measured_ranges():
    text = said("clinical", "data")
    assert "4 in relapse" in text
    assert re.search(r"body weight \(kg\), from 0\.\d{3} to 2\.\d{3}:", text)


def test_a_ratio_of_chances_stands_beside_the_odds_ratio():
    rows = [("a", 1, 20), ("a", 0, 80), ("b", 1, 50), ("b", 0, 50)]
    (table,) = tables(binary("y ~ g", counted(rows, "g y"), frequency="n"), "odds-ratios")
    assert table[1]["Odds ratio"].startswith("4.0")
    assert table[1]["Ratio of chances"].startswith("2.5")


def test_a_small_level_without_events_is_never_put_ahead():
    rows = [("a", 1, 4), ("a", 0, 1996), ("b", 0, 10)]
    markup = binary("y ~ g", counted(rows, "g y"), frequency="n")
    (ratios,), (chances,) = tables(markup, "odds-ratios"), tables(markup, "chances")
    assert ratios[1]["Odds ratio"].startswith("no events (")
    assert chances[1]["Chance"] == "0 (0 to 3,085)"  # 1 − 0.025^(1/10), in 10,000
    assert "higher for" not in section(markup, "teaching")


def test_adjustments_get_no_prose_and_their_ratios_stay_in_the_appendix():
    assert "age" not in said("experiment", "results").partition("Table")[2].split()
    assert "age: higher by 10" in said("experiment", "appendix")


def test_only_the_findings_call_a_link_clear():
    results = case("twenty-five-predictors")
    (rows,) = tables(page(results), "findings")
    names = {"clear": "clear", "suggestive": "may be luck", "open": "not clear"}
    expected = [(one["variable"], names[one["verdict"]]) for one in results["findings"]]
    assert [(row["Comparison"].partition(":")[0], row["Link"]) for row in rows] == expected
    assert len({verdict for _, verdict in expected}) == 3


@pytest.mark.parametrize("name", ["case-control", "case-control-nominal"])
def test_a_case_control_study_gets_no_chances(name):
    text = text_of(page(case(name))).partition("Who is in the data")[2]
    assert not re.search(r"in 100|like-for-like chance|Ratio of chances \(|Calibration", text)
    assert "no probabilities were estimated" in text


@pytest.mark.parametrize("name", ["many-cautions", "weighted"])
def test_dependent_rows_get_no_figure_that_assumes_independence(name):
    assert 'id="fit"' not in page(case(name))
    assert 'id="fit"' in page(case("no-labels"))


def test_shares_are_weighted_and_counts_are_not():
    frame = people()
    markup = binary("y ~ arm", frame, sampling_weights="weight")
    treated = frame[frame.arm == "treated"]
    share = round(100 * (treated.y @ treated.weight) / treated.weight.sum())
    assert share != round(100 * treated.y.mean())
    assert f"{treated.y.sum()} ({share}%)" in section(markup, "data")
    assert f"{treated.y.sum()} of {len(treated)} ({share}%)" in section(markup, "results")


def test_a_survey_is_told_by_its_units_and_strata():
    frame = people().assign(stratum=lambda f: f.ward.clip(0, 6) // 2)
    keys = {"sampling_weights": "weight", "strata": "stratum"}
    markup = binary("y ~ arm", frame.assign(ward=frame.ward.clip(0, 6)), cluster="ward", **keys)
    assert "7 sampling units in 4 strata" in section(markup, "data")
    assert "One stratum has a single unit" in section(markup, "data")
    methods = section(markup, "appendix")
    assert "centred on the grand mean" in methods
    assert "Taylor linearisation, with t and F distributions on the design’s 3 degrees" in methods
    assert "subpopulation" not in methods


@pytest.mark.parametrize(
    ("keys", "told", "untold"),
    [
        ({}, "observed information", "sandwich"),
        ({"errors": "robust"}, "robust (sandwich)", "cluster"),
        ({"cluster": "clinic"}, "Bell and McCaffrey", "one degree of freedom fewer"),
        ({"cluster": "clinic", "errors": "robust"}, "one degree of freedom fewer", "Bell"),
        ({"cluster": ["site", "ward"]}, "24 clusters of “ward” within site", "Taylor"),
        ({"sampling_weights": "weight", "filter": "age > 30"}, "subpopulation", "cluster"),
    ],
)
def test_the_methods_name_the_errors_that_were_used(keys, told, untold):
    methods = section(binary("y ~ arm", people(), **keys), "appendix").splitlines()[2]
    assert told in methods
    assert untold not in methods


def test_batches_that_vary_too_much_are_said_to_be_allowed_for():
    frame = pd.DataFrame({"arm": [*"ab"] * 6, "yes": [10, 80, 70, 15, 30, 60] * 2})
    markup = binary("cbind(yes, no) ~ arm", frame.assign(no=100 - frame.yes))
    assert "the intervals allow for that" in section(markup, "data")
    assert "The 12 rows of counts varied more" in section(markup, "appendix")


def test_chances_from_the_nominal_model_are_said_to_be_so():
    assert case("misordered")["chances_from"] == "nominal"
    assert "every chance comes from a model that lets each" in said("misordered", "results")
    assert "go by the chances" in said("misordered", "results")
    assert "came from a nominal" in said("misordered", "appendix")
    assert "nominal" not in said("weighted", "results")


def test_one_interval_that_misses_1_is_not_left_to_pass_for_a_finding():
    sizes = {"a": 40, "b": 56, **dict.fromkeys("cdefgh", 48)}  # events of 100
    rows = [(g, y, events if y else 100 - events) for g, events in sizes.items() for y in (0, 1)]
    text = section(binary("y ~ g", counted(rows, "g y"), frequency="n"), "results")
    assert "For g, a single interval below misses 1, yet the link as a whole is not clear" in text
    assert "misses 1" not in said("experiment", "results")
