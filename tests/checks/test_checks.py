from functools import cache

import numpy as np
import pandas as pd
import pytest

from benchmarks import simulation
from tests.made_up import analyze, check, counted, table

CASES = [
    (family, fault)
    for family in simulation.LEVELS
    for fault in simulation.FAULTS
    if simulation.can_occur(family, 200, fault)
    and (family != "ordinal" or fault not in ("separation", "sparse-cells"))
]


@cache
def on_correct_models(*case):
    return simulation.run(3, case)


@pytest.mark.parametrize(("family", "fault"), CASES)
def test_each_check_fires_on_its_fault_and_not_on_a_correct_model(family, fault):
    n = 200 if fault in ("influence", "matched-sets") else 2000
    assert simulation.run(1, (family, n, fault))[fault] == 1
    assert on_correct_models(family, n, simulation.CORRECT.get(fault))[fault] <= 1


def test_a_certain_but_trivial_departure_is_no_problem():
    x = np.arange(-3.0, 4)
    chance = 1 / (1 + np.exp(-0.3 * x - 0.01 * x**2))
    events = (1e7 * chance).round()
    results = analyze(pd.DataFrame({"x": x, "e": events, "o": 1e7 - events}), "cbind(e, o) ~ x")
    assert check(results, "lack-of-fit")["facts"]["p_value"] < 1e-10
    assert check(results, "lack-of-fit")["status"] == "none"


def test_cuts_that_differ_are_allowed_for():
    rows = [
        ("a", 0, 3e6),
        ("a", 1, 3e6),
        ("a", 2, 3e6),
        ("b", 0, 3e6),
        ("b", 1, 2.9e6),
        ("b", 2, 3e6),
    ]
    frame = pd.DataFrame(rows, columns=["g", "y", "n"])
    results = analyze(frame, "y ~ g", "ordinal", target=2, frequency="n")
    assert results["proportional_odds"]["p_value"] < 1e-10
    assert check(results, "proportional-odds")["bearing"]["verdict"] == "allowed-for"
    assert [one["code"] for one in results["warnings"]] == ["proportional-odds"]


def test_an_influential_row_is_named_by_its_line(tmp_path):
    frame = table(rows=100)
    frame.loc[41, ["x", "y"]] = 25, 0
    frame.to_csv(tmp_path / "rows.csv", index=False)
    (row,) = check(analyze(tmp_path / "rows.csv", "y ~ x"), "influence")["facts"]["rows"]
    assert (row["source"], row["line"]) == ("rows.csv", 43)


def test_a_comparison_outside_one_groups_data_is_flagged():
    frame = table().assign(x=lambda rows: rows["x"].abs() + 10 * rows["t"])
    values = check(analyze(frame, "y ~ x * t"), "outside-data")["facts"]["values"]
    assert {one["given"]["t"] for one in values} == {0, 1}


def test_a_group_within_one_cluster_gets_no_interval():
    frame = table(rows=800).assign(treated=lambda rows: (rows["site"] == 3).astype(int))
    results = analyze(frame, "y ~ treated + x", cluster="site")
    treated, x = results["odds_ratios"]
    assert treated["estimate"] and x["ci_low"]
    assert (treated["ci_low"], treated["ci_high"], treated["p_value"]) == (None, None, None)
    assert [one["p_value"] is None for one in results["term_tests"]] == [True, False]
    assert check(results, "few-clusters")["facts"]["lone"] == [{"treated": 1}]


@pytest.mark.parametrize("keys", [{"cluster": "site"}, {"sampling_weights": "w"}])
def test_no_interval_or_test_assumes_independence_where_it_fails(keys):
    results = analyze(table(), "y ~ g + t", **keys)
    (quality,) = results["prediction"]["outcomes"]
    assert quality["auc"]["ci_low"] is results["fit"]["lr_p_value"] is None
    assert {group["ci_low"] for group in quality["calibration"]} == {None}


def test_an_empty_cell_nulls_only_what_depends_on_it():
    cells = [(a, b, y, 5 + 3 * a * y + b) for a, b in [(0, 0), (0, 1), (1, 0)] for y in (0, 1)]
    results = analyze(counted("a b y", *cells), "y ~ a * b")
    assert [one["estimate"] is None for one in results["odds_ratios"]] == [False, True, False, True]
    assert results["odds_ratios"][0]["estimate"] == pytest.approx(8 / 5)
    assert [one["estimate"] is None for one in results["probabilities"]] == [
        False,
        True,
        False,
        True,
    ]
    assert results["term_tests"][2] == {"term": "a:b", "df": 0, "statistic": None, "p_value": None}


def test_cross_validation_exposes_a_fit_to_noise():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(300, 30))).add_prefix("v")
    quality = analyze(frame.assign(y=random.integers(2, size=300)), "y ~ .", intervals="wald")[
        "prediction"
    ]
    assert quality["outcomes"][0]["auc"]["estimate"] > 0.65
    assert quality["outcomes"][0]["auc_cross_validated"] == pytest.approx(0.5, abs=0.1)
    assert quality["brier"] < quality["brier_guessing"] < quality["brier_cross_validated"]


def test_cross_validation_holds_out_whole_clusters():
    random = np.random.default_rng(1)
    people = (
        pd.DataFrame(random.normal(size=(200, 25))).add_prefix("v").assign(y=np.arange(200) % 2)
    )
    copies = people.reset_index(names="who").loc[people.index.repeat(10)]
    leaky, honest = (
        analyze(copies, "y ~ . - who", intervals="wald", **keys)["prediction"]["outcomes"][0]
        for keys in ({}, {"cluster": "who"})
    )
    assert honest["auc_cross_validated"] < leaky["auc_cross_validated"] - 0.1


def test_a_group_in_a_few_of_many_clusters_is_a_caution():
    frame = table(rows=800).assign(treated=lambda rows: (rows["site"] < 3).astype(int))
    found = check(analyze(frame, "y ~ treated", cluster="site"), "few-clusters")
    assert found["status"] == "problem"
    assert found["facts"]["thin"] == [{"values": {"treated": 1}, "clusters": 3}]


def test_a_ratio_that_the_formula_fixes_at_one_is_not_reported():
    results = analyze(table(), "y ~ x:t")
    assert [one["given"] for one in results["odds_ratios"] if one["variable"] == "x"] == [{"t": 1}]


def test_a_predictor_of_whole_clusters_is_cross_validated_across_them():
    rows = [
        (site, site, y, 10 * site if y else 90 - 10 * site) for site in range(1, 9) for y in (0, 1)
    ]
    results = analyze(counted("site x y", *rows), "y ~ x", cluster="site")
    (found,) = results["prediction"]["outcomes"]
    # Each fold's line is nearly the same, so the held-out sites keep their order.
    assert found["auc_cross_validated"] == pytest.approx(found["auc"]["estimate"])


@pytest.mark.parametrize("seed", [4, 91, 109])
def test_a_bend_in_one_imputed_copy_alone_does_not_count(seed):
    """The truth is straight. With these seeds, the first copy's draws bend."""
    random = np.random.default_rng(seed)
    z = random.normal(size=600)
    x = 0.5 * z + random.normal(size=600)
    y = random.binomial(1, 1 / (1 + np.exp(-0.6 * x - 0.4 * z)))
    frame = pd.DataFrame({"x": np.where(random.random(600) < 0.4, np.nan, x), "z": z, "y": y})
    assert check(analyze(frame, "y ~ x + z", impute=3), "nonlinearity")["status"] == "none"
