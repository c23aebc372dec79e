"""Scores on held-out rows, against rms::val.prob, pROC and survey (validation.R)."""

import json
from pathlib import Path

import pandas as pd
import pytest

import logitreport
from tests.made_up import leaves

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "validation.json").read_text())
FILES = [HERE.parents[1] / f"examples/data/wilms-trial-{k}.csv" for k in (3, 4)]
BOTH = pd.concat([pd.read_csv(file).assign(later=at) for at, file in enumerate(FILES)])
BOTH = BOTH.assign(w=1 + BOTH.child % 5, site=BOTH.child // 100)
SPEC = {
    "formula": "relapse ~ histology + stage + age",
    "family": "binary",
    "target": "yes",
    "validate": {"filter": "later == 1"},
}


def assert_as_in_r(found, expected, within=1e-6):
    own = leaves({key: found[key] for key in expected})
    assert own == pytest.approx(leaves(expected), abs=within)


def test_a_second_file_with_its_tenths_and_a_threshold():
    spec = SPEC | {"formula": "relapse ~ histology + stage + ns(age, 3)", "thresholds": 0.2}
    found = logitreport.analyze(spec | {"validate": {"data": str(FILES[1])}}, data=FILES[0])
    assert_as_in_r(found["validation"], EXPECTED["plain"])
    for key, expected in EXPECTED["tenths"].items():
        assert [one[key] for one in found["validation"]["gains"]] == pytest.approx(expected)
    keys = ("true_positives", "false_positives", "false_negatives", "true_negatives")
    assert [found["thresholds"][0][key] for key in keys] == EXPECTED["acting"]
    sizes = found.predict(FILES[1], tenths=True)["tenth"].value_counts().sort_index()
    assert list(sizes) == EXPECTED["tenths"]["n"]


@pytest.mark.parametrize(
    ("name", "keys"), [("weighted", {"sampling_weights": "w"}), ("clustered", {"cluster": "site"})]
)
def test_intervals_allow_for_the_design(name, keys):
    assert_as_in_r(logitreport.analyze(SPEC | keys, data=BOTH)["validation"], EXPECTED[name])


@pytest.mark.parametrize("family", ["ordinal", "nominal"])
def test_each_cut_or_outcome_is_scored(family, monkeypatch):
    # R's figures are of the proportional model, whatever its test says.
    monkeypatch.setattr("logitreport.analysis.validating.chance_model", lambda one: (one, None))
    keys = {"levels": ["I", "II", "III", "IV"], "target": "IV" if family == "ordinal" else None}
    spec = SPEC | keys | {"formula": "stage ~ histology + age", "family": family}
    found = logitreport.analyze(spec, data=BOTH)["validation"]
    scores = {one["outcome"]: one for one in [found, *found["others"]]}
    assert len(scores) == (3 if family == "ordinal" else 4)
    assert family == "nominal" or found["outcome"] == "III|IV"
    for outcome, expected in EXPECTED[family].items():
        assert_as_in_r(scores[outcome], expected, 2e-5)
