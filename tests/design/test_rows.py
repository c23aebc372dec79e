import numpy as np
import pandas as pd
import pytest

from logitreport import LogitReportError
from tests.made_up import analyze, counted, numbers, table

FRAME = table()


def test_a_filter_equals_the_subset_and_counts_rows_it_cannot_judge():
    frame = FRAME.assign(w=FRAME["w"].mask(FRAME.index % 10 == 0))
    kept, unjudged = (
        (frame["w"] >= 1) & (frame["g"] != "c"),
        frame["w"].isna() & (frame["g"] != "c"),
    )
    keys = {"filter": 'w >= ${least} & g != "c"', "params": {"least": 1}}
    found, wanted = (
        analyze(frame, "y ~ ns(x, 2) + g", **keys),
        analyze(frame[kept], "y ~ ns(x, 2) + g"),
    )
    assert numbers(found["coefficients"]) == pytest.approx(numbers(wanted["coefficients"]))
    assert found["data"]["missing"] == {"w": unjudged.sum()}
    assert found["data"]["rows_filtered"] == len(frame) - kept.sum() - unjudged.sum()


def test_a_parameter_is_a_value_and_never_code():
    with pytest.raises(LogitReportError, match="is not a level"):
        analyze(FRAME, "y ~ x", filter="g == ${who}", params={"who": 'a" | g != "a'})


def test_centres_come_from_filled_cells_before_rows_are_dropped():
    frame = FRAME.assign(t=FRAME["t"].mask(FRAME["x"] > 1))
    scaled = frame.assign(z=(frame["x"] - frame["x"].mean()) / frame["x"].std())
    found, wanted = analyze(frame, "y ~ scale(x) + t"), analyze(scaled, "y ~ z + t")
    assert numbers(found["coefficients"]) == pytest.approx(numbers(wanted["coefficients"]))


def test_dropped_individuals_follow_the_counts():
    frame = pd.DataFrame({"x": [0, 1, np.nan, 2], "e": [3, 5, 4, 0], "o": [6, 2, 3, 0]})
    found = analyze(frame, "cbind(e, o) ~ x")
    assert (found["n"], found["rows_dropped"], found["individuals_dropped"]) == (16, 1, 7)
    assert (found["data"]["rows_empty"], found["data"]["dropped_by_outcome"]) == (1, [4, 3])


@pytest.mark.parametrize(("count", "words"), [(-1, "row 3: n is -1"), (1.5, "sampling_weights")])
def test_a_count_must_be_whole_and_not_negative(count, words):
    with pytest.raises(LogitReportError, match=words):
        analyze(FRAME.assign(n=np.where(FRAME.index == 2, count, 1)), "y ~ x", frequency="n")


def test_a_category_emptied_by_gaps_names_the_column_with_the_gaps():
    with pytest.raises(LogitReportError, match=r'g is "a" in every row used, once .* "x"'):
        analyze(FRAME.assign(x=FRAME["x"].where(FRAME["g"] == "a")), "y ~ x + g")


def test_a_declared_level_without_rows_is_left_out_and_listed():
    found = analyze(FRAME, "y ~ g", variables={"g": {"levels": ["z", "c", "b", "a"]}})
    assert found["variables"][0]["values"] == ["c", "b", "a"]
    assert found["variables"][0]["unused_levels"] == ["z"]


def test_cut_takes_a_reference_and_reports_level_against_base():
    frame = counted("age y", (20, 1, 2), (20, 0, 8), (40, 1, 6), (40, 0, 4))
    keys = {"variables": {"age": {"reference": "(30,∞]"}}}
    (ratio,) = analyze(frame, "y ~ cut(age, c(0, 30, Inf))", **keys)["odds_ratios"]
    assert (ratio["variable"], ratio["from"], ratio["to"]) == ("age", "(30,∞]", "(0,30]")
    assert ratio["estimate"] == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("family", "keys", "words"),
    [
        ("nominal", {"family": "binary"}, "has 3 levels"),
        ("ordinal", {"target": 1}, '"0" or "3"'),
        ("binary", {"target": 2}, 'no level "2"'),
        ("binary", {"variables": {"g": {"reference": "d"}}}, 'no row used has "d"'),
        ("binary", {"variables": {"g": {"step": 2}}}, "by its levels"),
        ("binary", {"variables": {"gg": {"label": "G"}}}, 'Did you mean "g"'),
        ("binary", {"focus": ["dose"]}, "not a predictor"),
        ("binary", {"profiles": {"one": {"x": "high"}}}, "needs a number"),
    ],
)
def test_a_spec_that_does_not_suit_the_data_is_refused(family, keys, words):
    with pytest.raises(LogitReportError, match=words):
        analyze(table(family), "y ~ x + g", **{"family": family} | keys)


@pytest.mark.parametrize(("no", "yes"), [("No", "Yes"), ("no", "YES"), ("N", "y")])
def test_yes_is_the_event_unless_the_spec_says_otherwise(no, yes):
    frame = counted("x y", (0, yes, 2), (0, no, 8), (1, yes, 6), (1, no, 4))
    ratios = [analyze(frame, "y ~ x", target=one)["odds_ratios"][0] for one in (None, no)]
    assert [ratio["estimate"] for ratio in ratios] == pytest.approx([6, 1 / 6])


def test_a_level_with_a_line_break_leaves_a_message_on_one_line():
    frame = FRAME.assign(y=["a\nb", *(["yes", "no"] * 150)[1:]])
    with pytest.raises(LogitReportError, match=r'^.* The rarest, "a\\nb", is first at .*row 1'):
        analyze(frame, "y ~ x")


def test_an_unrelated_column_is_not_suggested():
    with pytest.raises(LogitReportError, match=r'no column "sex"\. The choices'):
        analyze(FRAME[["y", "dose"]], "y ~ sex")


def test_more_than_a_hundred_outcomes_are_refused():
    with pytest.raises(LogitReportError, match="limit is 100"):
        analyze(FRAME.assign(y=FRAME.index % 101), "y ~ x", "nominal")


def test_an_empty_column_is_named_when_no_row_is_left():
    with pytest.raises(LogitReportError, match=r'Each has a gap in "x"\.'):
        analyze(FRAME.assign(x=np.nan, t=FRAME["t"].mask(FRAME.index == 0)), "y ~ x + t")
