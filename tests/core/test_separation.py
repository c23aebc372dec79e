import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import logitreport
from tests.made_up import analyze, check, counted, table


def has_a_finite_maximum(x, y):
    """Stiemke's lemma: some strictly positive weights balance the signed rows."""
    signed = x * (2 * y - 1)[:, None]
    return linprog(
        np.zeros(len(y)), A_eq=signed.T, b_eq=np.zeros(x.shape[1]), bounds=(1, None)
    ).success


def test_separation_agrees_with_the_dual_program_on_small_random_tables():
    verdicts = []
    for seed in range(60):
        random = np.random.default_rng(seed)
        x = random.integers(-2, 3, (12, 2)).astype(float)
        y = (x @ [1.2, -0.8] + random.logistic(size=12) > 0).astype(int)
        frame = pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "y": y})
        method = logitreport.fit({"formula": "y ~ a + b", "family": "binary"}, data=frame).method
        verdicts.append(has_a_finite_maximum(np.column_stack([np.ones(12), x]), y))
        assert (method == "ml") == verdicts[-1], seed
    assert 10 < sum(verdicts) < 50


def test_only_the_variables_that_separate_are_named():
    frame = table(rows=80).assign(z=np.random.default_rng(1).normal(size=80))
    results = analyze(frame.assign(y=frame["x"] + frame["z"] > 0), "y ~ g + x + t + z")
    assert check(results, "separation")["facts"]["variables"] == ["x", "z"]


def test_separation_by_an_interaction_names_its_cell():
    cells = [(0, 0, 0, 5), (0, 0, 1, 5), (0, 1, 0, 5), (0, 1, 1, 5), (1, 0, 0, 5), (1, 0, 1, 5)]
    frame = counted("a b y", *cells, (1, 1, 1, 4))
    assert analyze(frame, "y ~ a + b")["method"] == "ml"
    facts = check(analyze(frame, "y ~ a * b"), "separation")["facts"]
    assert facts["cells"] == [{"values": {"a": 1, "b": 1}, "counts": [0, 4]}]


def test_a_steep_fit_with_a_little_overlap_is_not_separation():
    x = np.append(np.linspace(-100, 100, 200), [-0.001, 0.001])
    frame = pd.DataFrame({"x": x, "y": np.append(x[:200] > 0, [True, False])})
    assert analyze(frame, "y ~ x")["method"] == "ml"


def test_three_separated_rows_are_found_among_very_many():
    frame = pd.DataFrame({"g": list("abc"), "e": [1e12, 5e11, 0], "o": [1e12, 1e12, 3]})
    assert analyze(frame, "cbind(e, o) ~ g")["method"] == "firth"


def test_a_very_rare_event_converges():
    frame = pd.DataFrame({"g": list("ab"), "e": [3, 9], "o": [1e9, 1e9]})
    assert analyze(frame, "cbind(e, o) ~ g")["odds_ratios"][0]["estimate"] == pytest.approx(3)


def test_a_separated_ordinal_model_is_refused_by_name():
    frame = table("ordinal")
    frame.loc[frame["g"] == "c", "y"] = 3
    with pytest.raises(logitreport.LogitReportError, match='"g" separate') as raised:
        analyze(frame, "y ~ x + g", "ordinal")
    assert raised.value.exit_code == 3


def test_a_sandwich_never_narrows_a_firth_interval():
    frame = counted("g y", ("a", 0, 5), ("a", 1, 5), ("b", 1, 5))
    robust = analyze(frame, "y ~ g", errors="robust")["coefficients"][1]
    plain = 1 / (10 * 0.5 * 0.5) + 1 / (5 * 11 / 12 * 1 / 12)
    assert robust["std_error"] ** 2 >= plain


@pytest.mark.parametrize(
    ("x", "split", "estimates"),  # from R's brglm2
    [
        ([*range(1, 20), 500], 10, [-8.9996677, 0.8572542]),
        ([*range(1, 12), 100], 6, [-6.148443, 0.9476852]),
    ],
)
def test_firth_finds_the_higher_peak_when_one_value_lies_far_out(x, split, estimates):
    results = analyze(pd.DataFrame({"x": x, "y": np.array(x) > split}), "y ~ x")
    assert [one["estimate"] for one in results["coefficients"]] == pytest.approx(
        estimates, rel=1e-5
    )


def test_a_firth_interval_agrees_with_its_p_value_on_skewed_separated_data():
    for seed in range(25):
        x = np.random.default_rng(seed).lognormal(0, 1.5, 10)
        (ratio,) = analyze(pd.DataFrame({"x": x, "y": x > np.median(x)}), "y ~ x")["odds_ratios"]
        assert ((ratio["ci_low"] or 0) > 1) == (ratio["p_value"] < 0.05), seed
