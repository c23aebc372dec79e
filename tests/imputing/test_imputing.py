"""Imputation and pooling, against Rubin's rules worked from each copy's own analysis."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit

import logitreport
from logitreport.analysis import study
from logitreport.core.distributions import pooled_wald
from logitreport.estimators.score_test import score_p_value
from logitreport.questions.terms import coefficients
from logitreport.render import render
from logitreport.spec.loading import load_spec
from tests.made_up import LEVELS, analyze, counted, differences, numbers, spec, table


def with_gaps(family="binary", rows=300):
    frame, random = table(family, rows), np.random.default_rng(1)
    for name in ("x", "g", "t"):
        frame[name] = frame[name].mask(random.random(rows) < 0.12)
    return frame


def copies_of(frame, times=4):
    """Filled at random, which is enough to test the pooling."""
    copies = []
    for number in range(1, times + 1):
        fillers = frame.dropna().sample(len(frame), replace=True, random_state=number)
        copies.append(frame.fillna(fillers.set_index(frame.index)).assign(copy=number))
    return copies


@pytest.mark.parametrize("family", LEVELS)
def test_coefficients_and_differences_follow_rubins_rules(family):
    copies, keys = copies_of(with_gaps(family)), {"variables": {"x": {"compare": [0, 1]}}}
    pooled = analyze(pd.concat(copies), "y ~ x + g", family, imputations="copy", **keys)
    each = [analyze(copy, "y ~ x + g", family, **keys) for copy in copies]
    assert {one["chances_from"] for one in (pooled, *each)} == {"model"}
    complete = 300 - len(pooled["coefficients"])
    for key in ("coefficients", "differences"):
        values, errors = np.array([numbers(one[key], ("estimate", "std_error")) for one in each]).T
        between = 1.25 * values.var(axis=1, ddof=1)
        total = (errors**2).mean(axis=1) + between
        observed = (complete + 1) / (complete + 3) * complete * (1 - between / total)
        df = 1 / ((between / total) ** 2 / 3 + 1 / observed)
        high = values.mean(axis=1) + stats.t.ppf(0.975, df) * np.sqrt(total)
        expected = np.column_stack([values.mean(axis=1), np.sqrt(total), high])
        assert numbers(pooled[key], ("estimate", "std_error", "ci_high")) == pytest.approx(expected)


@pytest.mark.parametrize("has_original", [False, True])
def test_counts_are_of_what_was_recorded(has_original):
    frame = with_gaps()
    stacked = pd.concat([*[frame.assign(copy=0)] * has_original, *copies_of(frame, 25)])
    results = analyze(stacked, "y ~ x + g", imputations="copy")
    assert (results["n"], results["data"]["rows_read"]) == (300, 300)
    assert results["imputation"]["filled"] == dict(frame[["x", "g"]].isna().sum())
    points = next(one for one in results["findings"] if one["variable"] == "g")["points"]
    assert {one["value"]: one["total"] for one in points} == dict(frame["g"].value_counts())
    alone = analyze(frame, "y ~ x + g", intervals="wald")
    assert results["imputation"]["complete_n"] == alone["n"]
    assert numbers(results["imputation"]["odds_ratios"]) == pytest.approx(
        numbers(alone["odds_ratios"])
    )


def test_copies_in_other_orders_do_not_tell_what_was_filled_in():
    copies = [one.sample(frac=1, random_state=k) for k, one in enumerate(copies_of(with_gaps(), 2))]
    assert not analyze(pd.concat(copies), "y ~ t + g", imputations="copy")["imputation"]["filled"]


DESIGNS = [
    ("y ~ x * g + t", "binary", {}),
    ("y ~ ns(x, df = 2) + g", "nominal", {"impute": {"times": 3, "using": ["t", "dose"]}}),
    ("y ~ cut(x, c(-9, 0, 9)) + g", "ordinal", {"filter": "t == 0"}),
    ("y ~ x + g", "binary", {"cluster": "site"}),
    ("y ~ x + g", "ordinal", {"strata": "dose", "cluster": "site", "sampling_weights": "w"}),
    ("y ~ x + g + (1 | site)", "binary", {}),
    ("y ~ x + t + (1 | site)", "ordinal", {}),
    ("y ~ x + g + strata(site)", "binary", {}),
    ("y ~ x + g", "binary", {"frequency": "dose"}),
    ("y ~ g + x", "binary", {"style": "journal", "focus": "g"}),
]


@pytest.mark.parametrize(("formula", "family", "keys"), DESIGNS)
def test_it_works_with_each_design(formula, family, keys):
    frame = with_gaps(family)
    frame.loc[:4, "y"] = np.nan
    results = analyze(frame, formula, family, **{"impute": 3} | keys)
    usable = frame.query(keys.get("filter", "w > 0")).dropna(subset="y")
    assert results["n"] == (usable["dose"].sum() if "frequency" in keys else len(usable))
    assert results["data"]["rows_used"] == len(usable)
    assert np.isfinite(numbers(results["odds_ratios"])).all()
    assert all(one["p_value"] is not None for one in results["findings"])
    assert ("imputed" if "style" in keys else "filled in") in render(results, ["html"])[
        "report.html"
    ].decode()
    json.dumps(results, allow_nan=False)


def test_every_engine_gives_the_same_figures(scheduler):
    asked = spec("y ~ x + g + t", impute=3)
    first = dict(logitreport.analyze(asked, with_gaps()))
    for engine in ({}, {"engine": "stream"}, {"scheduler": scheduler}):
        assert not differences(
            first, dict(logitreport.analyze(asked, with_gaps(), **engine)), first, 0, 0
        )


def filled(frame, formula, **keys):
    with study.load(load_spec(spec(formula, impute=2, **keys)), frame) as opened:
        copy = opened.fit().sample.imputed.copies[0]
        return pd.concat(copy.selected.total(lambda part: [pd.DataFrame(part.cells)]))


def test_a_number_is_filled_with_recorded_values_and_a_clusters_own_stays_whole():
    frame = table().assign(beds=lambda rows: rows["site"] * 7 % 11 * 1.5)
    frame["beds"] = frame["beds"].mask((frame["site"] < 8) | (frame.index % 5 == 0))
    frame["x"] = frame["x"].mask(frame.index % 4 == 0)
    rows = filled(frame, "y ~ x + beds", cluster="site")
    assert set(rows["x"]) <= set(frame["x"].dropna())
    assert rows.groupby("site")["beds"].nunique(dropna=False).max() == 1
    assert rows["beds"].notna().all()


def test_an_interaction_survives_when_half_of_one_side_is_missing():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"t": random.integers(2, size=4000), "x": random.normal(size=4000)})
    frame["y"] = random.binomial(1, 1 / (1 + np.exp(-frame["x"] * (2 * frame["t"] - 1))))
    frame["x"] = frame["x"].mask(random.random(4000) < 0.5)
    crossed = analyze(frame, "y ~ x * t", impute=5)["coefficients"][-1]
    assert crossed["ci_low"] < 2 < crossed["ci_high"] < 2.5


def test_gaps_beyond_every_donor_follow_the_line_and_not_the_last_donors():
    random = np.random.default_rng(0)
    z = random.normal(size=4000)
    x = z + random.normal(size=4000)
    frame = pd.DataFrame({"z": z, "x": np.where(z > 0.5, np.nan, x), "y": np.arange(4000) % 2})
    rows = filled(frame, "y ~ x + z").query("z > 0.5")
    assert set(rows["x"]) <= set(frame["x"].dropna())
    # The nearest donors have x near 0.5, and these rows' own mean is 1.14.
    assert rows["x"].mean() == pytest.approx(1.14, abs=0.35)
    assert np.polyfit(rows["z"], rows["x"], 1)[0] == pytest.approx(1, abs=0.25)


def test_fewer_recorded_values_than_inputs_give_no_findings_from_noise():
    """The chance of more than 4 in 20 tests at the level of 5% is 0.003."""
    formula, p_values = "y ~ x + a + b + c + d + e + f + g", []
    for seed in range(20):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.normal(size=(200, 8)), columns=list("xabcdefg"))
        frame = frame.assign(y=random.integers(2, size=200), x=frame["x"][:8])
        with study.load(load_spec(spec(formula, impute=6)), frame) as opened:
            p_values.append(coefficients(opened.fit())[0][1]["p_value"])
    assert sum(p < 0.05 for p in p_values) <= 4


def test_a_heap_of_zeros_is_not_smeared():
    frame = table(rows=4000)
    frame["spent"] = np.maximum(frame["w"] - 1.25 + frame["x"] / 9, 0).mask(frame.index % 2 == 0)
    is_zero = filled(frame, "y ~ spent + x")["spent"] == 0
    assert is_zero[::2].mean() == pytest.approx(is_zero[1::2].mean(), abs=0.05)


@pytest.mark.parametrize(
    ("formula", "log_odds"),
    [("y ~ x + offset(z)", "0.5 * x + z"), ("y ~ I(x - z)", "0.5 * (x - z)")],
)
def test_a_column_with_no_term_of_its_own_still_guides_the_guesses(formula, log_odds):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"z": random.normal(size=8000)})
    frame["x"] = frame["z"] + random.normal(0, 0.6, 8000)
    frame["y"] = random.binomial(1, expit(frame.eval(log_odds)))
    frame["x"] = frame["x"].mask(random.random(8000) < 0.4)
    slope = analyze(frame, formula, impute=5)["coefficients"][-1]
    assert slope["estimate"] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    ("copies", "f", "df"), [(4, 1.330069928, 7.865556207), (2, 2.191328938, 5.481962479)]
)
def test_a_pooled_test_is_that_of_rs_mitml(copies, f, df):
    """testConstraints(qhat, uhat, constraints = c("a", "b"), method = "D1")"""
    values = np.array([[0.5, 0.2], [0.8, 0.1], [0.4, 0.45], [0.7, -0.1]])[:copies]
    within = [np.array([[0.04, 0.01], [0.01, 0.03]]) * (1.1 + k / 10) for k in range(copies)]
    assert pooled_wald(values, within) == pytest.approx((2 * f, df))


def test_proportional_odds_are_judged_by_rubins_rules_on_the_slopes_at_each_cut():
    """With two cuts and one slope, each copy's statistic is its gap squared over its variance."""
    frame = with_gaps("nominal")
    copies, keys = copies_of(frame), {"family": "ordinal", "target": 2}
    own = [analyze(one, "y ~ x", **keys)["proportional_odds"]["statistic"] for one in copies]
    gaps = np.array(
        [
            np.diff(
                [
                    analyze(one.assign(y=one["y"] > cut), "y ~ x")["coefficients"][1]["estimate"]
                    for cut in (0, 1)
                ]
            )[0]
            for one in copies
        ]
    )
    total = np.mean(gaps**2 / own) + 1.25 * gaps.var(ddof=1)
    pooled = analyze(pd.concat(copies), "y ~ x", imputations="copy", **keys)["proportional_odds"]
    assert pooled["statistic"] == pytest.approx(gaps.mean() ** 2 / total, rel=1e-3)


