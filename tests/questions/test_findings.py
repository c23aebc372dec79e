"""Findings against the raw counts and against derivations."""

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import logitreport
from logitreport.results.ranking import holm
from tests.made_up import LEVELS, analyze, counted, table


def finding(results, name):
    return next(one for one in results["findings"] if one["variable"] == name)


def one_category(seed):
    """Small and large levels, rare outcomes, empty cells, and odds that are seldom proportional."""
    random = np.random.default_rng(seed)
    family = list(LEVELS)[seed % 3]
    rows = []
    for level in "abcde"[: random.integers(2, 6)]:
        shares = random.dirichlet(np.full(LEVELS[family], random.choice([0.4, 3, 60])))
        counts = random.multinomial(random.choice([8, 40, 300, 5000]), shares)
        rows += [(level, y, n) for y, n in enumerate(counts)]
    return family, pd.DataFrame(rows, columns=["g", "y", "n"])


@pytest.mark.parametrize("seed", range(90))
def test_with_one_category_no_chance_lies_outside_the_interval_of_its_observed_share(seed):
    family, frame = one_category(seed)
    try:
        results = analyze(frame, "y ~ g", family, frequency="n")
    except logitreport.LogitReportError as error:
        assert any(
            words in str(error) for words in ("separate the", "in every row", "name the end")
        )
        return
    (found,) = results["findings"]
    assert len(found["points"]) == frame["g"].nunique()
    for point in found["points"]:
        own = frame[frame["g"] == point["value"]]
        events, total = own["n"][own["y"] == int(found["outcome"])].sum(), own["n"].sum()
        assert (point["events"], point["total"]) == (events, total)
        low, high = stats.binomtest(events, total).proportion_ci(0.999)
        assert low <= point["chance"] <= high
    assert found["low"]["chance"] <= found["high"]["chance"]


@pytest.mark.parametrize("family", LEVELS)
@pytest.mark.parametrize("keys", [{}, {"cluster": "site"}, {"sampling_weights": "w"}])
def test_a_finding_does_not_depend_on_any_base_level(family, keys):
    def found(base, **more):
        variables = {"g": {"reference": base}}
        results = analyze(
            table(family), "y ~ g * t + x", family, variables=variables, **keys, **more
        )
        wanted = ("variable", "verdict", "varies", "outcome")
        words = [[one[key] for key in wanted] for one in results["findings"]]
        sizes = [[one["p_value"], one["difference"]["ci_low"]] for one in results["findings"]]
        return words, np.array(sizes)

    first, other = found("a"), found("c", **{"reference": 0} if family == "nominal" else {})
    assert first[0] == other[0]
    assert first[1] == pytest.approx(other[1], rel=1e-5)


def test_holms_method():
    # R: p.adjust(c(0.01, 0.04, 0.03, 0.5), "holm")
    assert holm([0.01, None, 0.04, 0.03, 0.5]) == pytest.approx([0.04, None, 0.09, 0.09, 0.5])


def test_a_groups_chances_are_those_of_its_own_rows():
    cells = [("young", 0, 96, 4), ("young", 1, 90, 10), ("old", 0, 77, 23), ("old", 1, 66, 34)]
    rows = [(band, t, y, n) for band, t, *counts in cells for y, n in enumerate(counts)]
    results = analyze(counted("band t y", *rows), "y ~ t * band", focus="t")
    own = {
        one["given"].get("band"): one for one in results["differences"] if one["variable"] == "t"
    }
    assert (own["young"]["chance_from"], own["old"]["chance_to"]) == pytest.approx((0.04, 0.34))


def test_a_number_that_only_one_group_has_is_compared_within_that_group():
    random = np.random.default_rng(0)
    cigs = np.where(np.arange(900) < 600, 0, random.integers(5, 41, 900))
    frame = pd.DataFrame({"smoker": np.where(cigs > 0, "yes", "no"), "cigs": cigs})
    results = analyze(frame.assign(y=random.binomial(1, 0.1 + cigs / 100)), "y ~ smoker + cigs")
    amount, status = finding(results, "cigs"), finding(results, "smoker")
    assert amount["among"] == {"smoker": ["yes"]}
    assert 5 <= amount["low"]["value"] < amount["high"]["value"] <= 40
    assert min(results["curves"][0]["lines"][0]["x"]) == 5
    assert (status["tested_with"], status["verdict"]) == (["cigs"], "clear")
    assert status["high"]["chance"] is status["odds_ratio"] is None
    assert not [one for one in results["probabilities"] if one["variable"] == "smoker"]


