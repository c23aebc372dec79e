import numpy as np
import pandas as pd
import pytest

import logitreport
from tests.made_up import LEVELS, analyze, counted, leaves, spec, table


def test_a_two_by_two_table_gives_the_textbook_numbers():
    frame = counted("g y", ("a", 1, 2), ("a", 0, 8), ("b", 1, 6), ("b", 0, 4))
    model = logitreport.fit(spec("y ~ g"), data=frame)
    assert list(model.coefficients.columns) == ["term", "outcome", "estimate", "std_error"]
    assert model.coefficients["estimate"].tolist() == pytest.approx(np.log([1 / 4, 6]))
    first = 1 / 2 + 1 / 8
    covariance = np.array([[first, -first], [-first, first + 1 / 6 + 1 / 4]])
    assert model.covariance.to_numpy() == pytest.approx(covariance)
    predicted = model.predict(pd.DataFrame({"G": ["b", None, "A"]}, index=[7, 8, 9]))
    wanted = pd.DataFrame({"p_0": [0.4, None, 0.8], "p_1": [0.6, None, 0.2]}, index=[7, 8, 9])
    pd.testing.assert_frame_equal(predicted, wanted)


@pytest.mark.parametrize("family", LEVELS)
def test_saved_results_predict_as_the_fit_does(family):
    frame = table(family)
    asked = spec("y ~ bs(x, df = 4) + cut(dose, c(0, 3, Inf)) + g * I(t > 0) + scale(w)", family)
    fresh = logitreport.fit(asked, data=frame).predict(frame[:9], intervals=True)
    saved = logitreport.analyze(asked, data=frame).predict(frame[:9], intervals=True)
    pd.testing.assert_frame_equal(fresh, saved)
    assert fresh.iloc[:, :-1:3].sum(axis=1).tolist() == pytest.approx([1] * 9)


@pytest.mark.parametrize(
    ("formula", "new"), [("y ~ g", {"g": ["a", "z"]}), ("y ~ factor(dose * 2)", {"dose": [1, 3]})]
)
def test_an_unseen_level_is_refused_with_its_row(formula, new):
    with pytest.raises(logitreport.LogitReportError, match=r"row 2: .* not seen"):
        logitreport.fit(spec(formula), data=table()).predict(pd.DataFrame(new))


def test_a_level_that_the_filter_removed_is_unseen_too():
    model = logitreport.fit(spec("y ~ g", filter="g != 'c'"), data=table())
    with pytest.raises(logitreport.LogitReportError, match="not seen"):
        model.predict(pd.DataFrame({"g": ["c"]}))


def test_a_case_control_study_has_no_chances():
    results = logitreport.analyze(spec("y ~ x + g", study="case-control"), data=table())
    assert results["probabilities"] == results["differences"] == []
    assert results["baseline"] is results["calculator"] is results["fit"]["brier"] is None
    with pytest.raises(logitreport.LogitReportError, match="case-control"):
        results.predict(table())


def test_lists_are_data_frames_by_attribute():
    results = logitreport.analyze(spec("y ~ g"), data=table())
    assert results.odds_ratios["to"].tolist() == ["b", "c"]


@pytest.mark.parametrize(
    ("values", "pair"),
    [
        (np.arange(20_000, 90_001, 1000), [50_000, 60_000]),
        (np.arange(1, 100) / 1000, [0.05, 0.06]),
        (np.arange(3), [1, 2]),
        (np.append(np.zeros(20), [30, 250]), [0, 100]),
    ],
)
def test_the_default_step_is_a_round_one_inside_the_data(values, pair):
    frame = pd.DataFrame({"x": np.tile(values, 2), "y": np.repeat([0, 1], len(values))})
    assert analyze(frame, "y ~ x")["variables"][0]["values"] == pair


def test_the_intercept_is_shown_only_for_a_group_that_the_data_hold():
    frame = table().assign(age=lambda rows: rows["site"] + 20)
    held, not_held = analyze(frame, "y ~ log(dose) + g"), analyze(frame, "y ~ age + g")
    assert held["baseline"]["values"] == {"dose": 1, "g": "a"}
    assert held["baseline"]["odds"][0]["log_odds"] == pytest.approx(
        held["coefficients"][0]["estimate"]
    )
    assert (not_held["baseline"]["is_intercept"], not_held["baseline"]["outside"]) == (
        False,
        ["age"],
    )


def test_saved_results_do_not_score_a_declared_missing_code():
    asked = spec("y ~ x") | {"data": {"missing": [-99]}}
    predicted = logitreport.analyze(asked, data=table()).predict(pd.DataFrame({"x": [-99, 1]}))
    assert predicted["p_1"].isna().tolist() == [True, False]


def test_a_group_in_one_cluster_is_predicted_without_an_interval():
    frame = table(rows=800).assign(arm=lambda rows: np.where(rows["site"] == 3, "new", "old"))
    results = logitreport.analyze(spec("y ~ arm", cluster="site"), data=frame)
    predicted = results.predict(pd.DataFrame({"arm": ["old", "new"]}), intervals=True)
    assert predicted[["p_1", "p_1_low"]].isna().to_numpy().tolist() == [
        [False, False],
        [False, True],
    ]


def test_results_do_not_list_the_values_of_single_rows():
    x = np.random.default_rng(0).normal(size=30)
    results = analyze(pd.DataFrame({"x": x, "y": np.arange(30) % 2}), "y ~ x")
    assert set(x) & set(leaves(results).values()) == {x.min(), x.max()}


def test_a_constant_column_has_no_ratio_even_in_two_rows():
    results = analyze(pd.DataFrame({"x": [5.0, 5.0], "y": [0, 1]}), "y ~ x")
    assert results["odds_ratios"][0]["estimate"] is None


def test_a_group_may_be_named_by_its_number():
    frame = table()
    assert logitreport.fit(spec("y ~ x", by="t"), data=frame, group=1).n == frame["t"].sum()
