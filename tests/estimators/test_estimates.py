"""One set of estimates answers for `fit`, `analyze`, saved results and every chart."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logitreport
from logitreport.analysis.new_rows import Predicting
from logitreport.core import few_clusters
from logitreport.errors import DataError
from logitreport.results import file
from tests.made_up import LEVELS, analyze, counted, numbers, spec, table


def with_a_lone_level():
    frame = table()
    return frame.assign(site=frame["site"].where(frame["g"] != "c", 99))


def test_a_group_in_one_cluster_has_no_limits_anywhere():
    results = analyze(with_a_lone_level(), "y ~ g * x", cluster="site")
    lines = {line["given"]["g"]: set(line["ci_low"]) for line in results["curves"][0]["lines"]}
    assert lines["c"] == {None}
    assert None not in lines["a"]
    for key in ("odds_ratios", "differences", "risk_ratios"):
        for entry in results[key]:
            assert (entry["ci_low"] is None) == ("c" in (entry["to"], *entry["given"].values()))
    model = logitreport.fit(spec("y ~ g * x", cluster="site"), with_a_lone_level())
    predicted = model.predict(pd.DataFrame({"g": ["a", "c"], "x": 0}), intervals=True)
    assert list(predicted["p_1_low"].isna()) == [False, True]


@pytest.mark.parametrize("family", LEVELS)
@pytest.mark.parametrize(
    "keys", [{}, {"cluster": "site"}, {"strata": "dose", "sampling_weights": "w"}]
)
def test_fit_analyze_and_saved_results_predict_alike(family, keys, tmp_path):
    frame, asked = table(family), spec("y ~ x + g", family, **keys)
    analysis, new = logitreport.analyze(asked, frame), frame.head(9)
    (path := tmp_path / "results.json").write_text(file.dumps(dict(analysis)), "utf-8")
    saved = Predicting.of(file.load(path))
    expected = analysis.predict(new, intervals=True)
    pd.testing.assert_frame_equal(
        logitreport.fit(asked, frame).predict(new, intervals=True), expected
    )
    pd.testing.assert_frame_equal(saved(saved.open(new)), expected)


@pytest.mark.parametrize("engine", ["memory", "stream"])
def test_where_the_odds_are_not_proportional_fit_predicts_the_observed_shares(engine):
    shares = {"a": [5, 75, 20], "b": [25, 35, 40]}
    frame = counted("g y", *((g, y, 4 * n) for g, own in shares.items() for y, n in enumerate(own)))
    model = logitreport.fit(spec("y ~ g", "ordinal", target=0), frame, engine=engine)
    predicted = pickle.loads(pickle.dumps(model)).predict(pd.DataFrame({"g": list(shares)}))
    assert predicted.to_numpy() == pytest.approx(np.array(list(shares.values())) / 100)


def test_bias_reduced_errors_are_those_of_club_sandwich():
    # clubSandwich 0.5.8: CR2, Satterthwaite and HTZ, on glm's last weighted regression.
    data = pd.read_csv(Path(__file__).parents[1] / "against_r" / "data" / "patients.csv")
    results = analyze(data, "cured ~ log(dose) + arm", cluster="site")
    expected = [[0.31361366, 0.050442299], [0.17737595, 3.0646359e-5], [0.40556587, 0.14530223]]
    found = numbers(results["coefficients"][:3], ("std_error", "p_value"))
    assert found == pytest.approx(np.array(expected), rel=1e-6)
    assert results["term_tests"][1]["p_value"] == pytest.approx(0.24903543)


def test_in_a_trial_of_clusters_a_predictions_limits_are_those_of_its_arm():
    frame = table().assign(arm=lambda rows: np.where(rows["site"] < 5, "few", "many"))
    analysis = logitreport.analyze(spec("y ~ arm", cluster="site"), frame)
    predicted = analysis.predict(pd.DataFrame({"arm": ["few", "many"]}), intervals=True)
    averaged = numbers(analysis["probabilities"], ("ci_low", "ci_high"))
    assert predicted[["p_1_low", "p_1_high"]].to_numpy() == pytest.approx(averaged, abs=1e-3)


def test_clusters_without_a_matrix_of_their_own_hardly_change_the_limits(monkeypatch):
    frame = table(rows=3000).assign(
        site=lambda rows: rows.index % 600, t=lambda rows: rows["site"] < 6
    )
    exact = numbers(analyze(frame, "y ~ x + t", cluster="site")["coefficients"])
    monkeypatch.setattr(few_clusters, "_MOST_CLUSTERS", 20)
    assert numbers(analyze(frame, "y ~ x + t", cluster="site")["coefficients"])[
        :, :3
    ] == pytest.approx(exact[:, :3], abs=2e-3)


def batches(random, size, sd, count=60, rate=-1.0):
    arm = np.arange(count) % 2
    yes = random.binomial(size, 1 / (1 + np.exp(-rate - random.normal(0, sd, count))))
    return pd.DataFrame({"arm": arm, "yes": yes, "no": size - yes, "row": range(count)})


def test_batches_that_vary_too_much_are_clusters():
    frame = batches(np.random.default_rng(0), 40, 0.7)
    found, declared = (
        analyze(frame, "cbind(yes, no) ~ arm", **keys) for keys in ({}, {"cluster": "row"})
    )
    assert found["errors"] == "batches"
    assert numbers(found["odds_ratios"]) == pytest.approx(numbers(declared["odds_ratios"]))


def test_a_by_group_of_a_survey_is_a_subpopulation():
    frame, design = table(), {"strata": "dose", "cluster": "site", "sampling_weights": "w"}
    group = logitreport.analyze(spec("y ~ x", by="g", **design), frame, group="b")
    filtered = analyze(frame, "y ~ x", filter='g == "b"', **design)
    assert group["survey"] == filtered["survey"]
    assert (
        group["survey"]["units"]
        < group["survey"]["design_units"]
        == len(frame.groupby(["dose", "site"]))
    )
    assert numbers(group["coefficients"]) == pytest.approx(numbers(filtered["coefficients"]))


@pytest.mark.parametrize("size", [0.1, "x"])
def test_a_population_size_that_cannot_be_one_is_refused(size):
    frame = table().assign(size=lambda rows: rows[size] + 1000 if size == "x" else size)
    with pytest.raises(DataError, match=r"row \d+: in this row's stratum size"):
        analyze(frame, "y ~ x", strata="g", population_size="size")


def test_an_ordinal_case_control_study_is_refused():
    with pytest.raises(logitreport.LogitReportError, match="family: nominal"):
        analyze(table("ordinal"), "y ~ x", "ordinal", study="case-control")


@pytest.mark.parametrize("version", [0, -1, "2", None, True])
def test_results_of_no_known_format_are_refused(version, tmp_path):
    stored = analyze(table(), "y ~ x") | {"format_version": version}
    (path := tmp_path / "results.json").write_text(json.dumps(stored), "utf-8")
    with pytest.raises(DataError, match="not a whole"):
        file.load(path)