def test_a_chance_gap_in_small_data_is_not_taken_for_an_impossible_combination():
    rows = [
        ("a", 0, 0, 20),
        ("a", 0, 1, 15),
        ("a", 1, 0, 9),
        ("a", 1, 1, 9),
        ("b", 0, 0, 2),
        ("b", 0, 1, 1),
    ]
    assert analyze(counted("g t y", *rows), "y ~ g + t")["impossible"] == []


def test_sites_that_differ_say_nothing_of_the_arm_that_they_are_nested_in():
    rows = [
        (site % 2, f"s{site}", y, 20 + 30 * (y == site // 2)) for site in range(4) for y in (0, 1)
    ]
    assert (
        finding(analyze(counted("arm site y", *rows), "y ~ arm + site"), "arm")["verdict"]
        == "unknown"
    )


def test_without_its_main_effect_a_group_is_not_credited_with_the_slope_within_it():
    half = table().assign(g="a")
    results = analyze(pd.concat([half, half.assign(g="b")]), "y ~ g / x")
    assert finding(results, "g")["p_value"] == pytest.approx(1)
    assert finding(results, "x")["verdict"] == "clear"


@pytest.mark.parametrize("size", [2, 3, 10])
def test_a_small_group_with_no_events_is_never_the_higher_or_clearly_different(size):
    results = analyze(counted("g y", ("few", 0, size), ("many", 0, 1996), ("many", 1, 4)), "y ~ g")
    (found,) = results["findings"]
    assert (found["verdict"], found["low"]["value"], found["low"]["chance"]) == ("open", "few", 0)
    assert found["points"][0]["ci_high"] == pytest.approx(
        stats.binomtest(0, size).proportion_ci().high
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_differences_limits_stay_within_those_of_its_two_chances(seed):
    results = analyze(table("nominal", 25, seed), "y ~ g", "nominal")
    limits = {(one["value"], one["outcome"]): one for one in results["probabilities"]}
    for one in results["differences"]:
        first, second = (limits[one[end], one["outcome"]] for end in ("from", "to"))
        assert second["ci_low"] - first["ci_high"] <= one["ci_low"] <= one["estimate"]
        assert one["estimate"] <= one["ci_high"] <= second["ci_high"] - first["ci_low"]


def test_the_variable_that_turns_a_comparison_round_is_named():
    # Within each department the shares are equal, and women mostly apply to the hard one.
    cells = [
        ("m", "easy", 160, 640),
        ("f", "easy", 40, 160),
        ("m", "hard", 160, 40),
        ("f", "hard", 640, 160),
    ]
    frame = counted("sex dept y", *((s, d, y, n) for s, d, *ns in cells for y, n in enumerate(ns)))
    frame["x"] = np.random.default_rng(0).normal(size=len(frame))
    (found,) = analyze(frame, "y ~ sex + dept + x", focus="sex")["findings"]
    assert (found["verdict"], found["explained_by"]) == ("open", "dept")


@pytest.mark.parametrize("family", LEVELS)
def test_results_are_plain_json(family):
    results = analyze(
        table(family), "y ~ ns(x, df = 2) * t + g + log(dose)", family, cluster="site"
    )
    assert repr(json.loads(json.dumps(results, allow_nan=False))) == repr(results)


@pytest.mark.parametrize("options", [{}, {"step": 1}, {"compare": [0, 1]}])
def test_a_number_with_two_values_is_told_at_those_whatever_its_step(options):
    frame = counted("x y", (-1, 0, 80), (-1, 1, 20), (1, 0, 40), (1, 1, 60))
    (found,) = analyze(frame, "y ~ x", variables={"x": options})["findings"]
    assert (found["low"]["value"], found["high"]["value"]) == (-1, 1)
    assert found["odds_ratio"]["estimate"] == pytest.approx(6)


@pytest.mark.parametrize("sizes", [(4, 4), (5, 5), (6, 7)])
def test_tiny_tables_are_seldom_clear_by_luck(sizes):
    """Over every table that can arise. The likelihood ratio alone gives 7.0%, 6.1% and 9.2%."""
    rate = 0
    for events in product(*(range(size + 1) for size in sizes)):
        if abs(events[0] / sizes[0] - events[1] / sizes[1]) > 0.3:
            groups = zip("ab", events, sizes, strict=True)
            rows = [(g, y, k if y else size - k) for g, k, size in groups for y in (0, 1)]
            (found,) = analyze(counted("g y", *rows), "y ~ g", intervals="wald")["findings"]
            rate += (found["verdict"] == "clear") * stats.binom.pmf(events, sizes, 0.5).prod()
    assert 0 < rate < 0.05


def test_on_small_counts_the_score_test_must_agree():
    results = analyze(counted("g y", ("a", 1, 1), ("a", 0, 4), ("b", 1, 4), ("b", 0, 1)), "y ~ g")
    # Pearson's statistic is 3.6, and the likelihood ratio's 3.855.
    assert results["findings"][0]["p_value"] == pytest.approx(stats.chi2.sf(3.6 * 8 / 10, 1))
    assert results["findings"][0]["verdict"] == "open"
    assert results["term_tests"][0]["p_value"] == pytest.approx(0.0496, abs=1e-4)


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ ns(x, df = 4)", "y ~ x + I(abs(x) > 94)"])
@pytest.mark.parametrize(("sign", "side"), [(1, "above"), (-1, "below")])
def test_a_jump_in_the_tail_of_a_number_is_told_by_its_counts(formula, sign, side):
    rows = [(sign * x, y, 14 if (x > 94) == y else 6) for x in range(100) for y in (0, 1)]
    results = analyze(counted("x y", *rows), formula)
    (found,) = results["findings"]
    assert (found["verdict"], found["tail"]["side"]) == ("clear", side)
    beyond = [(y, n) for x, y, n in rows if sign * x > sign * found["tail"]["value"]]
    assert found["tail"]["total"] == sum(n for _, n in beyond) == 100
    assert found["tail"]["events"] == sum(y * n for y, n in beyond) == 70
    assert found["tail"]["observed_in_rest"] == pytest.approx(0.3)


def test_a_tail_that_another_variable_accounts_for_is_not_told():
    rows = [
        (x, g, y, (7 if g == y else 3) * (10 if g == (x > 94) else 1))
        for x, g, y in product(range(100), (0, 1), (0, 1))
    ]
    frame = pd.DataFrame(rows, columns=["x", "g", "y", "n"])
    assert "tail" not in finding(analyze(frame, "y ~ x + g", frequency="n"), "x")


def test_leaving_out_a_groups_only_event_overturns_nothing():
    results = analyze(counted("g y", ("a", 1, 1), ("a", 0, 9), ("b", 1, 5), ("b", 0, 5)), "y ~ g")
    assert results["findings"][0]["verdict"] == "open"  # Fisher's exact test gives 0.14


@pytest.mark.parametrize("keys", [{}, {"min_cell": 5}])
def test_a_number_that_is_mostly_zero_is_not_compared_at_its_greatest_value(keys):
    x = np.concatenate([np.zeros(1900), np.arange(1, 100), [5000]])
    frame = pd.DataFrame({"x": x, "y": np.arange(2000) % np.where(x, 2, 5) == 0})
    results = analyze(frame, "y ~ sqrt(x)", **keys)
    (found,) = results["findings"]
    # The upper quartile of the other hundred values is 75.25.
    assert results["variables"][0]["values"] == [0, 75.25]
    assert found["low"]["value"] == 0 and 70 <= found["high"]["value"] <= 80


def test_both_variables_of_an_interaction_have_one_p_value_for_it():
    frame = table(rows=60, seed=3).assign(t=np.arange(60) < 12)
    eta = 2 * frame["x"] * np.where(frame["t"], -1, 1)
    frame["y"] = eta + np.random.default_rng(1).logistic(size=60) > 0
    one, other = analyze(frame, "y ~ x * t")["findings"]
    assert one["varies_p_value"] == other["varies_p_value"] < 0.05


def test_an_offset_cannot_be_in_focus():
    with pytest.raises(logitreport.LogitReportError, match="w is only an offset"):
        analyze(table(), "y ~ x + g + offset(w)", focus="w")


def test_every_pair_of_a_few_levels_has_its_gap():
    cells = {"a": (50, 50), "b": (80, 20), "none": (90, 10)}
    rows = [(g, y, n) for g, counts in cells.items() for y, n in enumerate(counts)]
    (found,) = analyze(counted("g y", *rows), "y ~ g")["findings"]
    gaps = {(one["from"], one["to"]): one for one in found["gaps"]}
    assert list(gaps) == [("a", "b"), ("a", "none"), ("b", "none")]
    margin = stats.norm.ppf(0.975) * np.sqrt((0.2 * 0.8 + 0.1 * 0.9) / 100)
    last = gaps["b", "none"]
    assert (last["estimate"], last["ci_high"]) == pytest.approx((-0.1, -0.1 + margin))
