"""`inverse` for each group."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logitreport
from tests.analysis.test_other_models import DESIGNS, text_of, with_gaps
from tests.made_up import analyze, table

SPEC = Path(__file__).parents[2] / "specs" / "budworms.yaml"
INVERSE = {"variable": "dose", "by": "g"}


def assay(family="binary"):
    frame = table(family, rows=500)
    return frame.assign(dose=2.0 ** np.clip(np.round(frame["x"] + 2), 0, 4), u=frame["dose"])


def test_page_one_has_both_doses_and_their_ratio_and_compares_doses_that_were_given():
    results = dict(logitreport.analyze(SPEC))
    page = text_of(results, "summary")
    assert "9.6 µg for females" in page and "4.7 µg for males" in page
    assert "the dose for females is 2.0 times that for males" in page
    (ratio,) = (one for one in results["odds_ratios"] if one["variable"] == "dose")
    assert (ratio["from"], ratio["to"]) == (4, 8)
    males = results["dose_response"]["curves"][1]
    assert [one["events"] for one in males["given"]] == [1, 4, 9, 13, 18, 20]
    assert "13 of 20 (65%)" in text_of(results, "results")


@pytest.mark.parametrize("design", ["binary", "clusters", "random", "imputed"])
def test_each_curve_crosses_a_half_at_its_dose_and_potency_is_their_ratio(design):
    _, grouping, keys = DESIGNS[design]
    frame = with_gaps(with_gaps(assay(), "g"), "dose", 11) if design == "imputed" else assay()
    results = analyze(frame, f"y ~ log(dose) + g + t{grouping}", inverse=INVERSE, **keys)
    doses = [one["estimate"] for one in results["inverse_predictions"]]
    for dose, curve in zip(doses, results["dose_response"]["curves"], strict=True):
        chance = np.interp(np.log(dose), np.log(curve["x"]), curve["estimate"])
        assert chance == pytest.approx(0.5, abs=1e-3)
    ratios = [one["estimate"] for one in results["potency"]]
    assert ratios == pytest.approx([doses[0] / dose for dose in doses[1:]])


def test_lines_that_are_not_parallel_have_no_one_ratio():
    results = analyze(assay(), "y ~ log(dose) * g", inverse={"variable": "dose"})
    assert (len(results["inverse_predictions"]), results["potency"]) == (3, [])
    assert "no one ratio" in text_of(results, "summary")
    assert analyze(assay(), "y ~ dose + g", inverse=INVERSE)["potency"] == []


def test_two_categories_give_no_default():
    results = analyze(assay(), "y ~ log(dose) + g + t", inverse={"variable": "dose"})
    assert [one["given"] for one in results["inverse_predictions"]] == [{"g": "a", "t": 0}]


@pytest.mark.parametrize("right", ["log(dose)", "log(dose) + g"])
def test_a_line_that_may_be_flat_gives_no_dose_on_page_one(right):
    results = analyze(table(), f"y ~ {right}", inverse={"variable": "dose", "probabilities": 0.95})
    page = text_of(results, "summary")
    assert "cannot tell at what dose" in page
    assert "relative potency" not in page and "at dose" not in page.partition("cannot tell")[0]


def batches(first, second, **keys):
    frame = pd.DataFrame({"g": np.repeat(["A", "B"], 5), "dose": [1, 2, 4, 8, 16] * 2})
    formula = f"cbind(dead, 50 - dead) ~ g {keys.pop('sign', '+')} log(dose)"
    keys = {"inverse": {"variable": "dose"}} | keys
    return analyze(frame.assign(dead=first + second), formula, **keys)


def test_an_assay_opens_with_which_group_needs_less():
    results = dict(logitreport.analyze(SPEC))
    assert "It takes a lower dose for males than for females" in text_of(results, "summary")
    # R: anova() of the models with and without the interaction gives 1.7633 on 1 df.
    assert results["dose_response"]["own_slopes"]["p_value"] == pytest.approx(0.1842, abs=1e-4)
    alike = batches([5, 12, 25, 38, 45], [6, 13, 24, 39, 45])
    assert "no clear difference by g in the dose" in text_of(alike, "summary")


@pytest.mark.parametrize("style", ["plain", "journal"])
def test_slopes_that_differ_give_each_group_its_own_dose_and_no_potency(style):
    counts = [1, 5, 25, 45, 49], [22, 27, 31, 35, 39]
    results, by_hand = batches(*counts, style=style), batches(*counts, sign="*")
    own = results["dose_response"]["own_slopes"]["inverse_predictions"]
    assert own[0]["estimate"] == pytest.approx(4)  # by symmetry
    assert own[1]["estimate"] == pytest.approx(by_hand["inverse_predictions"][1]["estimate"])
    page = text_of(results, "summary")
    assert "at dose 4.0 " in page and "no one ratio" in page and "relative potency" not in page
    assert "if the curves were parallel" in text_of(results, "results")


def test_a_marked_dose_beyond_the_data_puts_no_doubt_on_the_rest():
    asked = {"variable": "dose", "probabilities": [0.5, 0.99]}
    results = batches([5, 12, 25, 38, 45], [9, 19, 33, 42, 47], inverse=asked)
    page = text_of(results, "summary")
    assert "beyond the data" in page and "less sure" not in page


def test_the_table_gives_no_dose_that_page_one_cannot_tell():
    asked = {"variable": "dose", "probabilities": 0.95}
    results = analyze(table(), "y ~ log(dose)", inverse=asked, style="journal")
    assert "the data cannot tell" in text_of(results, "results")


def test_parallel_lines_are_tested_with_the_errors_of_the_main_model():
    """With the interaction, these batches would count as overdispersed. R's anova() gives p."""
    results = batches([7, 4, 27, 41, 42], [6, 22, 31, 43, 47])
    assert results["dose_response"]["own_slopes"]["p_value"] == pytest.approx(0.9847021, abs=1e-5)
