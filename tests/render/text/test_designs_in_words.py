"""What a report says of matched sets, sites and merged levels."""

from pathlib import Path

import pandas as pd
import pytest

import logitreport

DATA = Path(__file__).parents[3] / "examples/data"
MATCHED = {
    "formula": "status ~ miscarriages + induced_abortions + strata(set)",
    "target": "case",
    "focus": "miscarriages",
}


def text(tmp_path, name, **keys):
    data = pd.read_csv(DATA / f"{name}.csv")
    built = logitreport.build({"family": "binary", **keys}, tmp_path, ["html"], data=data)
    return " ".join((built.folder / "report.html").read_text("utf-8").split())


@pytest.mark.parametrize("study", ["observational", "experiment"])
def test_a_paper_on_matched_sets_has_cases_and_controls_unless_it_is_a_trial(tmp_path, study):
    report = text(tmp_path, "infertility", **MATCHED, study=study, style="journal")
    assert ("Matched case-control study" in report) == (study != "experiment")
    assert ("Case (n = 83)" in report) == (study != "experiment")


def test_sites_are_called_by_their_label_throughout(tmp_path):
    keys = {"formula": "outcome ~ cream + (1 | clinic)", "target": "Cured", "frequency": "patients"}
    report = text(tmp_path, "clinics", **keys, variables={"clinic": {"label": "ward"}})
    assert "within the same ward" in report
    assert "same clinic" not in report


def test_columns_that_were_merged_alike_share_a_sentence(tmp_path):
    merging = {"labels": {"one": "some", "two or more": "some"}}
    variables = {"miscarriages": merging, "induced_abortions": merging}
    assert text(tmp_path, "infertility", **MATCHED, variables=variables).count("were merged") == 1


def test_hidden_checks_that_passed_share_a_sentence(tmp_path):
    report = text(tmp_path, "election", formula="vote ~ income + age", target="Dole", min_cell=5)
    assert report.count("no problem was found") == 1
    assert "; thin groups" in report
