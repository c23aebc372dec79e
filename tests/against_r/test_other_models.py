"""Subgroups, trends and doses by group, against the answers of other_models.R."""

import json
from pathlib import Path

import pandas as pd
import pytest

from tests.made_up import analyze, numbers

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "other_models.json").read_text("utf-8"))
PATIENTS = pd.read_csv(HERE / "data" / "patients.csv")
LIMITS = ("estimate", "ci_low", "ci_high")


def agree(ours, theirs):
    return numbers(ours, LIMITS) == pytest.approx(numbers(theirs, LIMITS), 1e-4)


def fitted(formula, **keys):
    ordinal = {"family": "ordinal", "target": 4} if not formula.startswith("cured") else {}
    return analyze(PATIENTS, formula, intervals="wald", **ordinal | keys)


@pytest.mark.parametrize(
    ("design", "formula", "keys"),
    [
        ("ordinal", "grade ~ smoker + age", {}),
        ("matched", "cured ~ smoker + age + strata(site)", {}),
        ("survey", "cured ~ smoker + age", {"cluster": "site", "sampling_weights": "weight"}),
    ],
)
def test_subgroups(design, formula, keys):
    (ours,) = fitted(formula, focus="smoker", subgroups="sex", **keys)["subgroups"]
    theirs = EXPECTED["subgroups"][design]
    assert ours["p_value"] == pytest.approx(theirs["p_value"], 1e-4)
    assert agree(ours["odds_ratios"], theirs["odds_ratios"])


def test_an_ordinal_trend():
    results = fitted("grade ~ factor(stage) + age", variables={"stage": {"trend": True}})
    assert agree(results["trends"], [EXPECTED["trend"]])


@pytest.mark.parametrize(("family", "response"), [("binary", "cured"), ("ordinal", "grade")])
def test_potency(family, response):
    results = fitted(f"{response} ~ log(dose) + arm + age", inverse={"variable": "dose"})
    assert agree(results["potency"], EXPECTED["potency"][family])
    base, *others = (one["estimate"] for one in results["inverse_predictions"][:3])
    assert [base / one for one in others] == pytest.approx(
        [p["estimate"] for p in results["potency"]]
    )


def test_doses_come_from_the_model_that_gives_the_chances():
    results = fitted("spread ~ log(dose) + smoker", inverse={"variable": "dose"})
    assert results["chances_from"] == "nominal"
    ours = [one for one in results["inverse_predictions"] if one["outcome"] == "2|3"]
    assert agree(ours, EXPECTED["from_nominal"])
    assert results["potency"] == []