def test_an_imputed_survey_gets_the_score_test():
    """With equal copies and one predictor: the squared sum of the scores over their squares."""
    rows = [(0, 0, 1, 200), (0, 1, 1, 100), (1, 0, 1, 6), (1, 1, 1, 3), (1, 1, 10, 2)]
    frame = counted("t y w", *rows)
    centred = frame[["t", "y"]] - np.average(frame[["t", "y"]], axis=0, weights=frame["w"])
    scores = frame["w"] * centred["t"] * centred["y"]
    statistic = scores.sum() ** 2 / (len(scores) * scores.var())
    stacked = pd.concat([frame.assign(copy=1), frame.assign(copy=2)])
    asked = load_spec(spec("y ~ t", sampling_weights="w", imputations="copy"))
    with study.load(asked, stacked) as opened:
        model = opened.fit()
        p_value = model.rows.run(score_p_value(model, np.array([[0.0, 1]])))
    assert p_value == pytest.approx(stats.chi2.sf(statistic, 1), rel=1e-4)


@pytest.mark.parametrize(
    ("formula", "keys", "words"),
    [
        ("cbind(t, dose) ~ x", {"impute": 5}, "cbind"),
        ("y ~ x", {"impute": 1}, "at least 2"),
        ("y ~ x", {"impute": 5, "imputations": "t"}, "Keep one"),
        ("y ~ x", {"impute": {"using": "nope"}}, "nope"),
        ("y ~ x", {"imputations": "t"}, "fewer than two"),
        ("y ~ x + rare", {"impute": 5}, "recorded in only 2"),
    ],
)
def test_what_cannot_be_imputed_is_refused(formula, keys, words):
    frame = table().assign(rare=lambda rows: rows["w"].where(rows.index < 2))
    with pytest.raises(logitreport.LogitReportError, match=words):
        analyze(frame, formula, **keys)
